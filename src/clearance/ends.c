#include "clearance/ends.h"

#include "clearance/clearance.h"
#include "world/painter.h"

nearest_scan ng_snap_scan(const ng_grid *grid, vec2 point) {
    return (nearest_scan){.grid = grid, .point = point, .needs_sight = !clearance_of(grid)->is_buried(grid, point)};
}

query_end ng_locate_end_beside(const ng_grid *grid, vec2 point, const ng_obstacle *supposed) {
    query_end end = {.state = END_OUTSIDE, .point = point};
    if (!ng_lattice_cell_at(grid_lattice(grid), point, &end.cell)) return end;
    bool is_free = map_is_walkable(&grid->map, end.cell) &&
                   !(supposed && ng_obstacle_blocks(&grid->probe, grid_lattice(grid), supposed, end.cell));
    end.state = is_free || clearance_of(grid)->find_footing(grid, point, supposed, &end.cell) ? END_READY : END_BLOCKED;
    return end;
}

query_end ng_locate_end(const ng_grid *grid, vec2 point, double snap) {
    query_end end = ng_locate_end_beside(grid, point, NULL);
    bool snaps = end.state != END_READY && snap > 0 && ng_nearest_cell(ng_snap_scan(grid, point), snap, &end.cell);
    return snaps ? end_at_center(end.cell, true) : end;
}
