/* Reading many of a grid's cells at once. */
#include "navgrid/grid.h"
#include "navgrid/ground.h"

#include "clearance/clearance.h"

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

/* There are no more regions than runs. */
static bool begin_numbering(numbering *made, const ng_grid *grid, ng_rect cells) {
    uint32_t runs = 1;
    for (int32_t n = 0; n < map_sheet_count(&grid->map); n++)
        runs += count_runs(&grid->map.walkable, map_cells_in_sheet(&grid->map, n, bounds_of_rect(cells)));
    *made = (numbering){.mask = (uint32_t)bits_through(highest_bit(runs) + 1)};
    made->entries = ng_allocate_zeroed(&grid->world->allocator, (size_t)made->mask + 1, sizeof *made->entries);
    return made->entries != NULL;
}

static uint32_t region_number(numbering *self, const ng_grid *grid, ng_cell floor, uint32_t diagonals) {
    uint32_t label = regions_label(&grid->regions, floor, diagonals);
    return label ? number_for(self, label) : 0;
}

ng_status ng_grid_read_regions(const ng_grid *grid, ng_rect cells, uint32_t diagonals, uint32_t *numbers,
                               ng_error *error) {
    NG_TRY(check_read(grid, cells, numbers, error));
    NG_TRY(ng_check_diagonals(diagonals, grid, error));
    numbering seen;
    if (!begin_numbering(&seen, grid, cells)) return NG_OUT_OF_MEMORY(error);
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            ng_cell floor;
            *numbers++ =
                grid_lowest_floor(grid, (ng_cell){i, k}, &floor) ? region_number(&seen, grid, floor, diagonals) : 0;
        }
    }
    ng_release(&grid->world->allocator, seen.entries);
    return NG_OK;
}

static ng_floor describe_floor(const ng_grid *grid, ng_cell floor, numbering *seen) {
    return (ng_floor){.cell = lattice_cell_of(grid->map.stack, floor),
                      .height = lattice_point_in_world(grid_lattice(grid), grid_center_of(grid, floor)).y,
                      .cost = (float)map_factor(&grid->map, floor),
                      .region = region_number(seen, grid, floor, NG_DIAGONALS_STRICT),
                      .flags = map_is_walkable(&grid->map, floor) ? NG_FLOOR_WALKABLE : 0};
}

ng_status ng_grid_read_floors(const ng_grid *grid, ng_rect cells, ng_floor *floors, size_t capacity, size_t *count,
                              ng_error *error) {
    NG_REQUIRE(count, error);
    if (capacity > 0) NG_REQUIRE(floors, error);
    NG_TRY(check_read(grid, cells, count, error));
    numbering seen;
    if (!begin_numbering(&seen, grid, cells)) return NG_OUT_OF_MEMORY(error);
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
    ng_release(&grid->world->allocator, seen.entries);
    return NG_OK;
}
