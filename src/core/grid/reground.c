#include "core/grid/reground.h"

#include "core/cells/cell_map.h"
#include "core/grid/remap.h"
#include "core/mapping/ground/assign_sheets.h"
#include "core/mapping/ground/floor_set.h"
#include "core/world/rays.h"

/* A sheet that an edit adds has this many rows to spare on each side, for a platform that goes on moving. */
enum { SPARE_SHEET_ROWS = 32 };

/* All of a grid that has the size of its table. */
typedef struct tables {
    terrain *terrain;
    cell_map map;
    regions regions;
} tables;

typedef struct ground_edit {
    ng_grid *grid;
    floor_set found;
    sheet_list *sheets;
    const sheet_assignment *past; /* NULL unless it is to be followed. */
    tables fresh;                 /* If they are needed. Afterwards, the old ones. */
} ground_edit;

static bool visit_ground(const void *context, const facet_search *search) {
    return ng_visit_ground(context, search);
}

static ng_status find_floors_of(ground_edit *self, cell_bounds cells, ng_error *error) {
    const ng_world *world = self->grid->world;
    ng_floor_set_destroy(&self->found);
    return ng_find_floor_set(&self->found, &world->allocator, (facet_source){visit_ground, world},
                             &self->grid->probe.limits, cells, lattice_bounds(&world->lattice), error);
}

static ng_status make_tables(ground_edit *self, ng_error *error) {
    const ng_world *world = self->grid->world;
    const lattice *layout = &world->lattice;
    int32_t most_rows = most_table_rows(layout);
    int32_t rows = table_rows_of(self->sheets);
    if (rows > most_rows)
        return NG_FAIL(error, NG_ERROR_LIMIT,
                       "the ground's %d storeys come to %d rows of %d cells; the limit is %d rows, so use larger cells",
                       self->sheets->count, rows, layout->width, most_rows);
    /* Room for the storeys that edits may add, which spares them copying the table. */
    rows = NG_MIN(self->past ? self->past->rows : rows + NG_MAX(rows / 4, layout->depth) + 4 * SPARE_SHEET_ROWS,
                  most_rows);
    tables *made = &self->fresh;
    made->terrain = ng_terrain_create(&world->allocator, &self->grid->probe.limits, lattice_bounds(layout), rows);
    if (!made->terrain || !ng_cell_map_create(&made->map, &world->allocator, layout->width, rows) ||
        !ng_factors_reserve(&made->map, &world->allocator) ||
        !ng_regions_create(&made->regions, &world->allocator, layout->width, rows))
        return NG_OUT_OF_MEMORY(error);
    made->map.stack = &made->terrain->stack;
    made->map.edges = &self->grid->edges;
    made->regions.stack = &made->terrain->stack;
    return NG_OK;
}

static void mark_seams(ng_grid *grid, cell_bounds cells, bool derives) {
    for (int32_t n = 0; grid->terrain->stack.has_seams && n < map_sheet_count(&grid->map); n++) {
        cell_bounds rows = map_cells_in_sheet(&grid->map, n, cells);
        if (bounds_is_empty(rows)) continue;
        ng_factors_mark_seams(&grid->map, rows);
        if (derives) ng_cell_map_derive(&grid->map, rows);
    }
}

static void adopt_tables(ground_edit *self) {
    ng_grid *grid = self->grid;
    NG_SWAP(terrain *, grid->terrain, self->fresh.terrain);
    NG_SWAP(cell_map, grid->map, self->fresh.map);
    NG_SWAP(regions, grid->regions, self->fresh.regions);
    ng_note_change(&grid->changes, CHANGE_FLOORS | CHANGE_TABLE);
    ng_terrain_store(grid->terrain, &self->found, self->sheets);
    cell_bounds all = lattice_bounds(grid_lattice(grid));
    mark_seams(grid, all, false);
    ng_grid_remap(grid, edit_of_everything(grid->world));
    grid_log_change(grid, all, grid->changes.forgotten.kinds);
}

static ng_status lay_afresh(ground_edit *self, ng_error *error) {
    const ng_world *world = self->grid->world;
    NG_TRY(ng_check_storeys(world, (facet_source){visit_ground, world}, &self->grid->probe.limits, error));
    NG_TRY(find_floors_of(self, lattice_bounds(&world->lattice), error));
    if (self->past && !ng_assign_as_before(&self->found, self->past)) self->past = NULL;
    if (self->past) {
        *self->sheets = self->past->sheets;
    } else {
        self->sheets->count = 1;
        self->sheets->items[0] = (sheet){0, world->lattice.depth - 1, 0};
        NG_TRY(ng_assign_sheets(&self->found, &self->grid->probe.limits, self->sheets, 0, error));
    }
    NG_TRY(make_tables(self, error));
    if (self->past) self->fresh.terrain->stack.has_seams = self->past->has_seams;
    if (!ng_boundary_reserve(&self->fresh.terrain->boundary, &world->allocator, self->found.boundary.count))
        return NG_OUT_OF_MEMORY(error);
    adopt_tables(self);
    return NG_OK;
}

/* Regions follow the floors that go under the old seams, and then those that come under the new ones. */
static void replace_floors(ground_edit *self) {
    ng_grid *grid = self->grid;
    cell_bounds cells = self->found.cells;
    ng_note_change(&grid->changes, CHANGE_FLOORS);
    ng_terrain_drop_floors(grid->terrain, &self->found);
    ng_grid_remap(grid, edit_of_cells(cells, EDIT_TILES));
    ng_terrain_store(grid->terrain, &self->found, self->sheets);
    mark_seams(grid, cells, true);
    ng_grid_remap(grid, edit_of_cells(cells, EDIT_ALL));
}

/* While there is room a new sheet spans the lattice, so that it serves later edits wherever they are. */
static ng_status assign_edited(ground_edit *self, ng_error *error) {
    const ng_grid *grid = self->grid;
    const int32_t spares[] = {grid_lattice(grid)->depth, SPARE_SHEET_ROWS};
    for (size_t n = 0; n < NG_COUNT(spares); n++) {
        *self->sheets = grid->terrain->stack.sheets;
        NG_TRY(ng_assign_sheets(&self->found, &grid->probe.limits, self->sheets, spares[n], error));
        if (table_rows_of(self->sheets) <= grid->terrain->rows) break;
    }
    return NG_OK;
}

static ng_status mend(ground_edit *self, cell_bounds cells, ng_error *error) {
    ng_grid *grid = self->grid;
    NG_TRY(find_floors_of(self, cells, error));
    ng_terrain_match(grid->terrain, &self->found);
    NG_TRY(assign_edited(self, error));
    if (!ng_boundary_reserve(&grid->terrain->boundary, &grid->world->allocator, self->found.boundary.count))
        return NG_OUT_OF_MEMORY(error);
    if (table_rows_of(self->sheets) <= grid->terrain->rows) {
        replace_floors(self);
        return NG_OK;
    }
    NG_TRY(make_tables(self, error));
    ng_terrain_drop_floors(grid->terrain, &self->found);
    ng_terrain_take_over(self->fresh.terrain, grid->terrain);
    adopt_tables(self);
    return NG_OK;
}

static ng_status reground(ground_edit *self, cell_bounds edited, ng_error *error) {
    const ng_grid *grid = self->grid;
    cell_bounds all = lattice_bounds(grid_lattice(grid));
    /* Two cells more, so that the outermost are as they were. */
    cell_bounds cells =
        bounds_intersect(whole_boundary_blocks(bounds_grow(edited, ng_floor_set_reach(&grid->probe.limits) + 2)), all);
    if (!grid->terrain || bounds_size(cells) == bounds_size(all)) return lay_afresh(self, error);
    /* Edits may have left so many sheets half empty that there is no room for another. */
    ng_status status = mend(self, cells, NULL);
    if (status == NG_ERROR_LIMIT) return lay_afresh(self, error);
    return status == NG_OK ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_grid_reground(ng_grid *grid, cell_bounds edited, const sheet_assignment *past, ng_error *error) {
    const ng_allocator *allocator = &grid->world->allocator;
    ground_edit self = {.grid = grid,
                        .past = past,
                        .found = {.allocator = allocator},
                        .sheets = ng_allocate(allocator, 1, sizeof(sheet_list))};
    ng_status status = self.sheets ? reground(&self, edited, error) : NG_OUT_OF_MEMORY(error);
    ng_floor_set_destroy(&self.found);
    ng_release(allocator, self.sheets);
    ng_terrain_destroy(self.fresh.terrain, allocator);
    ng_cell_map_destroy(&self.fresh.map, allocator);
    ng_regions_destroy(&self.fresh.regions, allocator);
    return status;
}

int32_t ng_grid_ground_reach(const ng_grid *grid) {
    return ng_floor_set_reach(&grid->probe.limits) + 2 + BOUNDARY_BLOCK;
}

bool ng_grid_recall_assignment(const ng_grid *grid, sheet_assignment *made) {
    const terrain *ground = grid->terrain;
    made->sheets = ground->stack.sheets;
    made->rows = ground->rows;
    made->has_seams = ground->stack.has_seams;
    for (ng_cell cell = {0, 0}; made->sheets.count > 1 && cell.k < grid_lattice(grid)->depth; cell.k++) {
        for (cell.i = 0; cell.i < ground->width; cell.i++) {
            table_cell floor;
            for (bool has_more = grid_lowest_floor(grid, cell, &floor); has_more;
                 has_more = grid_next_floor(grid, cell, &floor)) {
                if (!NG_APPEND(&grid->world->allocator, made->sheet_numbers,
                               (uint8_t)map_sheet_number(&grid->map, floor)))
                    return false;
            }
        }
    }
    return true;
}
