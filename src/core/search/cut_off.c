/* "Would this obstacle block the way?", without touching the world. */
#include "core/grid/drops.h"
#include "core/grid/links.h"
#include "core/mapping/mapper.h"
#include "core/mapping/painter.h"
#include "core/queries/clearance.h"
#include "core/search/options.h"
#include "core/search/search.h"

#include <navgrid/questions.h>

#include <string.h>

/* Paints one word of some rows, which is all that the stack has room for. */
static void close_strip(run_flood *runs, const mapper *how, const ng_obstacle *obstacle, cell_bounds cells) {
    uint64_t words[COVERAGE_ROWS][2];
    memset(words, 0xff, sizeof words);
    paint_job job = paint_job_of(how, cells, (canvas){words[0], 2, {cells.first_i & -64, cells.first_k}});
    ng_block_cells(&job, obstacle);
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        uint32_t word = contact_of_cell(runs->open, (table_cell){cells.first_i, k + how->sheet.shift}).word;
        ng_run_flood_mark(runs, (contact){word, ~words[k - cells.first_k][0]});
    }
}

static void close_cells(run_flood *runs, const ng_grid *grid, const ng_obstacle *obstacle) {
    if (!probe_is_blocked_by(&grid->probe, obstacle)) return;
    solid shape;
    solid_init(&shape, obstacle, grid_lattice(grid));
    cell_bounds reached =
        bounds_intersect(cells_around_box(box_around(shape.center, solid_reach(&shape)), grid->probe.radius),
                         lattice_bounds(grid_lattice(grid)));
    for (int32_t n = 0; n < map_sheet_count(&grid->map); n++) {
        mapper how = mapper_of(grid, n, false);
        cell_bounds cells = sheet_part(how.sheet, reached);
        for (int32_t k = cells.first_k; k <= cells.last_k; k += COVERAGE_ROWS) {
            for (int32_t i = cells.first_i; i <= cells.last_i; i = (i | 63) + 1)
                close_strip(runs, &how, obstacle,
                            bounds_intersect(cells, (cell_bounds){i, k, i | 63, k + COVERAGE_ROWS - 1}));
        }
    }
}

/* Every piece of a split region touches a closed cell. */
static bool add_seeds(split_scratch *self, const run_flood *runs, const ng_grid *grid, uint32_t diagonals,
                      contact next) {
    uint64_t open = next.bits & runs->open->words[next.word] & ~runs->reached[next.word];
    for (uint64_t starts = run_starts(open); starts; starts &= starts - 1) {
        table_cell cell = cell_of_bit(runs->open, next.word, lowest_bit(starts));
        split_seed seed = {.bit = {next.word, starts & -starts},
                           .region = regions_label(&grid->regions, cell, diagonals)};
        if (!NG_APPEND(runs->allocator, self->seeds, seed)) return false;
    }
    return true;
}

static bool list_seeds(split_scratch *self, const run_flood *runs, const ng_grid *grid, uint32_t diagonals) {
    bool ok = true;
    self->seeds.count = 0;
    for (size_t n = 0; ok && n < runs->marked.count; n++) {
        contact closed = runs->marked.items[n];
        contact around[MAX_CONTACTS + 1] = {{closed.word, closed.bits << 1 | closed.bits >> 1}};
        int count = 1 + list_contacts(runs->open, closed.word, closed.bits, runs->corners, around + 1);
        for (int next = 0; ok && next < count; next++) ok = add_seeds(self, runs, grid, diagonals, around[next]);
        seam_contacts over = contacts_over_seams(runs->stack, closed);
        while (ok && next_seam_contact(&over, around)) ok = add_seeds(self, runs, grid, diagonals, around[0]);
    }
    return ok;
}

static void name_piece(split_scratch *self, const run_flood *runs, uint32_t piece) {
    for (size_t n = 0; n < self->asked.count; n++) {
        placed_cell *each = &self->asked.items[n];
        if (each->region && each->piece == 0 && run_flood_has_reached(runs, contact_of_cell(runs->open, each->cell)))
            each->piece = piece;
    }
}

/* Notes that the flood from one seed goes on and on. False if another in its region does too. */
static bool note_unbounded(split_scratch *self, const run_flood *runs, split_seed *origin) {
    for (split_seed *seed = self->seeds.items; seed < self->seeds.items + self->seeds.count; seed++) {
        if (seed->is_unbounded && seed->region == origin->region) return false;
        seed->is_reached = seed->is_reached || run_flood_has_reached(runs, seed->bit);
    }
    origin->is_unbounded = true;
    return true;
}

/* A flood that runs dry has found a piece, and keeps its marks. What is left of a region is its piece 0. */
static bool settle_within(split_scratch *self, run_flood *runs, size_t budget) {
    for (size_t n = 0; n < self->seeds.count; n++)
        self->seeds.items[n].is_reached = self->seeds.items[n].is_unbounded = false;
    bool is_settled = true;
    for (size_t n = 0; n < self->seeds.count; n++) {
        split_seed *seed = &self->seeds.items[n];
        if (seed->is_reached || run_flood_has_reached(runs, seed->bit)) continue;
        size_t marks_before = runs->marked.count;
        if (ng_run_flood_spread(runs, seed->bit, budget)) {
            name_piece(self, runs, (uint32_t)n + 1);
            continue;
        }
        is_settled = note_unbounded(self, runs, seed);
        ng_run_flood_undo(runs, marks_before);
        if (!is_settled) break;
    }
    return is_settled;
}

/* Writes the piece of each of self->asked. False when there is no memory. */
static bool split_regions(split_scratch *self, run_flood *runs, const ng_allocator *allocator, const ng_grid *grid,
                          const ng_obstacle *obstacle, uint32_t diagonals) {
    if (!ng_run_flood_begin(runs, allocator, &grid->map, diagonals == NG_DIAGONALS_ALWAYS)) return false;
    close_cells(runs, grid, obstacle);
    if (!list_seeds(self, runs, grid, diagonals)) return false;
    size_t budget = 16 + 4 * runs->marked.count;
    while (!runs->out_of_memory && !settle_within(self, runs, budget)) budget *= 4;
    return !runs->out_of_memory;
}

/* "Would this obstacle block the way?", without touching the world. */

typedef struct trial {
    ng_search *search;
    const ng_grid *grid;
    ng_points starts, goals;
    uint32_t diagonals;
} trial;

static void ask_about(const trial *self, table_cell cell, bool takes_part) {
    uint32_t region = takes_part ? regions_label(&self->grid->regions, cell, self->diagonals) : 0;
    split_scratch *split = &self->search->split;
    split->asked.items[split->asked.count++] = (placed_cell){cell, region, 0};
}

static void ask_about_ends(const trial *self, ng_points ends, const ng_obstacle *extra_obstacle) {
    for (size_t n = 0; n < ends.count; n++) {
        query_end end = ng_locate_end_beside(self->grid, grid_point_of(self->grid, ends.items[n]), extra_obstacle);
        ask_about(self, end.cell, end.state == END_READY);
    }
}

static void ask_about_link_edge(const trial *self, link_edge open) {
    ask_about(self, unpack_cell(open.near), true);
    ask_about(self, unpack_cell(open.far), true);
}

/* Both ends of every link edge that there would be. A link's end may move aside. */
static void ask_about_link_edges(const trial *self, const ng_obstacle *extra_obstacle) {
    const ng_grid *grid = self->grid;
    cell_bounds near = EMPTY_BOUNDS;
    if (extra_obstacle) {
        solid shape;
        solid_init(&shape, extra_obstacle, grid_lattice(grid));
        near = cells_around_box(box_around(shape.center, solid_reach(&shape)), grid->probe.radius + 1);
    }
    for (size_t n = 0; n < grid->attachments.count; n++) {
        link_attachment own = grid->attachments.items[n];
        if (bounds_overlap(near, own.surroundings[0]) || bounds_overlap(near, own.surroundings[1]))
            own = ng_attach_link(grid, &grid->world->links.slots.items[n], extra_obstacle);
        if (own.edge_count > 0) ask_about_link_edge(self, own.forwards);
        if (own.edge_count > 1) ask_about_link_edge(self, turned_round(own.forwards));
    }
    for (size_t n = 0; grid->edges.drop_count > 0 && n < grid->edges.ways[FORWARDS].count; n++) {
        link_edge drop = grid->edges.ways[FORWARDS].items[n];
        if (drop.link || drop.is_shut) continue;
        bool is_near = extra_obstacle && bounds_hold(bounds_grow(near, ng_longest_drop(grid)),
                                                     lattice_cell_of(grid->map.stack, unpack_cell(drop.near)));
        if (!is_near || !ng_obstacle_shuts_drop(grid, extra_obstacle, drop)) ask_about_link_edge(self, drop);
    }
}

static uint64_t piece_of(placed_cell placed) {
    return (uint64_t)placed.region << 32 | placed.piece;
}

/* Leaves the starts at the head of split.asked, and in the search's reach the pieces that lead to a goal. */
static bool find_ways(const trial *self, const ng_obstacle *extra_obstacle) {
    ng_search *search = self->search;
    const ng_allocator *allocator = &search->run.allocator;
    split_scratch *split = &search->split;
    size_t ends = self->starts.count + self->goals.count;
    size_t edges = 2 * self->grid->attachments.count + self->grid->edges.drop_count;
    if (!NG_RESERVE(allocator, split->asked, ends + 2 * edges + 1) || !NG_RESERVE(allocator, split->graph, edges) ||
        !NG_RESERVE(allocator, search->reach.regions, self->goals.count))
        return false;
    split->asked.count = 0;
    ask_about_ends(self, self->starts, extra_obstacle);
    ask_about_ends(self, self->goals, extra_obstacle);
    if (edges > 0) ask_about_link_edges(self, extra_obstacle);
    if (extra_obstacle && !split_regions(split, &search->runs, allocator, self->grid, extra_obstacle, self->diagonals))
        return false;

    const placed_cell *asked = split->asked.items;
    split->graph.count = 0;
    for (size_t n = ends; n < split->asked.count; n += 2)
        ng_graph_add(&split->graph, piece_of(asked[n + 1]), piece_of(asked[n]));
    ng_graph_sort(&split->graph);
    search->reach.regions.count = 0;
    for (size_t n = self->starts.count; n < ends; n++) {
        if (asked[n].region) search->reach.regions.items[search->reach.regions.count++] = piece_of(asked[n]);
    }
    return ng_reach_spread(&search->reach, allocator, &split->graph);
}

static bool start_has_way(const trial *self, size_t number) {
    return ng_reach_holds(&self->search->reach, piece_of(self->search->split.asked.items[number]));
}

/* Notes the starts that would be cut off on one grid. */
static bool try_out(const trial *self, const ng_obstacle *obstacle) {
    start_verdict *verdicts = self->search->split.verdicts.items;
    if (!find_ways(self, NULL)) return false;
    for (size_t n = 0; n < self->starts.count; n++) verdicts[n].has_way = start_has_way(self, n);
    if (!find_ways(self, obstacle)) return false;
    for (size_t n = 0; n < self->starts.count; n++)
        verdicts[n].is_cut = verdicts[n].is_cut || (verdicts[n].has_way && !start_has_way(self, n));
    return true;
}

static ng_status begin_trial(const trial *self, const ng_world *world, const ng_obstacle *obstacle, ng_obstacle *ours,
                             ng_error *error) {
    NG_TRY(ng_check_points(self->starts, "starts", error));
    NG_TRY(ng_check_points(self->goals, "goals", error));
    NG_TRY(ng_check_diagonals(self->diagonals, self->grid, error));
    NG_TRY(ng_obstacle_import(ours, obstacle, error));
    if (world_is_ground(world, ours))
        return NG_REFUSE(error, "obstacle is on layer %u, which is ground; only other obstacles can be tried out",
                         ours->layer);
    split_scratch *split = &self->search->split;
    if (!NG_RESERVE(&self->search->run.allocator, split->verdicts, self->starts.count + 1))
        return NG_OUT_OF_MEMORY(error);
    memset(split->verdicts.items, 0, self->starts.count * sizeof *split->verdicts.items);
    return NG_OK;
}

static void write_verdicts(const trial *self, uint8_t *cut, size_t *cut_count) {
    *cut_count = 0;
    for (size_t n = 0; n < self->starts.count; n++) {
        bool is_cut = self->search->split.verdicts.items[n].is_cut;
        *cut_count += is_cut;
        if (cut) cut[n] = is_cut;
    }
}

ng_status ng_would_cut_off(ng_search *search, const ng_grid *grid, const ng_obstacle *obstacle, ng_points starts,
                           ng_points goals, uint32_t diagonals, uint8_t *cut, size_t *cut_count, ng_error *error) {
    NG_REQUIRE(search, error);
    NG_REQUIRE(cut_count, error);
    NG_TRY(ng_grid_check_cells(grid, "telling what an obstacle would cut off", error));
    trial self = {search, grid, starts, goals, diagonals};
    ng_obstacle ours;
    NG_TRY(begin_trial(&self, grid->world, obstacle, &ours, error));
    if (!try_out(&self, &ours)) return NG_OUT_OF_MEMORY(error);
    write_verdicts(&self, cut, cut_count);
    return NG_OK;
}

ng_status ng_would_cut_off_any(ng_search *search, const ng_world *world, const ng_obstacle *obstacle, ng_points starts,
                               ng_points goals, uint32_t diagonals, uint8_t *cut, size_t *cut_count, ng_error *error) {
    NG_REQUIRE(search, error);
    NG_REQUIRE(world, error);
    NG_REQUIRE(cut_count, error);
    NG_TRY(ng_world_check_ready(world, error));
    NG_TRY(ng_lattice_check_dense(&world->lattice, "telling what an obstacle would cut off", error));
    trial self = {search, NULL, starts, goals, diagonals};
    ng_obstacle ours;
    NG_TRY(begin_trial(&self, world, obstacle, &ours, error));
    for (self.grid = world->grids; self.grid; self.grid = self.grid->next) {
        self.diagonals = ng_check_diagonals(diagonals, self.grid, NULL) == NG_OK ? diagonals : NG_DIAGONALS_STRICT;
        if (!try_out(&self, &ours)) return NG_OUT_OF_MEMORY(error);
    }
    write_verdicts(&self, cut, cut_count);
    return NG_OK;
}
