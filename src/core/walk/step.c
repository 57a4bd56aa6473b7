#include "core/queries/clearance.h"
#include "core/queries/contact/slide.h"
#include "core/queries/depenetration.h"
#include "core/queries/ground/heights.h"
#include "core/walk/follower.h"
#include "core/walk/goals.h"
#include "core/walk/motion.h"
#include "core/walk/placing.h"
#include "core/walk/replanning.h"
#include "core/walk/walker.h"

/* Takes note of orders and edits, and plans if it must. */
static ng_status prepare(ng_walker *walker, ng_search *search, double seconds, ng_error *error) {
    ng_walker_heed_field(walker);
    bool may_change_height = walker_has_missed_edits(walker);
    if (may_change_height) ng_walker_follow_ground(walker);
    if (!ng_walker_review(walker, walker->speed * seconds / grid_lattice(walker->grid)->cell_size))
        return NG_OUT_OF_MEMORY(error);
    if (walker->reason != NO_PLAN) {
        NG_TRY(ng_walker_plan(walker, search, error));
        ng_walker_weigh_candidate(walker);
    }
    walker_pass_time(walker, seconds);
    if (may_change_height) ng_walker_settle_on_ground(walker);
    return NG_OK;
}

/* What a member of a crowd would want with nobody to avoid. */
static vec2 steer(ng_walker *walker, double seconds) {
    if (!walker_has_leg(walker)) return ng_limit_velocity(walker, (vec2){0, 0}, 0, seconds);
    ng_follow_route(walker, (corner_offset){.width = 0}, (gate_list){0}, true);
    const walked_route *way = &walker->route;
    double distance = distance_from_above(walker->position, next_point(way));
    double pace = pace_towards(walker, ng_walker_pace(walker), distance, must_stop_at(way, way->next), seconds);
    return ng_limit_velocity(walker, vec2_scale(way_from_above(walker->position, next_point(way)), pace), distance,
                             seconds);
}

static void note_move(ng_walker *walker, double tolerance, double seconds) {
    walker->route.is_rough = true;
    bool has_leg = walker_has_leg(walker);
    if (has_leg && must_stop_at(&walker->route, walker->route.next)) ng_reach_stop(walker, tolerance);
    ng_note_headway(walker, has_leg, ng_walker_pace(walker), seconds);
}

static void take_substep(ng_walker *walker, double seconds) {
    if (ng_walker_is_on_rails(walker)) {
        ng_walker_run_on_rails(walker, seconds, true);
        /* After a link it sets out from rest. */
        if (!ng_walker_is_on_rails(walker)) walker->velocity = (ng_vec3){0, 0, 0};
        return;
    }
    vec2 move = vec2_scale(steer(walker, seconds), seconds);
    double length = vec2_length(move);
    walls around;
    /* A wall that was put beside it eases it out, which must not make it faster than it means to go. */
    if (length > 0 && ng_confine_move(walker, walker_has_leg(walker), length, &move, &around))
        move = vec2_at_most(move, length);
    ng_move_by(walker, move, seconds);
    note_move(walker, ng_stop_tolerance(walker), seconds);
}

static void move_within_limits(ng_walker *walker, double seconds) {
    double radii_a_second = walker->speed * walker_cells_per_unit(walker) / body_radius_of(walker);
    for (int left = MOST_SUBSTEPS; seconds > 0; left--) {
        double substep = ng_substep_length(seconds, radii_a_second, left);
        NG_ASSERT(left > 0 && substep > 0 && substep <= seconds);
        take_substep(walker, substep);
        seconds -= substep;
    }
}

static void conclude(ng_walker *walker) {
    ng_walker_conclude(walker);
    ng_enter_state(walker, walker_state_of(walker));
}

static ng_status check_alone(const ng_walker *walker, ng_error *error) {
    return walker->slots ? NG_FAIL(error, NG_ERROR_STATE, "the walker is in a crowd, which alone may step it") : NG_OK;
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
    walker->needs_route =
        !line_is_open(walker->grid, own->plan.avoid, walker->position, next_point(own), own->plan.diagonals);
}

ng_status ng_walker_step(ng_walker *walker, ng_search *search, double seconds, ng_error *error) {
    NG_TRY(check_step(walker, search, seconds, error));
    bool has_limits = walker_has_limits(walker);
    if (walker->route.is_rough && !has_limits) leave_off_steering(walker);
    NG_TRY(prepare(walker, search, seconds, error));
    if (has_limits)
        move_within_limits(walker, seconds);
    else
        ng_walker_run_on_rails(walker, seconds, false);
    conclude(walker);
    walker->steps++;
    return NG_OK;
}

ng_status ng_walker_steer(ng_walker *walker, ng_search *search, double seconds, ng_vec3 *velocity, ng_error *error) {
    NG_TRY(check_step(walker, search, seconds, error));
    NG_REQUIRE(velocity, error);
    NG_TRY(prepare(walker, search, seconds, error));
    if (link_ahead(walker) && !walker_is_crossing(walker)) ng_begin_crossing(walker, link_ahead(walker));
    bool crosses = walker_is_crossing(walker);
    if (crosses) ng_walker_run_on_rails(walker, seconds, true);
    ng_vec3 wanted = crosses || seconds == 0 ? walker->velocity : at_height(steer(walker, seconds), 0);
    if (crosses && !walker_is_crossing(walker)) walker->velocity = (ng_vec3){0, 0, 0};
    walker->steered_for = crosses ? 0 : seconds;
    *velocity = vec3_scale(wanted, grid_lattice(walker->grid)->cell_size);
    conclude(walker);
    walker->steps++;
    return NG_OK;
}

static void report_to_crowd(ng_walker *walker, ng_vec3 point) {
    /* A position that was read and is given back has been through some rounding, perhaps to a float. */
    if (distance_from_above(point, walker->position) <= TOUCH) return;
    ng_move_to(walker, point, 0);
    walker->is_reported = true;
    walker->slots->is_disturbed = true;
    walker_tell_crowd(walker);
}

ng_status ng_walker_report(ng_walker *walker, ng_vec3 position, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_TRY(ng_check_point(position, NG_MAX_LENGTH, "position", error));
    NG_TRY(ng_grid_check_ready(walker->grid, error));
    if (walker_is_crossing(walker)) return NG_OK;
    const ng_grid *grid = walker->grid;
    ng_vec3 point = grid_point_of(grid, position);
    ng_put_on_ground(grid, &point);
    double seconds = walker->slots ? LONGEST_REPORTED_STEP : walker->steered_for;
    double furthest = 2 * walker->speed * seconds * walker_cells_per_unit(walker) + grid->probe.body_radius + 1;
    if (distance_from_above(point, walker->position) > furthest) return ng_walker_set_position(walker, position, error);
    walker->moves_ridden = grid->world->ground_moves.count;
    if (walker->slots) {
        report_to_crowd(walker, point);
        return NG_OK;
    }
    ng_move_to(walker, point, walker->steered_for);
    note_move(walker, NG_MAX(grid->probe.body_radius / 4, 0.1), walker->steered_for);
    walker->steered_for = 0;
    conclude(walker);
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
    if (walker->slots || !walker_can_land(walker)) {
        walker->crossing = (crossing){NG_ON_LINK, walker_shown_position(walker), walker->crossing.link, 0, 0};
        return NG_OK;
    }
    ng_leave_link(walker);
    walker->velocity = (ng_vec3){0, 0, 0};
    conclude(walker);
    return NG_OK;
}
