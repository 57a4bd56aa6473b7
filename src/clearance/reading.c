/* Reading many of a grid's cells at once. */
#include "navgrid/grid.h"
#include "navgrid/ground.h"

#include "clearance/clearance.h"
#include "clearance/numbering.h"

static ng_status check_read(const ng_grid *grid, ng_rect cells, const void *array, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    return ng_lattice_check_rect(grid_lattice(grid), cells, array, error);
}

ng_status ng_grid_read_walkable(const ng_grid *grid, ng_rect cells, uint8_t *walkable, ng_error *error) {
    NG_TRY(check_read(grid, cells, walkable, error));
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            ng_cell floor;
            *walkable++ = grid_lowest_floor(grid, (ng_cell){i, k}, &floor) && map_is_walkable(&grid->map, floor);
        }
    }
    return NG_OK;
}

ng_status ng_grid_read_costs(const ng_grid *grid, ng_rect cells, float *factors, ng_error *error) {
    NG_TRY(check_read(grid, cells, factors, error));
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            ng_cell floor;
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
    if (!ng_numbering_begin(&seen, grid, cells, diagonals)) return NG_OUT_OF_MEMORY(error);
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            ng_cell floor;
            *numbers++ = grid_lowest_floor(grid, (ng_cell){i, k}, &floor) ? ng_region_number(&seen, floor) : 0;
        }
    }
    return ng_numbering_end(&seen) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static ng_floor describe_floor(const ng_grid *grid, ng_cell floor, numbering *seen) {
    return (ng_floor){.cell = lattice_cell_of(grid->map.stack, floor),
                      .height = lattice_point_in_world(grid_lattice(grid), grid_center_of(grid, floor)).y,
                      .cost = (float)map_factor(&grid->map, floor),
                      .region = ng_region_number(seen, floor),
                      .flags = map_is_walkable(&grid->map, floor) ? NG_FLOOR_WALKABLE : 0};
}

ng_status ng_grid_read_floors(const ng_grid *grid, ng_rect cells, ng_floor *floors, size_t capacity, size_t *count,
                              ng_error *error) {
    NG_REQUIRE(count, error);
    if (capacity > 0) NG_REQUIRE(floors, error);
    NG_TRY(check_read(grid, cells, count, error));
    numbering seen;
    if (!ng_numbering_begin(&seen, grid, cells, NG_DIAGONALS_STRICT)) return NG_OUT_OF_MEMORY(error);
    *count = 0;
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            ng_cell floor;
            for (bool has_more = grid_lowest_floor(grid, (ng_cell){i, k}, &floor); has_more; ++*count) {
                if (*count < capacity) floors[*count] = describe_floor(grid, floor, &seen);
                has_more = grid->terrain && ng_terrain_floor_above(grid->terrain, (ng_cell){i, k},
                                                                   terrain_height(grid->terrain, floor), &floor);
            }
        }
    }
    return ng_numbering_end(&seen) ? NG_OK : NG_OUT_OF_MEMORY(error);
}
