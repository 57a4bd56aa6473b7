#include "core/walk/step.h"

#include "core/queries/clearance.h"
#include "core/queries/contact/slide.h"
#include "core/queries/depenetration.h"
#include "core/queries/ground/heights.h"
#include "core/walk/chase.h"
#include "core/walk/orders.h"
#include "core/walk/planner.h"
#include "core/walk/riding.h"
#include "core/walk/steering.h"
#include "core/walk/watch.h"

/* Seconds. A longer step of a walker with limits is taken in pieces, of which there are at most so many. */
#define LONGEST_PIECE 0.1
enum { MOST_PIECES = 4096 };

/* One that is on its way out from under a piece of ground is not lifted onto it. */
void ng_walker_settle_on_ground(ng_walker *walker) {
    const ng_grid *grid = walker->grid;
    if (route_is_leading_out(&walker->route))
        ng_put_on_buried_ground(grid, &walker->position, grid_height_slack(grid));
    else
        walker->position = ng_exactly_on_ground(grid, walker->position);
}

/* Takes note of orders and edits, and plans if it must. */
static ng_status prepare(ng_walker *walker, ng_search *search, double seconds, ng_error *error) {
    ng_walker_heed_field(walker);
    bool may_change_height = walker_has_missed_edits(walker);
    if (may_change_height) ng_walker_follow_ground(walker);
    plan_reason reason;
    if (!ng_walker_review(walker, walker->speed * seconds / grid_lattice(walker->grid)->cell_size, &reason))
        return NG_OUT_OF_MEMORY(error);
    if (reason != NO_PLAN) {
        NG_TRY(ng_walker_plan(walker, search, error));
        ng_walker_weigh_candidate(walker, reason);
    }
    walker->until_replan -= seconds;
    walker->until_look -= seconds;
    if (may_change_height) ng_walker_settle_on_ground(walker);
    return NG_OK;
}

void ng_begin_crossing(ng_walker *walker, const route_leap *taken) {
    uint32_t state = walker->flags & NG_WALKER_PAUSES_ON_LINKS ? NG_HELD_ON_LINK : NG_ON_LINK;
    walker->crossing = (crossing){state, walker->position, taken->link, taken->cost, 0};
    walker->position = walker->route.plan.points.items[walker->route.next++];
    if (!is_same_place(walker->crossing.from, walker->position))
        walker->facing = from_above(vec3_sub(walker->position, walker->crossing.from));
}

/* These take a stride at its full speed, and return what is left of it. */
static double cross(ng_walker *walker, double stride) {
    crossing *own = &walker->crossing;
    if (own->state == NG_HELD_ON_LINK || !walker_can_land(walker)) return 0;
    own->done += stride;
    if (own->done < own->cost - 1e-9) return 0;
    own->state = NG_OFF_LINK;
    return NG_MAX(own->done - own->cost, 0);
}

static double walk(ng_walker *walker, double stride) {
    const double shortest_piece = 0.25;
    walked_route *own = &walker->route;
    if (!(walker->flags & NG_WALKER_SLOWED_BY_COST) || !map_has_costs(&walker->grid->map) || walker->speed == 0)
        return ng_route_advance(own, stride, &walker->position, &walker->facing);
    while (stride > 1e-12 && !route_is_over(own) && !leap_ahead(walker)) {
        double factor = walker->speed * walker_cells_per_unit(walker) / ng_walker_pace(walker);
        double piece = NG_MIN(stride / factor, shortest_piece);
        stride -= (piece - ng_route_advance(own, piece, &walker->position, &walker->facing)) * factor;
    }
    return stride;
}

bool ng_walker_is_on_rails(const ng_walker *walker) {
    return walker_is_crossing(walker) || leap_ahead(walker) ||
           (!walker->needs_route && !route_is_over(&walker->route) && route_is_leading_out(&walker->route));
}

void ng_walker_run_on_rails(ng_walker *walker, double seconds, bool stops_where_rails_end) {
    ng_vec3 before = walker_shown_position(walker);
    double stride = walker->speed * seconds / grid_lattice(walker->grid)->cell_size;
    for (;;) {
        if (walker_is_crossing(walker)) stride = cross(walker, stride);
        if (walker_is_crossing(walker) || walker->needs_route || route_is_over(&walker->route)) break;
        if (stops_where_rails_end && !ng_walker_is_on_rails(walker)) break;
        stride = walk(walker, stride);
        ng_walker_settle_on_ground(walker);
        if (!leap_ahead(walker)) break;
        ng_begin_crossing(walker, leap_ahead(walker));
    }
    if (seconds > 0) walker->velocity = vec3_scale(vec3_sub(walker_shown_position(walker), before), 1 / seconds);
}

/* After a leap it sets out from rest. */
static void run_briefly_on_rails(ng_walker *walker, double seconds) {
    ng_walker_run_on_rails(walker, seconds, true);
    if (!ng_walker_is_on_rails(walker)) walker->velocity = (ng_vec3){0, 0, 0};
}

/* A slide eases a body out of a wall that was put beside it, which must not make it faster than it means to go. */
static ng_vec3 slide_at_most(const ng_grid *grid, ng_vec3 from, vec2 move) {
    ng_vec3 end = ng_slide(grid, from, move);
    double length = vec2_distance((vec2){0, 0}, move);
    double slid = distance_from_above(from, end);
    if (slid > length + TOUCH / 16)
        end = point_towards(grid, from, vec2_mix(from_above(from), from_above(end), length / slid));
    return ng_exactly_on_ground(grid, end);
}

/* Sliding keeps more room than a route promises, so it can stall where the way to the next corner is clear. */
static bool is_stalled_on_clear_leg(const ng_walker *walker, vec2 move, ng_vec3 slid_to) {
    const walked_route *own = &walker->route;
    if (walker->needs_route || route_is_over(own)) return false;
    ng_vec3 corner = next_point(own);
    vec2 way = way_from_above(walker->position, corner);
    double length = vec2_distance((vec2){0, 0}, move);
    double gained = vec2_dot(way, from_above(vec3_sub(slid_to, walker->position)));
    return gained < 0.1 * length && vec2_dot(way, move) > 0.999 * length &&
           grid_line_is_clear(walker->grid, walker->position, corner, own->plan.diagonals);
}

static ng_vec3 place_after(const ng_walker *walker, vec2 move) {
    ng_vec3 from = walker->position;
    ng_vec3 slid_to = slide_at_most(walker->grid, from, move);
    if (!is_stalled_on_clear_leg(walker, move, slid_to)) return slid_to;
    ng_vec3 corner = next_point(&walker->route);
    double share = NG_MIN(vec2_distance((vec2){0, 0}, move) / distance_from_above(from, corner), 1);
    return ng_exactly_on_ground(walker->grid, vec3_mix(from, corner, share));
}

static void move_within_limits(ng_walker *walker, double seconds) {
    if (ng_walker_is_on_rails(walker)) {
        run_briefly_on_rails(walker, seconds);
        return;
    }
    vec2 velocity = ng_steer(walker, seconds);
    ng_vec3 position = walker->position;
    if (!vec2_equal(velocity, (vec2){0, 0}))
        position = place_after(walker, vec2_along((vec2){0, 0}, velocity, seconds));
    const walked_route *own = &walker->route;
    /* Rounding and the room that sliding keeps from walls must not hold it off its goal. */
    if (!walker->needs_route && !route_is_over(own) && distance_from_above(position, next_point(own)) <= TOUCH)
        position = next_point(own);
    ng_follow_loosely(walker, position, seconds, TOUCH);
}

void ng_walker_conclude(ng_walker *walker) {
    walked_route *own = &walker->route;
    bool may_arrive = walker->errand == ERRAND_UNDER_WAY && !walker->needs_route && !walker_is_crossing(walker);
    bool has_caught_up = may_arrive && walker->options.within > 0 && own->first_mended < own->plan.points.count &&
                         !route_is_leading_out(own) && ng_walker_is_within_range(walker);
    if (has_caught_up && !walker_has_limits(walker)) {
        route_cut_short(own);
        own->lags = false;
        route_begin_at(own, walker->position);
    }
    if (may_arrive && route_is_over(own) && own->plan.outcome == NG_FOUND && !own->lags) {
        walker->errand = ERRAND_DONE;
        walker->may_do_better = false;
    }
    walker->state = walker_state_of(walker);
}

static ng_status check_alone(const ng_walker *walker, ng_error *error) {
    return walker->roster ? NG_FAIL(error, NG_ERROR_STATE, "the walker is in a crowd, which alone may step it") : NG_OK;
}

static ng_status check_step(const ng_walker *walker, const ng_search *search, double seconds, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_REQUIRE(search, error);
    NG_TRY(check_alone(walker, error));
    NG_TRY(ng_check_range(seconds, 0, NG_MAX_LENGTH, "seconds", error));
    return ng_grid_check_ready(walker->grid, error);
}

/* Rails must begin where it stands, and be clear. */
static void leave_off_steering(ng_walker *walker) {
    walked_route *own = &walker->route;
    own->is_rough = false;
    if (walker->needs_route || route_is_over(own) || ng_walker_is_on_rails(walker)) return;
    walker->needs_route = !grid_line_is_clear(walker->grid, walker->position, next_point(own), own->plan.diagonals);
}

ng_status ng_walker_step(ng_walker *walker, ng_search *search, double seconds, ng_error *error) {
    NG_TRY(check_step(walker, search, seconds, error));
    bool has_limits = walker_has_limits(walker);
    if (walker->route.is_rough && !has_limits) leave_off_steering(walker);
    NG_TRY(prepare(walker, search, seconds, error));
    int pieces = has_limits ? (int)ng_clamp(ceil(seconds / LONGEST_PIECE - 1e-9), 1, MOST_PIECES) : 0;
    for (int n = 0; n < pieces; n++) move_within_limits(walker, seconds / pieces);
    if (!has_limits) ng_walker_run_on_rails(walker, seconds, false);
    ng_walker_conclude(walker);
    return NG_OK;
}

ng_status ng_walker_steer(ng_walker *walker, ng_search *search, double seconds, ng_vec3 *velocity, ng_error *error) {
    NG_TRY(check_step(walker, search, seconds, error));
    NG_REQUIRE(velocity, error);
    NG_TRY(prepare(walker, search, seconds, error));
    if (leap_ahead(walker) && !walker_is_crossing(walker)) ng_begin_crossing(walker, leap_ahead(walker));
    bool crosses = walker_is_crossing(walker);
    if (crosses) ng_walker_run_on_rails(walker, seconds, true);
    ng_vec3 wanted = crosses ? walker->velocity : at_height(ng_steer(walker, seconds), 0);
    if (crosses && !walker_is_crossing(walker)) walker->velocity = (ng_vec3){0, 0, 0};
    walker->steered_for = crosses ? 0 : seconds;
    *velocity = vec3_scale(wanted, grid_lattice(walker->grid)->cell_size);
    ng_walker_conclude(walker);
    return NG_OK;
}

ng_status ng_walker_report(ng_walker *walker, ng_vec3 position, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_TRY(check_alone(walker, error));
    NG_TRY(ng_check_point(position, NG_MAX_LENGTH, "position", error));
    NG_TRY(ng_grid_check_ready(walker->grid, error));
    if (walker_is_crossing(walker)) return NG_OK;
    const ng_grid *grid = walker->grid;
    ng_vec3 point = grid_point_of(grid, position);
    ng_put_on_ground(grid, &point);
    double furthest =
        2 * walker->speed * walker->steered_for * walker_cells_per_unit(walker) + grid->probe.body_radius + 1;
    if (distance_from_above(point, walker->position) > furthest) return ng_walker_set_position(walker, position, error);
    walker->moves_ridden = grid->world->ground_moves.count;
    ng_follow_loosely(walker, point, walker->steered_for, NG_MAX(grid->probe.body_radius / 4, 0.1));
    walker->steered_for = 0;
    ng_walker_conclude(walker);
    return NG_OK;
}

static ng_status check_on_link(const ng_walker *walker, ng_error *error) {
    NG_REQUIRE(walker, error);
    return walker_is_crossing(walker) ? NG_OK : NG_FAIL(error, NG_ERROR_STATE, "the walker is on no link");
}

ng_status ng_walker_hold_on_link(ng_walker *walker, int32_t holds, ng_error *error) {
    NG_TRY(check_on_link(walker, error));
    walker->crossing.state = holds ? NG_HELD_ON_LINK : NG_ON_LINK;
    return NG_OK;
}

ng_status ng_walker_finish_link(ng_walker *walker, ng_error *error) {
    NG_TRY(check_on_link(walker, error));
    NG_TRY(ng_grid_check_alive(walker->grid, error));
    if (walker->roster || !walker_can_land(walker)) {
        walker->crossing = (crossing){NG_ON_LINK, walker_shown_position(walker), walker->crossing.link, 0, 0};
        return NG_OK;
    }
    walker->crossing.state = NG_OFF_LINK;
    walker->velocity = (ng_vec3){0, 0, 0};
    ng_walker_conclude(walker);
    return NG_OK;
}
