#include "core/crowd/route_sharing.h"

#include "core/queries/ends.h"
#include "core/queries/filter.h"
#include "core/walk/goals.h"
#include "core/walk/walker.h"

enum { MOST_JOINS = 4 };

static uint64_t work_of_line(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    return 4 + (uint64_t)(distance_from_above(from, to) / (has_slow_lines(grid) ? 4 : 32));
}

static bool find_goal(const ng_walker *walker, ng_vec3 *goal) {
    query_end end = ng_locate_end(walker->grid, grid_point_of(walker->grid, walker->goal), 0);
    *goal = end.point;
    return end.state == END_READY;
}

attempt ng_try_straight_journey(ng_walker *walker, uint64_t *work) {
    const ng_grid *grid = walker->grid;
    walked_route *made = &walker->candidate;
    area_filter filter = walker_filter(walker);
    bool may_be_best =
        !filter_has_costs(grid, &filter) && (!grid_has_links(grid) || grid->link_edge_summary.least_factor >= 1);
    ng_vec3 goal;
    if (!may_be_best || walker->field || walker->options.within > 0 || !find_goal(walker, &goal)) return ATTEMPT_FAILED;
    *work += work_of_line(grid, route_end(&made->plan), goal);
    if (isinf(ng_new_line_cost(grid, &filter, route_end(&made->plan), goal, DBL_MAX))) return ATTEMPT_FAILED;
    made->plan.outcome = NG_FOUND;
    return polyline_add(&made->plan.points, &walker->allocator, goal) ? ATTEMPT_WORKED : ATTEMPT_NO_MEMORY;
}

/* The lender's point that is best to head for: the furthest of its first few to which there is a fair line. */
static size_t find_join(const ng_walker *walker, const walked_route *lent, uint64_t *work) {
    const ng_grid *grid = walker->grid;
    const ng_vec3 *points = lent->plan.points.items;
    ng_vec3 from = route_end(&walker->candidate.plan);
    double apart = distance_from_above(from, points[lent->next - 1]);
    size_t last = lent->next;
    area_filter filter = walker_filter(walker);
    double cost = filtered_line_cost(grid, &filter, points[last - 1], points[last]);
    for (; !must_stop_at(lent, last) && distance_from_above(points[lent->next - 1], points[last]) < 2 * apart; last++)
        cost += filtered_line_cost(grid, &filter, points[last], points[last + 1]);
    size_t stride = 1 + (last - lent->next) / MOST_JOINS;
    double most = cost * (1 + DEARER_SHARE) + 1.5 * apart;
    for (size_t n = last; n >= lent->next && n <= last; n -= stride) {
        *work += 3 * work_of_line(grid, from, points[n]);
        if (isfinite(ng_new_line_cost(grid, &filter, from, points[n], most))) return n;
    }
    return 0;
}

attempt ng_try_lent_journey(ng_walker *walker, const ng_walker *lender, uint64_t *work) {
    const walked_route *lent = &lender->route;
    ng_vec3 end = route_end(&lent->plan);
    area_filter filter = walker_filter(walker);
    bool has_own_end = !walker->field && !vec3_equal(walker->goal, lender->goal);
    if (has_own_end) {
        if (lent->plan.outcome != NG_FOUND || lent->ends_short || !find_goal(walker, &end)) return ATTEMPT_FAILED;
        *work += work_of_line(walker->grid, route_end(&lent->plan), end);
        if (isinf(ng_new_line_cost(walker->grid, &filter, route_end(&lent->plan), end, DBL_MAX))) return ATTEMPT_FAILED;
    }
    size_t first = find_join(walker, lent, work);
    if (first == 0) return ATTEMPT_FAILED;
    *work += lent->plan.points.count - first;
    route *made = &walker->candidate.plan;
    walker->candidate.ends_short = lent->ends_short;
    return ng_reserve_events(walker, &lent->plan) && ng_route_append(made, &walker->allocator, &lent->plan, first) &&
                   polyline_add(&made->points, &walker->allocator, end)
               ? ATTEMPT_WORKED
               : ATTEMPT_NO_MEMORY;
}

double ng_sharing_distance(const ng_walker *lender) {
    const walked_route *lent = &lender->route;
    double length = 0;
    for (size_t n = lent->next; n < lent->plan.points.count; n++) {
        if (!route_link_to(&lent->plan, n))
            length += distance_from_above(lent->plan.points.items[n - 1], lent->plan.points.items[n]);
    }
    return NG_MAX(DEARER_SHARE * length, NG_MIN(LEAST_SHARING_DISTANCE * body_radius_of(lender), length / 4));
}

static ng_vec3 shared_goal_of(const ng_crowd *crowd, uint32_t number) {
    const formation *own = &crowd->members.items[number].formation;
    return own->is_kept ? own->goal : walker_at(crowd, number)->goal;
}

bool ng_share_goal(const ng_crowd *crowd, uint32_t number, uint32_t other) {
    const ng_walker *first = walker_at(crowd, number);
    const ng_walker *second = walker_at(crowd, other);
    return first->grid == second->grid && first->field == second->field && first->goal_state == GOAL_PURSUED &&
           second->goal_state == GOAL_PURSUED &&
           (first->field || vec3_equal(shared_goal_of(crowd, number), shared_goal_of(crowd, other))) &&
           ng_are_same_options(&first->options, &second->options);
}
