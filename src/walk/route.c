/* Finding a walker a route from exactly where it stands. */
#include "walk/walker.h"

/* How far, in cells, a walker looks for a way out that crosses nothing, before it takes any. */
#define WAY_OUT_REACH 32.0

double ng_route_cost(const route *self, const ng_grid *grid) {
    double cost = 0;
    for (size_t n = self->next; n < self->points.count; n++)
        cost += ng_known_line_cost(grid, self->points.items[n - 1], self->points.items[n]);
    return cost;
}

/* Where to plan from: the walker's own spot, or a centre if it is built over or has no clear line to its own. */
static vec2 choose_departure(const ng_walker *walker, bool *steps_out) {
    const ng_grid *grid = walker->grid;
    query_end end = ng_locate_end(grid, walker->position, 0);
    *steps_out = false;
    if (end.state == END_OUTSIDE) return walker->position;
    if (end.state == END_BLOCKED) {
        *steps_out = ng_snap_to_walkable(grid, walker->position, WAY_OUT_REACH, false, &end.cell) ||
                     ng_snap_to_walkable(grid, walker->position, INFINITY, true, &end.cell);
        return *steps_out ? center_of(end.cell) : walker->position;
    }
    if (grid_line_is_clear(grid, walker->position, center_of(end.cell), NG_DIAGONALS_STRICT)) return walker->position;
    *steps_out = !clearance_of(grid)->find_footing(grid, walker->position, &end.cell);
    return center_of(end.cell);
}

/* Goes straight between an exact end and the second cell, so that the walker does not double back to the first. */
static vec2 ease_end(const ng_walker *walker, vec2 exact, vec2 center, vec2 onward) {
    double steps = NG_MAX(fabs(onward.x - center.x), fabs(onward.z - center.z));
    vec2 second = vec2_along(center, (vec2){(onward.x - center.x) / steps, (onward.z - center.z) / steps}, 1);
    return !vec2_equal(exact, center) && grid_line_is_clear(walker->grid, exact, second, NG_DIAGONALS_STRICT) ? second
                                                                                                              : center;
}

static bool add_path(ng_walker *walker) {
    const polyline *line = &walker->path->line;
    polyline *points = &walker->candidate.points;
    size_t last = line->count - 1;
    bool eases = walker->options.smooth < NG_SMOOTH_LINE && last > 0, ok = true;
    for (size_t n = 0; ok && n <= last; n++) {
        vec2 point = line->items[n];
        if (eases && n == 0 && points->count == 1) point = ease_end(walker, walker->position, point, line->items[1]);
        if (eases && n == last && !vec2_equal(point, points->items[points->count - 1]))
            point = ease_end(walker, walker->path->exact_goal, point, line->items[n - 1]);
        ok = polyline_add(points, &walker->allocator, point);
    }
    return ok && polyline_add(points, &walker->allocator, walker->path->exact_goal);
}

ng_status ng_walker_plan(ng_walker *walker, ng_search *search, ng_error *error) {
    route *made = &walker->candidate;
    vec2 departure = choose_departure(walker, &made->steps_out);
    ng_vec3 from = lattice_to_world(grid_lattice(walker->grid), departure);
    if (walker->options.algorithm == NG_ALGORITHM_DSTAR) search = walker->own_search;
    NG_TRY(walker->field
               ? ng_field_find_path(walker->field, from, &walker->options, walker->path, error)
               : ng_find_path(search, walker->grid, from, walker->goal, &walker->options, walker->path, error));
    made->outcome = walker->path->info.outcome;
    made->steps_out = made->steps_out || (walker->path->info.flags & NG_PATH_START_SNAPPED);
    made->points.count = 0;
    made->next = 1;
    bool has_path = outcome_has_path(made->outcome),
         ok = polyline_add(&made->points, &walker->allocator, walker->position);
    if (ok && (has_path || made->steps_out)) ok = polyline_add(&made->points, &walker->allocator, departure);
    if (!ok || (has_path && !add_path(walker))) return NG_OUT_OF_MEMORY(error);
    made->bounds = EMPTY_BOUNDS;
    for (size_t n = 0; n < made->points.count; n++)
        made->bounds = bounds_union(made->bounds, bounds_around(made->points.items[n], made->points.items[n], 1));
    return NG_OK;
}
