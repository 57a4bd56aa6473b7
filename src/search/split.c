#include "search/split.h"

#include "world/blocking.h"
#include "world/mapper.h"
#include "world/painter.h"

/* Paints one word of some rows, which is all that the stack has room for. */
static void close_strip(run_flood *flood, const mapper *how, const ng_obstacle *obstacle, cell_bounds cells) {
    uint64_t words[COVERAGE_ROWS][2];
    memset(words, 0xff, sizeof words);
    paint_job job = paint_job_of(how, cells, (canvas){words[0], 2, {cells.first_i & -64, cells.first_k}});
    ng_block_cells(&job, obstacle);
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        uint32_t word = contact_of_cell(flood->open, (ng_cell){cells.first_i, k + how->sheet.shift}).word;
        ng_run_flood_mark(flood, (contact){word, ~words[k - cells.first_k][0]});
    }
}

static void close_cells(run_flood *flood, const ng_grid *grid, const ng_obstacle *obstacle) {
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
                close_strip(flood, &how, obstacle,
                            bounds_intersect(cells, (cell_bounds){i, k, i | 63, k + COVERAGE_ROWS - 1}));
        }
    }
}

/* Every piece of a split region touches a closed cell. */
static bool add_seeds(split_scratch *self, const run_flood *flood, const ng_grid *grid, uint32_t diagonals,
                      contact next) {
    uint64_t open = next.bits & flood->open->words[next.word] & ~flood->reached[next.word];
    for (uint64_t starts = run_starts(open); starts; starts &= starts - 1) {
        ng_cell cell = cell_of_bit(flood->open, next.word, lowest_bit(starts));
        split_seed seed = {.bit = {next.word, starts & -starts},
                           .region = regions_label(&grid->regions, cell, diagonals)};
        if (!NG_APPEND(flood->allocator, self->seeds, seed)) return false;
    }
    return true;
}

static bool list_seeds(split_scratch *self, const run_flood *flood, const ng_grid *grid, uint32_t diagonals) {
    bool ok = true;
    self->seeds.count = 0;
    for (size_t n = 0; ok && n < flood->marked.count; n++) {
        contact closed = flood->marked.items[n];
        contact around[MAX_CONTACTS + 1] = {{closed.word, closed.bits << 1 | closed.bits >> 1}};
        int count = 1 + list_contacts(flood->open, closed.word, closed.bits, flood->corners, around + 1);
        for (int next = 0; ok && next < count; next++) ok = add_seeds(self, flood, grid, diagonals, around[next]);
        seam_contacts over = contacts_over_seams(flood->stack, closed);
        while (ok && next_seam_contact(&over, around)) ok = add_seeds(self, flood, grid, diagonals, around[0]);
    }
    return ok;
}

static void name_piece(split_scratch *self, const run_flood *flood, uint32_t piece) {
    for (size_t n = 0; n < self->asked.count; n++) {
        placed_cell *each = &self->asked.items[n];
        if (each->region && each->piece == 0 && run_flood_has_reached(flood, contact_of_cell(flood->open, each->cell)))
            each->piece = piece;
    }
}

/* Notes that the flood from one seed goes on and on. False if another in its region does too. */
static bool note_unbounded(split_scratch *self, const run_flood *flood, split_seed *origin) {
    for (split_seed *seed = self->seeds.items; seed < self->seeds.items + self->seeds.count; seed++) {
        if (seed->is_unbounded && seed->region == origin->region) return false;
        seed->is_reached = seed->is_reached || run_flood_has_reached(flood, seed->bit);
    }
    origin->is_unbounded = true;
    return true;
}

/* A flood that runs dry has found a piece, and keeps its marks. What is left of a region is its piece 0. */
static bool settle_within(split_scratch *self, run_flood *flood, size_t budget) {
    for (size_t n = 0; n < self->seeds.count; n++)
        self->seeds.items[n].is_reached = self->seeds.items[n].is_unbounded = false;
    bool is_settled = true;
    for (size_t n = 0; n < self->seeds.count; n++) {
        split_seed *seed = &self->seeds.items[n];
        if (seed->is_reached || run_flood_has_reached(flood, seed->bit)) continue;
        size_t marks_before = flood->marked.count;
        if (ng_run_flood_spread(flood, seed->bit, budget)) {
            name_piece(self, flood, (uint32_t)n + 1);
            continue;
        }
        is_settled = note_unbounded(self, flood, seed);
        ng_run_flood_undo(flood, marks_before);
        if (!is_settled) break;
    }
    return is_settled;
}

bool ng_split_regions(split_scratch *self, run_flood *flood, const ng_allocator *allocator, const ng_grid *grid,
                      const ng_obstacle *obstacle, uint32_t diagonals) {
    if (!ng_run_flood_begin(flood, allocator, &grid->map, diagonals == NG_DIAGONALS_ALWAYS)) return false;
    close_cells(flood, grid, obstacle);
    if (!list_seeds(self, flood, grid, diagonals)) return false;
    size_t budget = 16 + 4 * flood->marked.count;
    while (!flood->out_of_memory && !settle_within(self, flood, budget)) budget *= 4;
    return !flood->out_of_memory;
}
