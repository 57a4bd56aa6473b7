#include "core/walk/follower.h"

#include "core/walk/goals.h"

/* From right beside a corner, cutting it may cost a little more. */
static bool is_fair_cut(const ng_walker *walker, ng_vec3 corner, ng_vec3 after, bool is_beside) {
    const ng_grid *grid = walker->grid;
    area_filter filter = walker_filter(walker);
    if (!filter_has_costs(grid, &filter)) return true;
    double by_corner =
        filtered_line_cost(grid, &filter, walker->position, corner) + filtered_line_cost(grid, &filter, corner, after);
    double slack = is_beside ? 2 * body_radius_of(walker) + 1 : TOUCH;
    return filtered_line_cost(grid, &filter, walker->position, after) <= by_corner * NO_DEARER + slack;
}

static bool is_done_with_corner(const ng_walker *walker, corner_offset wide, gate_list closed, bool looks_far) {
    const walked_route *way = &walker->route;
    ng_vec3 corner = next_point(way);
    ng_vec3 after = way->plan.points.items[way->next + 1];
    double distance = distance_from_above(walker->position, corner);
    double radius = body_radius_of(walker);
    double width = vec2_equal(wide.corner, from_above(corner)) ? wide.width : 0;
    bool is_beside = distance <= width + 2 * radius && is_on_same_floor(walker->grid, walker->position, corner);
    /* A round body slides on round the corner. A point that cut it short would run square into the wall. */
    double leeway = rules_of(walker->grid)->has_body ? radius * CORNER_LEEWAY : 0;
    if (is_beside && distance <= leeway + TOUCH)
        return distance <= TOUCH || !walker_has_costs(walker) || !walker_can_see(walker, after) ||
               is_fair_cut(walker, corner, after, true);
    if (!is_beside && !looks_far) return false;
    /* Those who cut it as soon as they can all end up on one line. */
    double beyond = vec2_dot(from_above(vec3_sub(walker->position, corner)), way_from_above(corner, after));
    if (width > radius / 2 && beyond < -radius / 2) return false;
    return !line_passes_any_gate(closed, walker->position, after) && walker_can_see(walker, after) &&
           is_fair_cut(walker, corner, after, is_beside);
}

bool ng_follow_route(ng_walker *walker, corner_offset wide, gate_list closed, bool may_replan) {
    NG_ASSERT(walker_has_leg(walker));
    walked_route *way = &walker->route;
    bool glances = walker->until_glance <= 0;
    if (glances) walker->until_glance = GLANCE_INTERVAL * (0.75 + share_by_lot(walker->slot) / 2);
    /* One who has asked for cells or a curve does not pull its route taut. */
    bool looks_far = glances && (walker->slots || walker->options.smooth == NG_SMOOTH_LINE);
    while (!must_stop_at(way, way->next) && is_done_with_corner(walker, wide, closed, looks_far)) {
        way->next++;
        route_begin_at(way, walker->position);
    }
    if (glances && may_replan && is_stalled(walker) && walker->until_replan <= 0 &&
        !walker_can_see(walker, next_point(way)))
        walker->reason = NG_MAX(walker->reason, PLAN_AFRESH);
    return glances;
}

void ng_note_headway(ng_walker *walker, bool tries, double pace, double seconds) {
    vec2 place = from_above(walker->position);
    /* One who is slow by nature is not stalled. */
    double enough = NG_MIN(body_radius_of(walker), pace / 3);
    walker->stalled_for += seconds;
    if (tries && vec2_distance_squared(place, walker->anchor) < enough * enough) return;
    walker->anchor = place;
    walker->stalled_for = 0;
}

double ng_stop_tolerance(const ng_walker *walker) {
    return walker->stalled_for < LONGEST_PAUSE ? TOUCH : body_radius_of(walker) / 2;
}

bool ng_reach_stop(ng_walker *walker, double tolerance) {
    walked_route *way = &walker->route;
    ng_vec3 stop = next_point(way);
    double distance = distance_from_above(walker->position, stop);
    if (distance > tolerance || !is_on_same_floor(walker->grid, walker->position, stop)) return false;
    if (distance > body_radius_of(walker) / 2 && !walker_can_see(walker, stop)) return false;
    if (is_on_last_leg(way) && distance <= TOUCH) walker->position = stop;
    way->next++;
    walker_begin_leg_here(walker);
    return true;
}

void ng_walker_conclude(ng_walker *walker) {
    walked_route *own = &walker->route;
    bool may_arrive = walker->goal_state == GOAL_PURSUED && !walker->needs_route && !walker_is_crossing(walker);
    bool has_caught_up = may_arrive && walker->options.within > 0 && own->first_mended < own->plan.points.count &&
                         !route_is_leading_out(own) && ng_walker_is_within_range(walker);
    if (has_caught_up && !walker_has_limits(walker)) {
        route_cut_short(own);
        own->lags = false;
        route_begin_at(own, walker->position);
    }
    if (may_arrive && route_is_over(own) && own->plan.outcome == NG_FOUND && !own->lags) {
        walker->goal_state = GOAL_REACHED;
        walker->may_do_better = false;
    }
}
