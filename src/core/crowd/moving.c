#include "core/crowd/moving.h"

#include "core/crowd/contacts.h"
#include "core/crowd/stopping.h"
#include "core/queries/contact/room.h"
#include "core/queries/ground/heights.h"
#include "core/walk/follower.h"
#include "core/walk/motion.h"
#include "core/walk/walker.h"

static bool is_walking_freely(const ng_crowd *crowd, uint32_t number, const ng_walker *walker) {
    const member *own = &crowd->members.items[number];
    const intent *meant = &crowd->intents.items[number];
    const ng_grid *grid = walker->grid;
    bool has_even_pace =
        !walker_has_limits(walker) && !((walker->flags & NG_WALKER_SLOWED_BY_COST) && map_has_costs(&grid->map));
    return crowd->snapshots.items[number].role == ROLE_WALKING && meant->neighbour_count == 0 && !own->cluster.is_in &&
           !(crowd->discs.items[number].flags & DISC_IN_THRONG) && rules_of(grid)->is_flat && has_even_pace &&
           own->passage.count == 0 && !own->queueing.waits_for_turn && walker->reason == NO_PLAN &&
           own->detour_side == 0 && own->headway == 0 && !crowd->has_traffic && !own->detour.backs_out &&
           own->detour.suspect == NOBODY && walker->stalled_for < 1 && !own->progress.is_blocked &&
           own->progress.held_for == 0 && own->home.retries == 0 && walker->state == NG_WALKER_MOVING &&
           !walker_is_crossing(walker);
}

/* After the move of one who has not been coasting. */
static void try_coasting(ng_crowd *crowd, uint32_t number) {
    ng_walker *walker = walker_at(crowd, number);
    if (!is_walking_freely(crowd, number, walker)) return;
    disc *body = &crowd->discs.items[number];
    const member_snapshot *shown = &crowd->snapshots.items[number];
    double gap = crowd->intents.items[number].nearest_gap;
    double until_touch = gap / (body->pace + MOST_SPEEDUP * crowd->fastest);
    double until_aim = (shown->distance - 4 * body->radius) / body->pace;
    double longest =
        ng_clamp(gap / (LONELY_GAP * body->radius) * LONGEST_LONELY_COAST, LONGEST_COAST, LONGEST_LONELY_COAST);
    double seconds = NG_MIN(NG_MIN(until_touch, until_aim) - 1.01 * crowd->seconds, longest);
    if (seconds < crowd->seconds) return;
    vec2 place = from_above(walker->position);
    if (!ng_is_plainly_open(walker->grid, place, vec2_along(place, from_above(walker->velocity), seconds), 0)) return;
    double now = crowd->clock + crowd->seconds;
    body->place = place;
    crowd->coasts.items[number] = (coast){.is_on = true,
                                          .minds_field = walker->field != NULL,
                                          .began = now,
                                          .ends = now + seconds,
                                          .velocity = from_above(walker->velocity)};
}

void ng_stop_coasting(ng_crowd *crowd, uint32_t number) {
    coast *ended = &crowd->coasts.items[number];
    ng_walker *walker = walker_at(crowd, number);
    ended->is_on = false;
    if (!walker) return;
    member *own = &crowd->members.items[number];
    own->place = at_height(crowd->discs.items[number].place, 0);
    own->coasted = crowd->clock - ended->began;
    walker->stalled_for += own->coasted;
    member_pass_time(own, walker, own->coasted);
    if (!walker->needs_route) route_begin_at(&walker->route, walker->position);
}

bool ng_coast_is_in_danger(const ng_crowd *crowd, uint32_t number, double reach) {
    const disc *body = &crowd->discs.items[number];
    disc_iterator near = discs_near(&crowd->table, body->place, body->radius + crowd->table.widest + reach);
    for (const disc *other; (other = next_disc(&near));) {
        double least = body->radius + other->radius + reach;
        if (other->number != number && vec2_distance_squared(body->place, other->place) <= least * least) return true;
    }
    return false;
}

/*
 * In radii. Those who queue for a link press from all sides, and can lock into a ring of six round its start. One who
 * is wedged in the way of those on it had better go first.
 */
static double reach_for_link(const member *own, const ng_walker *walker, const intent *meant) {
    if (meant->blocks_link && walker->stalled_for > LONGEST_PAUSE) return WEDGED_LINK_REACH;
    return NG_MIN(LINK_REACH + LINK_REACH * NG_MAX(NG_MAX(walker->stalled_for, own->progress.held_for) - 1, 0),
                  LONGEST_LINK_REACH);
}

static void reach_stop(member *own, ng_walker *walker, const intent *meant) {
    bool is_end = is_on_last_leg(&walker->route);
    double tolerance = is_end ? ng_stop_tolerance(walker) : body_radius_of(walker) * reach_for_link(own, walker, meant);
    if (!member_waits_for_turn(own) && ng_reach_stop(walker, tolerance) && is_end) ng_settle(own, walker, false);
}

static bool holds_another_up(const ng_crowd *crowd, const member *own) {
    return own->yields_to != NOBODY && crowd->snapshots.items[own->yields_to].stalled_for > LONGEST_PAUSE / 2;
}

/* Pushed back or aside, against its last move. One who is stuck may need just that. */
static bool is_rocked(const member *own, const member_snapshot *shown, vec2 move) {
    return own->is_in_counterflow && vec2_dot(move, own->last_move) < 0 && shown->stalled_for < LONGEST_PAUSE &&
           vec2_dot(move, shown->heading) < AHEAD * vec2_length(move);
}

static double least_move_of_stander(const ng_crowd *crowd, const member *own, vec2 move) {
    if (vec2_dot(move, own->last_move) >= 0 || holds_another_up(crowd, own)) return LEAST_PUSH;
    return own->home.is_loose ? LEAST_LOOSE_REVERSAL : LEAST_REVERSAL;
}

static bool is_too_slight(const ng_crowd *crowd, uint32_t number, vec2 move) {
    const member *own = &crowd->members.items[number];
    const member_snapshot *shown = &crowd->snapshots.items[number];
    const intent *meant = &crowd->intents.items[number];
    double least = 0;
    if (shown->role == ROLE_STANDING)
        least = least_move_of_stander(crowd, own, move);
    else if (meant->neighbour_count > 0 && is_rocked(own, shown, move))
        least = LEAST_ROCKING;
    else if (meant->neighbour_count > 0 && vec2_dot(move, shown->heading) < 0)
        least = LEAST_PUSH_BACK;
    return vec2_dot(move, move) <= least * least * meant->longest * meant->longest;
}

/* One who looks for room in its range takes the first that it comes to. */
static bool has_come_in_range(const member_snapshot *shown, const member *own, const ng_walker *walker) {
    return shown->role == ROLE_WALKING && shown->insists && !vec2_is_zero(own->gathering.offset) &&
           ng_walker_has_range(walker) && ng_walker_is_within_range(walker);
}

static void move_freely(ng_crowd *crowd, uint32_t number, ng_walker *walker) {
    member *own = &crowd->members.items[number];
    const member_snapshot *shown = &crowd->snapshots.items[number];
    const intent *meant = &crowd->intents.items[number];
    double radius = crowd->discs.items[number].radius;
    vec2 move = ng_safe_move(crowd, number);
    if (is_too_slight(crowd, number, move))
        move = (vec2){0, 0};
    else
        own->last_move = move;
    ng_move_by(walker, move, crowd->seconds);
    if (shown->has_stopped)
        ng_mind_home(crowd, own, walker, !vec2_is_zero(move) || meant->is_among_walkers);
    else
        own->home = (home){.place = walker->position, .retries = own->home.retries};
    bool is_in_place =
        shown->role == ROLE_WALKING && !vec2_is_zero(own->gathering.offset) && shown->distance < radius / 2;
    if (meant->settles || is_in_place || has_come_in_range(shown, own, walker))
        ng_settle(own, walker, true);
    else if (shown->role == ROLE_WALKING && shown->aims_at_stop)
        reach_stop(own, walker, meant);
}

static void move_on_rails(const member *own, ng_walker *walker, const member_snapshot *shown, double seconds) {
    bool steps_out = !own->is_clear && !walker->needs_route && !route_is_over(&walker->route) &&
                     route_is_leading_out(&walker->route);
    if (steps_out)
        ng_walker_run_on_rails(walker, seconds, true);
    else
        walker->velocity = at_height(shown->velocity, 0);
}

/* If nobody is, the next substep is the same as this one. */
static bool is_busy(const member *own, const ng_walker *walker, const member_snapshot *shown) {
    return !vec3_equal(walker->velocity, (ng_vec3){0, 0, 0}) || !is_same_place(own->home.place, walker->position) ||
           own->yields_to != NOBODY || !vec2_equal(own->cluster.nudge, shown->nudge) ||
           !vec2_equal(own->gathering.pressure, shown->pressure) || own->progress.is_blocked != shown->is_blocked ||
           walker->state == NG_WALKER_PLANNING || walker->state == NG_WALKER_MOVING || member_is_in_doubt(own, walker);
}

void ng_make_move(ng_crowd *crowd, uint32_t number) {
    ng_walker *walker = walker_at(crowd, number);
    if (!walker) return;
    member *own = &crowd->members.items[number];
    const member_snapshot *shown = &crowd->snapshots.items[number];
    double seconds = crowd->seconds;
    if (shown->role == ROLE_FIXED) move_on_rails(own, walker, shown, seconds);
    if (role_is_immovable(shown->role)) {
        own->home = (home){.place = walker->position, .retries = own->home.retries};
        own->yields_to = NOBODY;
        own->gathering.pressure = (vec2){0, 0};
        if (shown->role == ROLE_FIXED) own->progress.is_blocked = false;
    } else {
        move_freely(crowd, number, walker);
    }
    if (shown->role != ROLE_CROSSING || !walker_is_crossing(walker))
        ng_note_headway(walker, shown->role == ROLE_WALKING || shown->role == ROLE_RETURNING, shown->pace, seconds);
    if (!walker_is_crossing(walker) && link_ahead(walker)) {
        ng_begin_crossing(walker, link_ahead(walker));
        walker->stalled_for = 0;
        own->progress = fresh_progress();
    }
    NG_ASSERT(isfinite(walker->position.x + walker->position.y + walker->position.z));
    own->place = walker->position;
    own->coasted = 0;
    member_pass_time(own, walker, seconds);
    ng_walker_conclude(walker);
    ng_enter_state(walker, ng_member_state(own, walker));
    if (is_busy(own, walker, shown) || crowd->intents.items[number].gathers_speed)
        crowd->discs.items[number].flags |= DISC_BUSY;
    try_coasting(crowd, number);
}
