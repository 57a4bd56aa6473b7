#include "clearance/walls_around.h"

/* In cells. A building that is joined to a town's wall does not take in all of that. */
enum { FURTHEST_WALL = 256 };

typedef enum line_end { MEETS_WALKABLE_EARLIER, ENDS_ON_WALKABLE, STAYS_BLOCKED } line_end;

/* How far from the point's height a floor may be, which grows as the ground may slope. */
static bool is_walkable_at(const ng_grid *grid, ng_cell cell, double height, int32_t apart, ng_cell *floor) {
    *floor = cell;
    double slack = grid->probe.gait.height / 2 + NG_MIN(grid->probe.gait.gradient * apart, grid->probe.gait.height / 2);
    if (grid->terrain && !ng_terrain_floor_near(grid->terrain, cell, height, slack, floor)) return false;
    return map_is_walkable(&grid->map, *floor);
}

static line_end follow_line(const ng_grid *grid, ng_vec3 point, ng_cell end, int32_t ring, ng_cell *floor) {
    vec2 from = center_of((ng_cell){floor_cell(point.x), floor_cell(point.z)});
    for (int32_t n = 1; n <= ring; n++) {
        vec2 at = vec2_mix(from, center_of(end), (double)n / ring);
        if (is_walkable_at(grid, map_cell_under(&grid->map, at), point.y, n, floor))
            return n < ring ? MEETS_WALKABLE_EARLIER : ENDS_ON_WALKABLE;
    }
    return STAYS_BLOCKED;
}

bool ng_list_cells_around_walls(const ng_grid *grid, ng_vec3 point, cell_list *found, const ng_allocator *allocator) {
    cell_bounds all = lattice_bounds(grid_lattice(grid));
    point = at_height(point_within(all, from_above(point)), point.y);
    cell_bounds middle = bounds_around(from_above(point), from_above(point), 0);
    bool goes_on = true;
    for (int32_t ring = 1; goes_on && ring <= FURTHEST_WALL; ring++) {
        cell_bounds square = bounds_grow(middle, ring);
        goes_on = false;
        for (int32_t k = square.first_k; k <= square.last_k; k++) {
            int32_t stride = k == square.first_k || k == square.last_k ? 1 : 2 * ring;
            for (ng_cell end = {square.first_i, k}; end.i <= square.last_i; end.i += stride) {
                ng_cell floor;
                line_end result =
                    bounds_hold(all, end) ? follow_line(grid, point, end, ring, &floor) : MEETS_WALKABLE_EARLIER;
                goes_on = goes_on || result == STAYS_BLOCKED;
                if (result == ENDS_ON_WALKABLE && !NG_APPEND(allocator, *found, floor)) return false;
            }
        }
    }
    return true;
}
