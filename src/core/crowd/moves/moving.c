#include "core/crowd/moves/moving.h"

#include "core/crowd/coasting.h"
#include "core/crowd/moves/contacts.h"
#include "core/crowd/moves/settling.h"
#include "core/queries/ground/heights.h"
#include "core/walk/step.h"

/*
 * As shares of the longest move, the least that are made. One who stands ignores a slight push, so that all come to a
 * full stop. So that nobody rocks, it takes more to reverse one who stands, or to push back one who walks.
 */
#define LEAST_PUSH 0.04
#define LEAST_REVERSAL 0.35
#define LEAST_PUSH_BACK 0.1

/* Seconds without headway that are no stall yet. */
#define LONGEST_PAUSE 2.0

static void displace(ng_walker *walker, vec2 move, double seconds) {
    const ng_grid *grid = walker->grid;
    ng_vec3 before = walker->position;
    if (!vec2_is_zero(move)) {
        walker->position = point_towards(grid, before, vec2_add(from_above(before), move));
        walker->position = ng_quickly_on_ground(grid, walker->position);
    }
    walker->velocity = vec3_scale(vec3_sub(walker->position, before), 1 / seconds);
    if (walker->route.plan.points.count > 0) route_begin_at(&walker->route, walker->position);
}

/*
 * In radii. Those who queue for a link press from all sides, and can lock into a ring of six round its start. One who
 * is wedged in the way of those on it had better go first.
 */
static double reach_for_link(const member *own, const intent *meant) {
    if (meant->blocks_link && own->stalled_for > LONGEST_PAUSE) return 4;
    return NG_MIN(0.5 + 0.5 * NG_MAX(NG_MAX(own->stalled_for, own->progress.held_for) - 1, 0), 2.1);
}

static void reach_stop(member *own, ng_walker *walker, const intent *meant, double radius) {
    walked_route *way = &walker->route;
    ng_vec3 stop = next_point(way);
    bool is_end = is_on_last_leg(way);
    double distance = distance_from_above(walker->position, stop);
    /* Sliding keeps a hair more room from a wall than a goal may have. */
    double tolerance = own->stalled_for < 2 ? TOUCH : radius / 2;
    if (!is_end) tolerance = radius * reach_for_link(own, meant);
    bool is_there = distance <= tolerance && is_on_same_floor(walker->grid, walker->position, stop);
    if (!is_there || member_waits_for_turn(own)) return;
    if (distance > radius / 2 && !grid_line_is_clear(walker->grid, walker->position, stop, NG_DIAGONALS_STRICT)) return;
    if (is_end && distance <= TOUCH) walker->position = stop;
    if (is_end)
        ng_settle(own, walker, false);
    else
        way->next++;
}

static void note_headway(member *own, const ng_walker *walker, const stance *shown, double radius, double seconds) {
    vec2 place = from_above(walker->position);
    if (shown->role == ROLE_CROSSING && walker_is_crossing(walker)) return;
    bool tries = shown->role == ROLE_WALKING || shown->role == ROLE_RETURNING;
    /* One who is slow by nature is not stalled. */
    double enough = NG_MIN(radius, shown->pace / 3);
    own->stalled_for += seconds;
    if (tries && vec2_distance_squared(place, own->anchor) < enough * enough) return;
    own->anchor = place;
    own->stalled_for = 0;
}

static bool holds_another_up(const ng_crowd *crowd, const member *own) {
    return own->yields_to != NOBODY && crowd->stances.items[own->yields_to].stalled_for > LONGEST_PAUSE / 2;
}

static bool is_too_slight(const ng_crowd *crowd, uint32_t number, vec2 move) {
    const member *own = &crowd->members.items[number];
    const stance *shown = &crowd->stances.items[number];
    const intent *meant = &crowd->intents.items[number];
    double least = 0;
    if (shown->role == ROLE_STANDING)
        least = vec2_dot(move, own->last_move) < 0 && !holds_another_up(crowd, own) ? LEAST_REVERSAL : LEAST_PUSH;
    else if (meant->neighbour_count > 0 && vec2_dot(move, shown->heading) < 0)
        least = LEAST_PUSH_BACK;
    return vec2_dot(move, move) <= least * least * meant->longest * meant->longest;
}

/* One who looks for room in its range takes the first that it comes to. */
static bool has_come_in_range(const stance *shown, const member *own, const ng_walker *walker) {
    return shown->role == ROLE_WALKING && shown->insists && !vec2_is_zero(own->gathering.offset) &&
           ng_walker_has_range(walker) && ng_walker_is_within_range(walker);
}

static void move_freely(ng_crowd *crowd, uint32_t number, ng_walker *walker) {
    member *own = &crowd->members.items[number];
    const stance *shown = &crowd->stances.items[number];
    const intent *meant = &crowd->intents.items[number];
    double radius = crowd->discs.items[number].radius;
    vec2 move = ng_safe_move(crowd, number);
    if (is_too_slight(crowd, number, move))
        move = (vec2){0, 0};
    else
        own->last_move = move;
    displace(walker, move, crowd->seconds);
    if (shown->has_stopped)
        ng_mind_home(crowd, own, walker, !vec2_is_zero(move) || meant->is_among_walkers);
    else
        own->home = (home){.place = walker->position, .retries = own->home.retries};
    bool is_in_place =
        shown->role == ROLE_WALKING && !vec2_is_zero(own->gathering.offset) && shown->distance < radius / 2;
    if (meant->settles || is_in_place || has_come_in_range(shown, own, walker))
        ng_settle(own, walker, true);
    else if (shown->role == ROLE_WALKING && shown->aims_at_stop)
        reach_stop(own, walker, meant, radius);
}

static void move_on_rails(member *own, ng_walker *walker, double seconds) {
    bool steps_out = !own->is_clear && !walker->needs_route && !route_is_over(&walker->route) &&
                     route_is_leading_out(&walker->route);
    if (steps_out)
        ng_walker_run_on_rails(walker, seconds, true);
    else
        walker->velocity = (ng_vec3){0, 0, 0};
}

/* If nobody is, the next beat is the same as this one. */
static bool is_busy(const member *own, const ng_walker *walker, const stance *shown) {
    return !vec3_equal(walker->velocity, (ng_vec3){0, 0, 0}) || !is_same_place(own->home.place, walker->position) ||
           own->yields_to != NOBODY || !vec2_equal(own->knot.nudge, shown->nudge) ||
           !vec2_equal(own->gathering.pressure, shown->pressure) || own->progress.is_blocked != shown->is_blocked ||
           walker->state == NG_WALKER_PLANNING || walker->state == NG_WALKER_MOVING || member_is_in_doubt(own, walker);
}

void ng_make_move(ng_crowd *crowd, uint32_t number) {
    ng_walker *walker = walker_at(crowd, number);
    if (!walker) return;
    member *own = &crowd->members.items[number];
    const stance *shown = &crowd->stances.items[number];
    double seconds = crowd->seconds;
    if (shown->role == ROLE_FIXED) move_on_rails(own, walker, seconds);
    if (role_is_immovable(shown->role)) {
        own->home = (home){.place = walker->position, .retries = own->home.retries};
        own->yields_to = NOBODY;
        own->gathering.pressure = (vec2){0, 0};
        if (shown->role == ROLE_FIXED) own->progress.is_blocked = false;
    } else {
        move_freely(crowd, number, walker);
    }
    note_headway(own, walker, shown, crowd->discs.items[number].radius, seconds);
    if (!walker_is_crossing(walker) && leap_ahead(walker)) {
        ng_begin_crossing(walker, leap_ahead(walker));
        own->stalled_for = 0;
        own->progress = fresh_progress();
    }
    own->place = walker->position;
    own->coasted = 0;
    member_pass_time(own, walker, seconds);
    ng_walker_conclude(walker);
    walker->state = ng_member_state(own, walker);
    if (is_busy(own, walker, shown) || crowd->intents.items[number].gathers_speed)
        crowd->discs.items[number].flags |= DISC_BUSY;
    ng_try_coasting(crowd, number);
}
