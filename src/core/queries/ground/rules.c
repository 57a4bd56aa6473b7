/* Clearance on ground, where a body keeps a little more than its radius from the boundary points and its radius from
 * the other obstacles. */
#include "core/queries/rules.h"
#include "core/mapping/mapper.h"
#include "core/queries/ground/lines.h"
#include "core/queries/nearest.h"
#include "core/world/rays.h"

/* Always following it the same way round is what makes the answer symmetric. */
static bool line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals) {
    (void)diagonals;
    if (to.x < from.x || (to.x == from.x && to.z < from.z)) NG_SWAP(ng_vec3, from, to);
    return ng_ground_line_is_clear(grid, from, to, NULL);
}

static bool is_in_reach(const nearest_scan *scan, table_cell cell) {
    const ng_grid *grid = scan->grid;
    const ng_obstacle *extra_obstacle = scan->context;
    ng_vec3 center = grid_center_of(grid, cell);
    if (distance_from_above(center, scan->point) > STANDING_REACH) return false;
    if (!extra_obstacle) return line_is_clear(grid, center, scan->point, NG_DIAGONALS_STRICT);
    return !ng_obstacle_blocks(grid, extra_obstacle, cell) &&
           ng_ground_line_is_clear(grid, center, scan->point, extra_obstacle);
}

static bool find_entry_cell(const ng_grid *grid, ng_vec3 point, const ng_obstacle *extra_obstacle, table_cell *cell) {
    nearest_scan scan = {.grid = grid, .point = point, .accepts = is_in_reach, .context = extra_obstacle};
    return ng_ground_line_is_clear(grid, point, point, extra_obstacle) &&
           ng_nearest_cell(scan, STANDING_REACH + limits_rise_within(&grid->probe.limits, STANDING_REACH), cell);
}

const clearance_rules ng_ground_rules = {.has_body = true,
                                         .line_is_clear = line_is_clear,
                                         .find_entry_cell = find_entry_cell,
                                         .is_buried = ng_is_buried_on_ground,
                                         .line_cost = ng_ground_line_cost,
                                         .line_has_room = ng_ground_line_has_room};
