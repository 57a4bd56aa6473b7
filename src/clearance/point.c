/* Clearance on the CheckSphere grid, where what moves is a point and only the cells count. */
#include "clearance/line_cells.h"
#include "clearance/line_shapes.h"
#include "clearance/rules.h"

/* In cells. A new line keeps this far from a blocked corner, so that it is still clear after rounding. */
#define CORNER_ROOM 1e-3

static bool line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals) {
    return ng_line_is_on_walkable(grid, from_above(from), from_above(to), (sight_rule){diagonals, EXACT_CORNER});
}

static bool line_has_room(const ng_grid *grid, vec2 from, vec2 to) {
    return ng_line_is_on_walkable(grid, from, to, (sight_rule){NG_DIAGONALS_STRICT, CORNER_ROOM});
}

/* A point sets out from its own cell or not at all. */
static bool find_footing(const ng_grid *grid, ng_vec3 point, const ng_obstacle *supposed, ng_cell *cell) {
    (void)grid;
    (void)point;
    (void)supposed;
    (void)cell;
    return false;
}

static bool is_buried(const ng_grid *grid, ng_vec3 point) {
    return ng_point_is_in_solid(grid, from_above(point), true);
}

const clearance_rules ng_point_rules = {.may_cut_corners = true,
                                        .line_is_clear = line_is_clear,
                                        .line_has_room = line_has_room,
                                        .find_footing = find_footing,

                                        .is_buried = is_buried};
