#include "core/walk/goals.h"

#include "core/queries/clearance.h"
#include "core/queries/ground/heights.h"
#include "core/queries/nearest.h"
#include "core/search/field.h"
#include "core/search/options.h"
#include "core/search/query.h"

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
    return ng_lattice_cell_at(grid_lattice(walker->grid), from_above(to), &cell) && walker_can_go(walker, from, to);
}

static bool can_swing_last_leg(const ng_walker *walker, ng_vec3 end) {
    const walked_route *own = &walker->route;
    size_t last = own->plan.points.count - 1;
    if (last < own->next || route_link_to(&own->plan, last)) return false;
    ng_vec3 before = own->plan.points.items[last - 1];
    bool is_free = last >= own->first_mended || distance_from_above(before, end) < SHORT_LEG ||
                   (last == own->next && !walker_has_costs(walker));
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
    bool is_straight = !own->lags && own->next + 1 >= own->plan.points.count && !walker_has_costs(walker) &&
                       !grid_has_links(walker->grid);
    return !is_straight && distance_between(walker, walker->goal, walker->planned_goal) >
                               NG_MAX(GOAL_DRIFT, GOAL_DRIFT_SHARE * distance_to_goal(walker));
}

bool ng_are_same_options(const ng_options *a, const ng_options *b) {
    for (int layer = 0; a->algorithm == NG_ALGORITHM_NAVMESH && layer < NG_MAX_LAYERS; layer++) {
        if (a->costs[layer] != b->costs[layer]) return false;
    }
    return a->flags == b->flags && a->algorithm == b->algorithm && a->heuristic == b->heuristic &&
           a->diagonals == b->diagonals && a->smooth == b->smooth && a->weight == b->weight && a->snap == b->snap &&
           a->within == b->within && a->max_expansions == b->max_expansions && a->avoid == b->avoid;
}

/* Points along a straight stretch are of no use to a walker, but it needs those that follow the ground. */
static ng_options for_walking(ng_options options) {
    options.smooth = NG_MAX(options.smooth, NG_SMOOTH_CORNERS);
    options.spacing = INFINITY;
    options.flags &= ~(uint32_t)NG_OPTION_NO_DRAPE;
    if (options.algorithm == NG_ALGORITHM_DSTAR) options.flags |= NG_OPTION_REPAIR;
    return options;
}

/* In a crowd one may arrive beside its goal, and must not set out again whenever that shifts a little. */
static bool is_as_near_as_before(const ng_walker *walker, ng_vec3 goal) {
    ng_vec3 now = grid_point_of(walker->grid, goal);
    return vec3_distance(now, grid_point_of(walker->grid, walker->planned_goal)) <
           distance_from_above(walker->position, now) / 4;
}

/* An order that it is already carrying out, or nearly, leaves it on its route. */
static bool carries_on(ng_walker *walker, ng_vec3 goal, const ng_options *options) {
    if (walker->goal_state == GOAL_NONE || walker->field || !ng_are_same_options(options, &walker->options) ||
        !ng_goal_moves_little(walker, goal))
        return false;
    bool is_same_goal = vec3_equal(grid_point_of(walker->grid, goal), grid_point_of(walker->grid, walker->goal));
    if (is_same_goal && walker->goal_state == GOAL_PURSUED) {
        walker->routes_taken = !walker->needs_route && outcome_has_path(walker->route.plan.outcome);
        return true;
    }
    bool may_stay = walker->slots && walker->goal_state == GOAL_REACHED;
    if (may_stay && (is_same_goal || (options->within == 0 && is_as_near_as_before(walker, goal)))) {
        walker->goal = goal;
        return true;
    }
    if (is_same_goal && options->within == 0) return false;
    walker->goal = goal;
    walker->has_goal_moved = true;
    if (walker->goal_state == GOAL_REACHED && !(options->within > 0 && ng_walker_is_within_range(walker))) {
        walker->goal_state = GOAL_PURSUED;
        walker->state = NG_WALKER_WAITING;
        walker->told_state = NG_WALKER_IDLE;
    }
    return true;
}

static void set_out(ng_walker *walker, const ng_field *field, ng_vec3 goal, ng_options options) {
    options = for_walking(options);
    walker_tell_crowd(walker);
    if (!field && carries_on(walker, goal, &options)) return;
    walker->goal_state = GOAL_PURSUED;
    walker->goal = goal;
    walker->options = options;
    ng_field_share(&walker->field, field);
    walker->goal_revision = field ? field->goal_revision : 0;
    walker->routes_taken = 0;
    walker->told_state = NG_WALKER_IDLE;
    walker_forget_route(walker);
    if (!walker_is_crossing(walker)) walker->state = walker_waiting_state(walker);
}

void ng_walker_stop(ng_walker *walker) {
    if (!walker) return;
    walker_tell_crowd(walker);
    walker->goal_state = GOAL_NONE;
    walker_forget_route(walker);
    ng_field_share(&walker->field, NULL);
    if (!walker_is_crossing(walker)) walker->state = NG_WALKER_IDLE;
}

ng_status ng_walker_set_goal(ng_walker *walker, ng_vec3 goal, const ng_options *options, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_TRY(ng_grid_check_alive(walker->grid, error));
    NG_TRY(ng_check_point(goal, INFINITY, "goal", error));
    ng_options ours;
    NG_TRY(ng_options_import(&ours, options, walker->grid, error));
    if (ours.algorithm == NG_ALGORITHM_DSTAR && !walker->own_search)
        NG_TRY(ng_search_create(walker->grid->world, &walker->own_search, error));
    set_out(walker, NULL, goal, ours);
    return NG_OK;
}

ng_status ng_walker_chase(ng_walker *walker, const ng_walker *quarry, const ng_options *options, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_REQUIRE(quarry, error);
    NG_TRY(ng_grid_check_alive(walker->grid, error));
    if (quarry->grid->world != walker->grid->world)
        return NG_REFUSE(error, "quarry is of another world than the walker");
    ng_options ours;
    NG_TRY(ng_options_import(&ours, options, walker->grid, error));
    const lattice *layout = grid_lattice(walker->grid);
    if (!(ours.flags & NG_OPTION_CLASSIC)) {
        ours.snap = NG_MAX(ours.snap, (body_radius_of(walker) + body_radius_of(quarry) + 1) * layout->cell_size);
        ours.flags |= NG_OPTION_PARTIAL;
    }
    /* For one who is on a link, this is where it will land. */
    ng_vec3 goal = lattice_point_in_world(layout, quarry->position);
    /* The same order again would begin the count of replans afresh, and send one that has arrived on its way. */
    ours = for_walking(ours);
    bool is_same = walker->goal_state != GOAL_NONE && !walker->field && vec3_equal(goal, walker->goal) &&
                   ng_are_same_options(&ours, &walker->options);
    return is_same ? NG_OK : ng_walker_set_goal(walker, goal, &ours, error);
}

ng_status ng_walker_follow_field(ng_walker *walker, const ng_field *field, const ng_options *options, ng_error *error) {
    NG_REQUIRE(walker, error);
    ng_options ours;
    NG_TRY(ng_field_options_import(field, &ours, options, error));
    if (field->grid != walker->grid) return NG_REFUSE(error, "field is of another grid than the walker");
    set_out(walker, field, walker->goal, ours);
    return NG_OK;
}

void ng_walker_heed_field(ng_walker *walker) {
    if (!walker->field || walker->goal_revision == walker->field->goal_revision) return;
    if (walker->field->is_destroyed) {
        ng_walker_stop(walker);
    } else if (walker->slots && walker->goal_state == GOAL_PURSUED && walker_has_leg(walker)) {
        /* A crowd plans only so much in a step, so it walks on until it has its turn. */
        walker->goal_revision = walker->field->goal_revision;
        walker->route.lags = true;
        walker->reason = NG_MAX(walker->reason, PLAN_AFRESH);
    } else {
        set_out(walker, walker->field, walker->goal, walker->options);
    }
}
