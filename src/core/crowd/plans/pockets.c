#include "core/crowd/plans/pockets.h"

#include "core/queries/ends.h"

/* 0 if there is no walkable cell to set out from. */
static uint32_t region_at(const ng_grid *grid, ng_vec3 point) {
    query_end end = ng_locate_end(grid, point, 0);
    return end.state == END_READY ? regions_label(&grid->regions, end.cell, NG_DIAGONALS_STRICT) : 0;
}

typedef struct way_on {
    uint32_t region;
    ng_vec3 aim;
} way_on;

static bool is_of_region(const nearest_scan *scan, table_cell cell) {
    const way_on *wanted = scan->context;
    return regions_label(&scan->grid->regions, cell, NG_DIAGONALS_STRICT) == wanted->region;
}

static bool is_in_sight(const nearest_scan *scan, table_cell cell) {
    return is_of_region(scan, cell) &&
           grid_line_is_clear(scan->grid, scan->point, grid_center_of(scan->grid, cell), NG_DIAGONALS_STRICT);
}

static bool is_behind(const nearest_scan *scan, table_cell cell) {
    const way_on *wanted = scan->context;
    ng_vec3 center = grid_center_of(scan->grid, cell);
    return is_of_region(scan, cell) && is_on_same_floor(scan->grid, scan->point, center) &&
           vec2_dot(way_from_above(scan->point, center), way_from_above(scan->point, wanted->aim)) < -0.7;
}

bool ng_find_way_out_of_pocket(const ng_walker *walker, ng_vec3 *way_out) {
    const ng_grid *grid = walker->grid;
    const walked_route *own = &walker->route;
    /* The far end of a leap is in another region by rights. */
    if (route_is_over(own) ? walker->field != NULL : route_leap_to(&own->plan, own->next) != NULL) return false;
    way_on wanted = {.aim = route_is_over(own) ? grid_point_of(grid, walker->goal) : next_point(own)};
    wanted.region = region_at(grid, wanted.aim);
    if (wanted.region == 0 || wanted.region == region_at(grid, walker->position)) return false;
    nearest_scan scan = {.grid = grid, .point = walker->position, .accepts = is_in_sight, .context = &wanted};
    double depth = DEEPEST_POCKET * body_radius_of(walker);
    table_cell cell;
    bool is_found = ng_nearest_cell(scan, depth, &cell);
    /* One that has slid in round a bend, and was not shut in by an edit, can slide out the same way. */
    scan.accepts = is_behind;
    if (!is_found && !walker->needs_route && !walker->is_blocked_ahead && !route_is_over(own))
        is_found = ng_nearest_cell(scan, depth, &cell);
    if (is_found) *way_out = grid_center_of(grid, cell);
    return is_found;
}
