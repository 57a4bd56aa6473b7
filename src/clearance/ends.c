#include "clearance/ends.h"

#include "clearance/clearance.h"
#include "clearance/line_shapes.h"

static bool is_in_sight(const nearest_scan *self, ng_cell cell) {
    return ng_line_crosses_nothing(self->grid, self->point, center_of(cell));
}

static bool is_in_region(const nearest_scan *self, ng_cell cell) {
    return regions_label(&self->grid->regions, cell, self->diagonals) == self->region;
}

bool ng_snap_to_walkable(const ng_grid *grid, vec2 point, double distance, bool across, ng_cell *cell) {
    across = across || clearance_of(grid)->is_buried(grid, point);
    return ng_nearest_cell((nearest_scan){.grid = grid, .point = point, .accepts = across ? NULL : is_in_sight},
                           distance, cell);
}

void ng_nearest_in_region(const ng_grid *grid, vec2 point, ng_cell member, uint32_t diagonals, nearest_cells *found) {
    nearest_scan query = {grid,      point, is_in_region, true, regions_label(&grid->regions, member, diagonals),
                          diagonals, 0,     found};
    ng_nearest_cells(&query, INFINITY);
}

query_end ng_locate_end(const ng_grid *grid, vec2 point, double snap) {
    query_end end = {.state = END_OUTSIDE, .point = point};
    if (ng_lattice_cell_at(grid_lattice(grid), point, &end.cell)) {
        bool stands = map_is_walkable(&grid->map, end.cell) || clearance_of(grid)->find_footing(grid, point, &end.cell);
        end.state = stands ? END_READY : END_BLOCKED;
    }
    if (end.state != END_READY && snap > 0 && ng_snap_to_walkable(grid, point, snap, false, &end.cell))
        return (query_end){END_READY, end.cell, center_of(end.cell), true};
    return end;
}
