/* What can be asked of a grid without a search. */
#include "clearance/clearance.h"
#include "clearance/ends.h"
#include "world/painter.h"

int32_t ng_grid_is_walkable(const ng_grid *grid, ng_vec3 point) {
    ng_cell cell;
    return grid && ng_world_cell_at(grid->world, point, &cell) && map_is_walkable(&grid->map, cell);
}

static bool blocks(const ng_grid *grid, const obstacle_slot *slot, ng_cell cell) {
    return slot && ng_obstacle_blocks(&grid->probe, grid_lattice(grid), &slot->obstacle, cell);
}

int32_t ng_grid_is_blocked_by(const ng_grid *grid, ng_vec3 point, ng_obstacle_id id) {
    ng_cell cell;
    return grid && ng_world_cell_at(grid->world, point, &cell) &&
           blocks(grid, ng_obstacles_find(&grid->world->obstacles, id), cell);
}

ng_obstacle_id ng_grid_blocker(const ng_grid *grid, ng_vec3 point) {
    ng_cell cell;
    if (!grid || !ng_world_cell_at(grid->world, point, &cell) || map_is_walkable(&grid->map, cell)) return 0;
    const obstacles *all = &grid->world->obstacles;
    obstacle_iterator near = ng_solids_near(all, bounds_grow(bounds_of_cell(cell), ceil_cell(grid->probe.radius)));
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
    query_end a = ng_locate_end(grid, lattice_to_cells(grid_lattice(grid), from), 0);
    query_end b = ng_locate_end(grid, lattice_to_cells(grid_lattice(grid), to), 0);
    *reaches = a.state == END_READY && b.state == END_READY &&
               regions_label(&grid->regions, a.cell, diagonals) == regions_label(&grid->regions, b.cell, diagonals);
    return NG_OK;
}

ng_status ng_grid_line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, int32_t *clear, ng_error *error) {
    NG_TRY(check_pair(grid, from, to, error));
    NG_REQUIRE(clear, error);
    const lattice *layout = grid_lattice(grid);
    *clear =
        ng_world_cell_at(grid->world, from, NULL) && ng_world_cell_at(grid->world, to, NULL) &&
        grid_line_is_clear(grid, lattice_to_cells(layout, from), lattice_to_cells(layout, to), NG_DIAGONALS_STRICT);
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
    ng_cell cell;
    *found = ng_nearest_cell(ng_snap_scan(grid, lattice_to_cells(layout, point)), distance / layout->cell_size, &cell);
    if (*found) *nearest = lattice_to_world(layout, center_of(cell));
    return NG_OK;
}

static ng_status check_read(const ng_grid *grid, ng_rect cells, const void *array, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    return ng_lattice_check_rect(grid_lattice(grid), cells, array, error);
}

ng_status ng_grid_read_walkable(const ng_grid *grid, ng_rect cells, uint8_t *walkable, ng_error *error) {
    NG_TRY(check_read(grid, cells, walkable, error));
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        const uint64_t *row = bitmap_row(&grid->map.walkable, k);
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) *walkable++ = row[i >> 6] >> (i & 63) & 1;
    }
    return NG_OK;
}

ng_status ng_grid_read_costs(const ng_grid *grid, ng_rect cells, float *factors, ng_error *error) {
    NG_TRY(check_read(grid, cells, factors, error));
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++)
            *factors++ = (float)map_factor(&grid->map, (ng_cell){i, k});
    }
    return NG_OK;
}

/* A hash table from a label to its number in order of appearance. */
typedef struct numbering {
    struct numbered {
        uint32_t label, number;
    } * entries;
    uint32_t mask, count;
} numbering;

static uint32_t number_for(numbering *self, uint32_t label) {
    uint32_t at = (uint32_t)((uint64_t)label * 0x9e3779b97f4a7c15 >> 32) & self->mask;
    while (self->entries[at].label != 0 && self->entries[at].label != label) at = (at + 1) & self->mask;
    if (self->entries[at].label == 0) self->entries[at] = (struct numbered){label, ++self->count};
    return self->entries[at].number;
}

static uint32_t count_runs(const bitmap *walkable, cell_bounds cells) {
    uint32_t runs = 0;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t word = cells.first_i >> 6; word <= cells.last_i >> 6; word++)
            runs += (uint32_t)count_bits(run_starts(bitmap_row(walkable, k)[word]));
    }
    return runs;
}

ng_status ng_grid_read_regions(const ng_grid *grid, ng_rect cells, uint32_t diagonals, uint32_t *numbers,
                               ng_error *error) {
    NG_TRY(check_read(grid, cells, numbers, error));
    NG_TRY(ng_check_diagonals(diagonals, grid, error));
    const bitmap *walkable = &grid->map.walkable;
    numbering seen = {.mask = (uint32_t)bits_through(highest_bit(count_runs(walkable, bounds_of_rect(cells)) | 1) + 1)};
    seen.entries = ng_allocate_zeroed(&grid->world->allocator, (size_t)seen.mask + 1, sizeof *seen.entries);
    if (!seen.entries) return NG_OUT_OF_MEMORY(error);
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        uint32_t number = 0;
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            if (!bitmap_get(walkable, i, k))
                number = 0;
            else if (number == 0)
                number = number_for(&seen, regions_label(&grid->regions, (ng_cell){i, k}, diagonals));
            *numbers++ = number;
        }
    }
    ng_release(&grid->world->allocator, seen.entries);
    return NG_OK;
}
