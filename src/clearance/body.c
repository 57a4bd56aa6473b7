/* Clearance on an agent's grid, where a body keeps its radius from the true shapes. */
#include "clearance/line_cells.h"
#include "clearance/line_shapes.h"
#include "clearance/nearest.h"
#include "clearance/rules.h"
#include "world/painter.h"

/* All in cells. A new line keeps SPARE_ROOM more than it must, so that it is still clear after rounding. */
#define SPARE_ROOM 1e-4
#define FOOTING_SPACING 0.4
/* An agent may stand in a blocked cell, and then sets out from a centre this many cells away at most. */
#define STANDING_REACH 2.0

static bool line_is_clear(const ng_grid *grid, vec2 from, vec2 to, uint32_t diagonals) {
    (void)diagonals;
    return ng_line_keeps_clear(grid, from, to, grid->probe.body_radius);
}

static bool is_clear_with(const ng_grid *grid, const ng_obstacle *supposed, vec2 from, vec2 to) {
    double radius = grid->probe.body_radius;
    return ng_line_keeps_clear(grid, from, to, radius) &&
           (!supposed || ng_line_clears_obstacle(grid, supposed, from, to, radius));
}

static bool is_in_reach(const nearest_scan *scan, ng_cell cell) {
    const ng_obstacle *supposed = scan->context;
    if (supposed && ng_obstacle_blocks(&scan->grid->probe, grid_lattice(scan->grid), supposed, cell)) return false;
    return is_clear_with(scan->grid, supposed, scan->point, center_of(cell));
}

static bool find_footing(const ng_grid *grid, vec2 point, const ng_obstacle *supposed, ng_cell *cell) {
    nearest_scan scan = {.grid = grid, .point = point, .accepts = is_in_reach, .context = supposed};
    return is_clear_with(grid, supposed, point, point) && ng_nearest_cell(scan, STANDING_REACH, cell);
}

static bool samples_have_footing(const ng_grid *grid, vec2 from, vec2 to, bool in_full) {
    const cell_map *map = &grid->map;
    int samples = 1 + (int)(vec2_distance(from, to) / (in_full ? FOOTING_SPACING : 1));
    vec2 step = {(to.x - from.x) / samples, (to.z - from.z) / samples};
    for (int n = 0; n <= samples; n++) {
        vec2 point = vec2_along(from, step, n);
        ng_cell cell = {(int32_t)ng_clamp(point.x, 0, map->width - 1), (int32_t)ng_clamp(point.z, 0, map->depth - 1)};
        if (map_is_walkable(map, cell)) continue;
        if (in_full ? !find_footing(grid, point, NULL, &cell) : !map->neighbours[map_index(map, cell.i, cell.k)])
            return false;
    }
    return true;
}

static bool line_has_footing(const ng_grid *grid, vec2 from, vec2 to) {
    return samples_have_footing(grid, from, to, true);
}

static double new_line_cost(const ng_grid *grid, vec2 from, vec2 to) {
    ng_cell cell;
    bool is_clear = ng_lattice_cell_at(grid_lattice(grid), from, &cell) &&
                    ng_lattice_cell_at(grid_lattice(grid), to, &cell) && samples_have_footing(grid, from, to, false) &&
                    ng_line_keeps_clear(grid, from, to, grid->probe.body_radius + SPARE_ROOM);
    if (!is_clear) return INFINITY;
    if (!map_has_costs(&grid->map)) return vec2_distance(from, to);
    return ng_line_cost(grid, from, to, (sight_rule){NG_DIAGONALS_ALWAYS, EXACT_CORNER, true});
}

static bool is_buried(const ng_grid *grid, vec2 point) {
    return ng_point_is_in_solid(grid, point, false);
}

const clearance_rules ng_body_rules = {.follows_shapes = true,
                                       .line_is_clear = line_is_clear,
                                       .new_line_cost = new_line_cost,
                                       .find_footing = find_footing,
                                       .line_has_footing = line_has_footing,
                                       .is_buried = is_buried};
