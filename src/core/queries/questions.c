/* The questions that users ask of a grid. */
#include "core/grid/grid.h"
#include "core/mapping/mapper.h"
#include "core/mapping/painter.h"
#include "core/queries/clearance.h"
#include "core/queries/contact/barriers.h"
#include "core/queries/ends.h"
#include "core/queries/ground/heights.h"

#include <navgrid/grid.h>
#include <navgrid/ground.h>

typedef struct numbered {
    uint32_t label, number;
} numbered;

typedef struct numbering {
    const ng_grid *grid;
    uint32_t diagonals;
    numbered *entries; /* A hash table. */
    uint32_t mask, count;
    region_graph reversed;
    region_set onward, back;
    bool out_of_memory;
} numbering;

/* False if memory ran out on the way. */
bool ng_numbering_end(numbering *self);

static uint32_t count_runs(const bitmap *walkable, cell_bounds cells) {
    uint32_t runs = 0;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t word = cells.first_i >> 6; word <= cells.last_i >> 6; word++)
            runs += (uint32_t)count_bits(run_starts(bitmap_row(walkable, k)[word]));
    }
    return runs;
}

/* For the floors of some cells. False, with nothing to end, when there is no memory. */
static bool numbering_begin(numbering *made, const ng_grid *grid, ng_rect cells, uint32_t diagonals) {
    const region_graph *graph = grid_region_graph(grid, diagonals);
    /* Each region has a run among the cells, or an edge that leads to it. */
    uint32_t most = 1 + (uint32_t)graph->count;
    for (int32_t n = 0; n < map_sheet_count(&grid->map); n++)
        most += count_runs(&grid->map.walkable, map_cells_in_sheet(&grid->map, n, bounds_of_rect(cells)));
    *made = (numbering){.grid = grid, .diagonals = diagonals, .mask = (uint32_t)bits_through(highest_bit(most) + 1)};
    made->entries = ng_allocate_zeroed(&grid->world->allocator, (size_t)made->mask + 1, sizeof *made->entries);
    if (!made->entries || !NG_RESERVE(&grid->world->allocator, made->reversed, graph->count)) {
        ng_numbering_end(made);
        return false;
    }
    for (size_t n = 0; n < graph->count; n++) ng_graph_add(&made->reversed, graph->items[n].to, graph->items[n].from);
    ng_graph_sort(&made->reversed);
    return true;
}

static numbered *entry_for(const numbering *self, uint32_t label) {
    uint32_t at = (uint32_t)((uint64_t)label * 0x9e3779b97f4a7c15 >> 32) & self->mask;
    while (self->entries[at].label != 0 && self->entries[at].label != label) at = (at + 1) & self->mask;
    return &self->entries[at];
}

static void number_linked_regions(numbering *self, numbered first) {
    const ng_allocator *allocator = &self->grid->world->allocator;
    if (!ng_reach_from(&self->onward, allocator, grid_region_graph(self->grid, self->diagonals), first.label) ||
        !ng_reach_from(&self->back, allocator, &self->reversed, first.label)) {
        self->out_of_memory = true;
        return;
    }
    for (size_t n = 0; n < self->onward.regions.count; n++) {
        uint32_t label = (uint32_t)self->onward.regions.items[n];
        if (ng_reach_holds(&self->back, label)) *entry_for(self, label) = (numbered){label, first.number};
    }
}

/* 0 for a blocked floor. */
static uint32_t region_number(numbering *self, table_cell floor) {
    uint32_t label = regions_label(&self->grid->regions, floor, self->diagonals);
    if (label == 0) return 0;
    numbered *own = entry_for(self, label);
    if (own->label != 0) return own->number;
    *own = (numbered){label, ++self->count};
    if (self->reversed.count > 0) number_linked_regions(self, *own);
    return own->number;
}

bool ng_numbering_end(numbering *self) {
    const ng_allocator *allocator = &self->grid->world->allocator;
    ng_release(allocator, self->entries);
    ng_release(allocator, self->reversed.items);
    ng_reach_destroy(&self->onward, allocator);
    ng_reach_destroy(&self->back, allocator);
    return !self->out_of_memory;
}

/* Reading many of a grid's cells at once. */

static ng_status check_read(const ng_grid *grid, ng_rect cells, const void *array, ng_error *error) {
    NG_TRY(ng_grid_check_cells(grid, "reading cells", error));
    return ng_lattice_check_rect(grid_lattice(grid), cells, array, error);
}

ng_status ng_grid_read_walkable(const ng_grid *grid, ng_rect cells, uint8_t *walkable, ng_error *error) {
    NG_TRY(check_read(grid, cells, walkable, error));
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            table_cell floor;
            *walkable++ = grid_lowest_floor(grid, (ng_cell){i, k}, &floor) && map_is_walkable(&grid->map, floor);
        }
    }
    return NG_OK;
}

ng_status ng_grid_read_costs(const ng_grid *grid, ng_rect cells, float *factors, ng_error *error) {
    NG_TRY(check_read(grid, cells, factors, error));
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            table_cell floor;
            *factors++ = grid_lowest_floor(grid, (ng_cell){i, k}, &floor) ? (float)map_factor(&grid->map, floor) : 1;
        }
    }
    return NG_OK;
}

ng_status ng_grid_read_regions(const ng_grid *grid, ng_rect cells, uint32_t diagonals, uint32_t *numbers,
                               ng_error *error) {
    NG_TRY(check_read(grid, cells, numbers, error));
    NG_TRY(ng_check_diagonals(diagonals, grid, error));
    numbering seen;
    if (!numbering_begin(&seen, grid, cells, diagonals)) return NG_OUT_OF_MEMORY(error);
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            table_cell floor;
            *numbers++ = grid_lowest_floor(grid, (ng_cell){i, k}, &floor) ? region_number(&seen, floor) : 0;
        }
    }
    return ng_numbering_end(&seen) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static ng_floor describe_floor(const ng_grid *grid, table_cell floor, numbering *seen) {
    return (ng_floor){.cell = lattice_cell_of(grid->map.stack, floor),
                      .height = lattice_point_in_world(grid_lattice(grid), grid_center_of(grid, floor)).y,
                      .cost = (float)map_factor(&grid->map, floor),
                      .region = region_number(seen, floor),
                      .flags = map_is_walkable(&grid->map, floor) ? NG_FLOOR_WALKABLE : 0};
}

ng_status ng_grid_read_floors(const ng_grid *grid, ng_rect cells, ng_floor *floors, size_t capacity, size_t *count,
                              ng_error *error) {
    NG_REQUIRE(count, error);
    if (capacity > 0) NG_REQUIRE(floors, error);
    NG_TRY(check_read(grid, cells, count, error));
    numbering seen;
    if (!numbering_begin(&seen, grid, cells, NG_DIAGONALS_STRICT)) return NG_OUT_OF_MEMORY(error);
    *count = 0;
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            table_cell floor;
            for (bool has_more = grid_lowest_floor(grid, (ng_cell){i, k}, &floor); has_more; ++*count) {
                if (*count < capacity) floors[*count] = describe_floor(grid, floor, &seen);
                has_more = grid_next_floor(grid, (ng_cell){i, k}, &floor);
            }
        }
    }
    return ng_numbering_end(&seen) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

int32_t ng_grid_is_walkable(const ng_grid *grid, ng_vec3 point) {
    table_cell cell;
    if (grid && grid->sparse)
        return !isnan(point.x + point.y + point.z) &&
               ng_locate_end(grid, grid_point_of(grid, point), 0).state == END_READY;
    return grid && ng_cell_of_end(grid, point, &cell) && map_is_walkable(&grid->map, cell);
}

typedef struct blocker_search {
    const ng_world *world;
    vec2 point;
    ng_obstacle_id wanted, found;
} blocker_search;

static void take_if_blocking(void *context, const barrier *near) {
    blocker_search *self = context;
    if (!near->obstacle || !ng_footprint_is_within(near->outline, self->point, self->point, near->padding)) return;
    ng_obstacle_id id = ng_obstacles_id(&self->world->obstacles, slot_of_obstacle(near->obstacle));
    if (!self->wanted || id == self->wanted) self->found = id;
}

/* Without cells: an obstacle that the body would touch there. Unless it is 0, only `wanted` counts. */
static ng_obstacle_id find_blocker(const ng_grid *grid, ng_vec3 point, ng_obstacle_id wanted) {
    ng_vec3 place = grid_point_of(grid, point);
    if (isnan(place.y) || !ng_world_cell_at(grid->world, point, NULL) || !ng_put_on_ground(grid, &place)) return 0;
    blocker_search self = {grid->world, from_above(place), wanted, 0};
    ng_visit_barriers(
        &(barrier_search){.grid = grid, .from = place, .to = self.point, .visit = take_if_blocking, .context = &self});
    return self.found;
}

static bool blocks(const ng_grid *grid, const obstacle_slot *slot, table_cell cell) {
    return slot && ng_obstacle_blocks(grid, &slot->obstacle, cell);
}

int32_t ng_grid_is_blocked_by(const ng_grid *grid, ng_vec3 point, ng_obstacle_id id) {
    table_cell cell;
    if (grid && grid->sparse) return id && find_blocker(grid, point, id);
    return grid && ng_cell_of_end(grid, point, &cell) &&
           blocks(grid, ng_obstacles_find(&grid->world->obstacles, id), cell);
}

ng_obstacle_id ng_grid_blocker(const ng_grid *grid, ng_vec3 point) {
    table_cell cell;
    if (grid && grid->sparse) return find_blocker(grid, point, 0);
    if (!grid || !ng_cell_of_end(grid, point, &cell) || map_is_walkable(&grid->map, cell)) return 0;
    const obstacles *all = &grid->world->obstacles;
    obstacle_iterator near = ng_solids_near(
        all, bounds_grow(bounds_of_cell(lattice_cell_of(grid->map.stack, cell)), ceil_cell(grid->probe.radius)));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if (blocks(grid, slot, cell)) return ng_obstacles_id(all, slot);
    }
    return 0;
}

static ng_status check_pair(const ng_grid *grid, ng_vec3 from, ng_vec3 to, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_point(from, INFINITY, "from", error));
    return ng_check_point(to, INFINITY, "to", error);
}

ng_status ng_grid_can_reach(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals, int32_t *reaches,
                            ng_error *error) {
    NG_TRY(check_pair(grid, from, to, error));
    NG_TRY(ng_check_diagonals(diagonals, grid, error));
    NG_REQUIRE(reaches, error);
    query_end a = ng_locate_end(grid, grid_point_of(grid, from), 0);
    query_end b = ng_locate_end(grid, grid_point_of(grid, to), 0);
    bool are_ready = a.state == END_READY && b.state == END_READY;
    uint32_t own = are_ready ? region_of_cell(grid, a.cell, diagonals) : 0;
    uint32_t wanted = are_ready ? region_of_cell(grid, b.cell, diagonals) : 0;
    if (own == wanted || grid_region_graph(grid, diagonals)->count == 0) {
        *reaches = are_ready && own == wanted;
        return NG_OK;
    }
    region_set onward = {0};
    bool ok = ng_reach_towards(&onward, &grid->world->allocator, grid_region_graph(grid, diagonals),
                               (region_edge){own, wanted});
    if (ok) *reaches = ng_reach_holds(&onward, wanted);
    ng_reach_destroy(&onward, &grid->world->allocator);
    return ok ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_grid_line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, int32_t *clear, ng_error *error) {
    NG_TRY(check_pair(grid, from, to, error));
    NG_REQUIRE(clear, error);
    ng_vec3 start = grid_point_of(grid, from);
    ng_vec3 end = grid_point_of(grid, to);
    *clear = ng_world_cell_at(grid->world, from, NULL) && ng_world_cell_at(grid->world, to, NULL) &&
             ng_put_on_ground(grid, &start) && ng_put_on_ground(grid, &end) &&
             grid_line_is_clear(grid, start, end, NG_DIAGONALS_STRICT);
    return NG_OK;
}

ng_status ng_grid_nearest_walkable(const ng_grid *grid, ng_vec3 point, double distance, ng_vec3 *nearest,
                                   int32_t *found, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_point(point, INFINITY, "point", error));
    NG_TRY(ng_check_range(distance, 0, INFINITY, "distance", error));
    NG_REQUIRE(nearest, error);
    NG_REQUIRE(found, error);
    const lattice *layout = grid_lattice(grid);
    table_cell cell;
    *found = ng_nearest_cell(ng_snap_scan(grid, grid_point_of(grid, point)), distance / layout->cell_size, &cell);
    if (*found)
        *nearest = lattice_point_in_world(layout, end_at_entry(grid, cell, grid_point_of(grid, point), true).point);
    return NG_OK;
}
