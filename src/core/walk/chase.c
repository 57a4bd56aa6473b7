#include "core/walk/chase.h"

#include "core/queries/clearance.h"
#include "core/queries/ground/heights.h"
#include "core/queries/nearest.h"

static double distance_between(const ng_walker *walker, ng_vec3 goal, ng_vec3 other) {
    return vec3_distance(grid_point_of(walker->grid, goal), grid_point_of(walker->grid, other));
}

static double distance_to_goal(const ng_walker *walker) {
    return vec3_distance(walker->position, grid_point_of(walker->grid, walker->goal));
}

bool ng_goal_moves_little(const ng_walker *walker, ng_vec3 goal) {
    return distance_between(walker, goal, walker->goal) <=
           NG_MAX(LITTLE_GOAL_MOVE, LITTLE_GOAL_SHARE * distance_to_goal(walker));
}

static ng_vec3 goal_on_ground(const ng_walker *walker) {
    ng_vec3 goal = grid_point_of(walker->grid, walker->goal);
    ng_put_on_ground(walker->grid, &goal);
    return goal;
}

bool ng_walker_has_range(const ng_walker *walker) {
    return walker->field ? walker->field->options.within > 0 : walker->options.within > 0;
}

bool ng_walker_is_within_range(const ng_walker *walker) {
    if (walker->field) return ng_field_is_within_range(walker->field, walker->position);
    double range = walker->options.within * walker_cells_per_unit(walker) + tie_slack(0);
    ng_vec3 goal = grid_point_of(walker->grid, walker->goal);
    return distance_from_above(walker->position, goal) <= range &&
           vec3_distance(walker->position, goal_on_ground(walker)) <= range;
}

static bool leads_straight(const ng_walker *walker, ng_vec3 from, ng_vec3 to) {
    ng_cell cell;
    return ng_lattice_cell_at(grid_lattice(walker->grid), from_above(to), &cell) &&
           grid_line_is_clear(walker->grid, from, to, NG_DIAGONALS_STRICT);
}

static bool can_swing_last_leg(const ng_walker *walker, ng_vec3 end) {
    const walked_route *own = &walker->route;
    size_t last = own->plan.points.count - 1;
    if (last < own->next || route_leap_to(&own->plan, last)) return false;
    ng_vec3 before = own->plan.points.items[last - 1];
    bool is_free = last >= own->first_mended || distance_from_above(before, end) < SHORT_LEG ||
                   (last == own->next && !map_has_costs(&walker->grid->map));
    return is_free && !is_same_place(before, end) && leads_straight(walker, before, end);
}

bool ng_mend_route(ng_walker *walker) {
    walked_route *own = &walker->route;
    own->lags = true;
    if (own->plan.outcome != NG_FOUND || own->ends_short || own->plan.points.count == 0 || route_is_leading_out(own))
        return true;
    ng_vec3 old = route_end(&own->plan);
    ng_vec3 end = goal_on_ground(walker);
    double range = walker->options.within * walker_cells_per_unit(walker);
    double apart = vec3_distance(old, end);
    own->lags = apart > range;
    if (!own->lags) return true;
    if (range > 0) {
        ng_vec3 goal = end;
        end = ng_exactly_on_ground(
            walker->grid,
            point_towards(walker->grid, old, from_above(vec3_mix(goal, old, SHARE_OF_RANGE * range / apart))));
        if (vec3_distance(end, goal) > range) return true;
    }
    if (can_swing_last_leg(walker, end))
        own->plan.points.count--;
    else if (!leads_straight(walker, old, end))
        return true;
    own->first_mended = NG_MIN(own->first_mended, own->plan.points.count);
    own->bounds = bounds_union(own->bounds, bounds_around_point(end));
    own->lags = !NG_APPEND(&walker->allocator, own->plan.points, end);
    return !own->lags;
}

bool ng_chase_needs_search(const ng_walker *walker) {
    const walked_route *own = &walker->route;
    if (walker->field || vec3_equal(walker->goal, walker->planned_goal)) return own->lags && route_is_over(own);
    if (own->lags && ng_route_ends_within(own, walker->speed * walker_cells_per_unit(walker))) return true;
    bool is_straight = !own->lags && own->next + 1 >= own->plan.points.count && !map_has_costs(&walker->grid->map) &&
                       !map_has_leaps(&walker->grid->map);
    return !is_straight && distance_between(walker, walker->goal, walker->planned_goal) >
                               NG_MAX(GOAL_DRIFT, GOAL_DRIFT_SHARE * distance_to_goal(walker));
}
