#include "core/walk/watch.h"

#include "core/search/query.h"
#include "core/walk/chase.h"
#include "core/walk/events.h"
#include "core/walk/planner.h"

/* How many times longer than a straight line a way of eight directions can be. */
#define OCTILE_EXCESS 1.0824

static void notice(ng_walker *walker, const change *news) {
    const walked_route *own = &walker->route;
    const ng_grid *grid = walker->grid;
    bool may_close = news->kinds & (NG_CHANGE_CLOSED | NG_CHANGE_SHAPE);

    bool stands = route_is_over(own) || walker_is_crossing(walker);
    if (stands && may_close && bounds_overlap(news->cells, own->bounds) &&
        !grid_line_is_clear(grid, walker->position, walker->position, own->plan.diagonals)) {
        walker->needs_route = true;
        /* Once it has stepped out, it is no longer where it arrived. */
        if (walker->errand == ERRAND_DONE) walker->errand = ERRAND_UNDER_WAY;
    }
    if (may_close && !walker->is_blocked_ahead)
        walker->is_blocked_ahead = ng_route_is_blocked_near(own, grid, news->cells);
    if (walker->errand != ERRAND_UNDER_WAY) return;
    /* Regions tell at once whether there is a path, but a search that ran out of budget would do so again and again. */
    if (!outcome_has_path(own->plan.outcome) && own->plan.outcome != NG_OUT_OF_BUDGET) walker->needs_route = true;
    if ((news->kinds & (NG_CHANGE_OPENED | NG_CHANGE_COST)) || own->ends_short || own->plan.outcome == NG_OUT_OF_BUDGET)
        walker->may_do_better = true;
}

static void notice_edits(ng_walker *walker) {
    if (!walker_has_missed_edits(walker)) return;
    change_iterator news = ng_changes_since(&walker->grid->changes, walker->noticed);
    walker->noticed = walker->grid->changes.now;
    if (walker->needs_route) return;
    /* Among blocked cells an edit can open or close the way and yet change no flag, so the log cannot tell. */
    if (walker->route.is_shut_in) {
        walker->may_do_better = true;
        return;
    }
    if (route_is_leading_out(&walker->route)) walker->needs_route = !ng_way_out_still_serves(walker);
    for (const change *next; !walker->needs_route && (next = ng_next_change(&news));) notice(walker, next);
}

static void note_whether_in_tile(ng_walker *walker) {
    const ng_world *world = walker->grid->world;
    ng_cell tile;
    bool is_in_tile = world->blocked_tiles.words &&
                      ng_lattice_cell_at(&world->lattice, from_above(walker->position), &tile) &&
                      world_tile_is_blocked(world, tile);
    if (!is_in_tile) walker->last_free = world->revision;
}

/* The least that any way between two points can cost, in cells. */
static double least_cost(const ng_walker *walker, ng_vec3 from, ng_vec3 to) {
    double across = fabs(to.x - from.x), along = fabs(to.z - from.z);
    double distance = walker->options.smooth < NG_SMOOTH_LINE
                          ? NG_MAX(across, along) + (NG_SQRT2 - 1) * NG_MIN(across, along)
                          : distance_from_above(from, to);
    return distance * (map_has_leaps(&walker->grid->map)
                           ? NG_MIN(walker->grid->map.costs.low, walker->grid->leap_summary.least_factor)
                           : walker->grid->map.costs.low);
}

static double least_cost_by_way_of(const ng_walker *walker, cell_bounds cells, ng_vec3 goal) {
    double cost = 0;
    for (int end = 0; end < 2; end++) {
        ng_vec3 point = end ? goal : walker->position;
        vec2 nearest = {ng_clamp(point.x, cells.first_i - 1, cells.last_i + 2),
                        ng_clamp(point.z, cells.first_k - 1, cells.last_k + 2)};
        cost += least_cost(walker, point, at_height(nearest, 0));
    }
    return cost;
}

static double cost_to_beat(const ng_walker *walker) {
    return CLEARLY_SHORTER * ng_route_cost(&walker->route, walker->grid) - walker->grid->map.costs.low;
}

/* The field knows the cost of the best way by cells, and smoothing can take only so much off that. */
static bool field_may_lead_better(const ng_walker *walker) {
    double cost =
        ng_field_sample_at(walker->field, lattice_point_in_world(grid_lattice(walker->grid), walker->position)).cost /
        grid_lattice(walker->grid)->cell_size;
    double excess = walker->options.diagonals == NG_DIAGONALS_NONE ? NG_SQRT2 : OCTILE_EXCESS;
    return (walker->options.smooth < NG_SMOOTH_LINE ? cost : cost / excess) < cost_to_beat(walker);
}

/* Whether any change since it last looked lies near enough to the way to matter. */
static bool is_worth_a_look(const ng_walker *walker) {
    const walked_route *own = &walker->route;
    if (own->plan.outcome != NG_FOUND || own->ends_short || own->is_shut_in) return true;
    if (walker->field) return field_may_lead_better(walker);
    double to_beat = cost_to_beat(walker);
    if (least_cost(walker, walker->position, route_end(&own->plan)) >= to_beat) return false;
    change_iterator news = ng_changes_since(&walker->grid->changes, walker->looked);
    for (const change *next; (next = ng_next_change(&news));) {
        bool may_be_dearer = (next->kinds & NG_CHANGE_COST) && bounds_overlap(next->cells, own->bounds);
        bool may_be_cheaper = next->kinds & (NG_CHANGE_OPENED | NG_CHANGE_COST);
        if (may_be_dearer ||
            (may_be_cheaper && least_cost_by_way_of(walker, next->cells, route_end(&own->plan)) < to_beat))
            return true;
    }
    return false;
}

static bool candidate_is_clearly_better(const ng_walker *walker) {
    const walked_route *own = &walker->route;
    const walked_route *other = &walker->candidate;
    if (own->is_shut_in) return true;
    if (!outcome_has_path(other->plan.outcome)) return false;
    if (other->plan.outcome != own->plan.outcome)
        return other->plan.outcome == NG_FOUND || !outcome_has_path(own->plan.outcome);
    if (own->plan.outcome == NG_PARTIAL || own->ends_short) {
        ng_vec3 goal = grid_point_of(walker->grid, walker->goal);
        double nearer = vec3_distance(route_end(&own->plan), goal) - vec3_distance(route_end(&other->plan), goal);
        /* Snapping takes any cell that is within one of the nearest. */
        double clearly = own->ends_short ? 1 : 0.5;
        if (own->ends_short && !other->ends_short) return true;
        if (fabs(nearer) > clearly) return nearer > 0;
    }
    return ng_route_cost(other, walker->grid) < cost_to_beat(walker);
}

/* A route that is blocked far ahead is kept for a moment, as a door that slides across it would block the next one too.
 */
static void weigh_blockage(ng_walker *walker, double stride) {
    double soon = stride + walker->speed * REPLAN_INTERVAL / grid_lattice(walker->grid)->cell_size;
    bool is_due = walker->until_replan <= 0;
    if (ng_route_is_blocked_within(&walker->route, walker->grid, is_due ? INFINITY : soon)) {
        walker->needs_route = true;
        walker->until_replan = REPLAN_INTERVAL;
    }
    if (is_due) walker->is_blocked_ahead = false;
}

static bool wants_to_look(ng_walker *walker, double stride) {
    const walked_route *own = &walker->route;
    bool is_last_chance = own->ends_short && ng_route_ends_within(own, stride);
    if (!walker->may_do_better || (walker->until_look > 0 && !is_last_chance)) return false;
    bool is_worth_it = is_worth_a_look(walker);
    walker->until_look = REPLAN_INTERVAL;
    walker->may_do_better = is_worth_it;
    if (!is_worth_it) walker->looked = walker->noticed;
    return is_worth_it;
}

static bool is_time_to_chase(const ng_walker *walker) {
    return walker->errand == ERRAND_UNDER_WAY && walker->until_replan <= 0 && ng_chase_needs_search(walker);
}

/* One whose landing is built over makes for the end of the way out, and is never inside. */
static void land_beside(ng_walker *walker) {
    crossing *under_way = &walker->crossing;
    walked_route *own = &walker->route;
    under_way->from = walker_shown_position(walker);
    under_way->cost -= under_way->done;
    under_way->done = 0;
    walker->position = own->plan.points.items[own->way_out_end];
    own->next = own->way_out_end + 1;
}

static void take_candidate(ng_walker *walker) {
    NG_SWAP(walked_route, walker->route, walker->candidate);
    if (walker_is_crossing(walker) && route_is_leading_out(&walker->route)) land_beside(walker);
    if (walker->errand == ERRAND_UNDER_WAY && outcome_has_path(walker->route.plan.outcome) &&
        walker->routes_taken++ > 0)
        ng_add_event(walker, NG_EVENT_REPLANNED);
    walker->is_blocked_ahead = false;
}

static plan_reason reason_to_plan(ng_walker *walker, double stride) {
    bool chases = !walker->needs_route && is_time_to_chase(walker);
    if (!walker->needs_route && !walker->may_do_better && !chases) return NO_PLAN;
    if (walker->needs_route) return PLAN_NEEDED;
    /* A look for a shorter way can wait for the field's update. */
    if (walker->field && walker->route.plan.outcome == NG_FOUND && !ng_field_is_current(walker->field)) return NO_PLAN;
    if (chases) return PLAN_AFRESH;
    return wants_to_look(walker, stride) ? PLAN_TO_COMPARE : NO_PLAN;
}

bool ng_walker_review(ng_walker *walker, double stride) {
    note_whether_in_tile(walker);
    notice_edits(walker);
    if (walker->has_goal_moved && !walker->needs_route && walker->errand == ERRAND_UNDER_WAY && !ng_mend_route(walker))
        return false;
    walker->has_goal_moved = false;
    if (walker->is_blocked_ahead && !walker->needs_route) weigh_blockage(walker, stride);
    plan_reason reason = reason_to_plan(walker, stride);
    walker->reason = NG_MAX(walker->reason, reason);
    return true;
}

void ng_walker_weigh_candidate(ng_walker *walker) {
    plan_reason reason = walker->reason;
    walker->reason = NO_PLAN;
    /* A quarry that is out of reach for a moment leaves it on its old way. */
    bool follows =
        reason == PLAN_AFRESH && (outcome_has_path(walker->candidate.plan.outcome) || route_is_over(&walker->route));
    if (walker->needs_route || follows || candidate_is_clearly_better(walker)) take_candidate(walker);
    if (reason == PLAN_AFRESH) walker->until_replan = REPLAN_INTERVAL;
    walker->planned_goal = walker->goal;
    walker->looked = walker->noticed;
    walker->needs_route = false;
    walker->may_do_better = false;
}
