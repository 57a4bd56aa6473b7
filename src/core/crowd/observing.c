#include "core/crowd/observing.h"

#include "core/crowd/course.h"
#include "core/crowd/crossings.h"
#include "core/crowd/passages.h"
#include "core/crowd/queues.h"
#include "core/crowd/stopping.h"
#include "core/crowd/traffic.h"
#include "core/queries/ends.h"
#include "core/queries/ground/heights.h"
#include "core/walk/follower.h"
#include "core/walk/goals.h"
#include "core/walk/motion.h"
#include "core/walk/placing.h"

/* The game's physics has moved the body, which is no reason to forget its route or its home. */
static void heed_report(const ng_crowd *crowd, member *own, ng_walker *walker) {
    vec2 velocity = vec2_sub(from_above(walker->position), from_above(own->place));
    velocity = vec2_scale(velocity, crowd->step_seconds > 0 ? 1 / crowd->step_seconds : 0);
    if (own->is_pinned)
        own->drift = (drift){velocity, crowd->clock + crowd->step_seconds * (1 - 1e-6)};
    else
        walker->velocity = vec3_along(walker->velocity, at_height(velocity, 0), 1);
    if (distance_from_above(own->home.place, walker->position) < body_radius_of(walker) * REPORTED_REACH)
        own->home.place = walker->position;
    own->place = walker->position;
    own->is_clear = false;
    walker->is_reported = false;
}

/* Returns whether it has another goal. */
static bool heed_game(member *own, const ng_walker *walker) {
    if (!vec3_equal(own->place, walker->position)) {
        own->home = (home){.place = walker->position};
        own->is_clear = false;
    }
    bool has_new_goal = !vec3_equal(own->goal, walker->goal);
    if (has_new_goal) own->home.retries = 0;
    if (has_new_goal || walker->needs_route) own->progress = fresh_progress();
    if (walker->goal_state == GOAL_NONE || (has_new_goal && walker->needs_route)) own->gathering = (gathering){0};
    if (has_new_goal && walker->needs_route) own->detour = (detour){.suspect = NOBODY};
    if (has_new_goal || walker->field || walker->goal_state == GOAL_NONE) own->formation.is_kept = false;
    own->goal = walker->goal;
    own->place = walker->position;
    return has_new_goal;
}

static bool stands_clear(const ng_grid *grid, ng_vec3 point) {
    ng_cell cell;
    return ng_lattice_cell_at(grid_lattice(grid), from_above(point), &cell) &&
           grid_line_is_clear(grid, point, point, NG_DIAGONALS_STRICT);
}

/* A solid that moves onto a body takes it along. One that is inside it, or has nowhere to go, is left to step out. */
static void give_way_to_walls(member *own, ng_walker *walker) {
    const ng_grid *grid = walker->grid;
    if (!own->is_clear || walker_is_crossing(walker) || ng_is_in_the_open(grid, walker->position)) return;
    ng_vec3 place = walker->position;
    for (int n = 0; !stands_clear(grid, place); n++) {
        walls around;
        ng_find_walls(&around, grid, place, 4 * WAY_OUT);
        vec2 move = ng_keep_off_walls(&around, (vec2){0, 0});
        own->is_clear = !vec2_is_zero(move) && n * WAY_OUT <= 2 * body_radius_of(walker);
        if (!own->is_clear) return;
        place = point_towards(grid, place, vec2_add(from_above(place), move));
    }
    walker->position = place;
    walker_begin_leg_here(walker);
}

static double pace_of(const member *own, const ng_walker *walker) {
    double pace = ng_walker_pace(walker);
    bool is_held_back = own->formation.is_kept && own->formation.speed < walker->speed;
    return is_held_back ? pace * own->formation.speed / walker->speed : pace;
}

static void head_for(member_snapshot *shown, vec2 place, vec2 aim) {
    vec2 offset = vec2_sub(aim, place);
    shown->distance = vec2_length(offset);
    if (shown->distance > 0) shown->heading = vec2_scale(offset, 1 / shown->distance);
}

/* It keeps its claim to a turn that it waits for, and holds none that it cannot use. */
static void take_blocked_snapshot(member *own, const ng_walker *walker, member_snapshot *shown) {
    head_for(shown, from_above(walker->position), from_above(next_point(&walker->route)));
    if (own->turn.is_granted) own->passage.count = 0;
    shown->is_blocked = true;
}

static void take_walking_snapshot(const ng_crowd *crowd, member *own, ng_walker *walker, member_snapshot *shown) {
    const walked_route *way = &walker->route;
    double radius = body_radius_of(walker);
    shown->glances = (own->is_in_counterflow || own->oncoming > 0 ? walker->until_glance : own->until_scan) <= 0;
    bool glances = walker->until_glance <= 0;
    vec2 aim;
    bool is_in_mouth = own->queueing.is_in_one && ng_aim_from_mouth_of_gate(crowd, own, walker, &aim);
    vec2 on_course = ng_keep_course(own, walker, is_in_mouth);
    if (!is_in_mouth) aim = own->queueing.spreads ? ng_aim_in_gate(crowd, own, walker, glances, on_course) : on_course;
    head_for(shown, from_above(walker->position), aim);
    if (!own->queueing.waits_for_turn)
        ng_scan_for_passage(own, walker, walker->slot, crowd->table.widest, crowd->clock);
    else
        own->passage.count = 0;
    if (walker->goal_state == GOAL_PURSUED) own->end = route_end(&way->plan);
    shown->insists = member_insists(own, walker);
    shown->seeks_room = shown->insists && own->gathering.has_company && is_on_last_leg(way);
    shown->has_given_up = has_given_up(own);
    shown->is_detoured = own->progress.held_for > LONGEST_DETOUR;
    shown->aims_at_stop = must_stop_at(way, way->next) && vec2_equal(aim, on_course);
    shown->corner_offset = own->corner_offset.side * NG_MAX(own->corner_offset.width, TOUCH);
    shown->has_turn = own->passage.count > 0 && own->turn.is_granted;
    shown->waits_for_turn = member_waits_for_turn(own) && crowd->clock > own->turn.asked_at;
    double waiting_distance = WAITING_DISTANCE * (radius + crowd->table.widest) / 2;
    bool must_halt =
        own->turn.has_halted || own->is_queued ||
        (own->queueing.waits_for_turn ? ng_is_near_gate(crowd, own, walker) : own->passage.distance < waiting_distance);
    own->turn.has_halted = shown->waits_for_turn && must_halt;
    shown->backs_out = own->detour.backs_out;
    shown->role =
        own->turn.has_halted || own->yields_to != NOBODY || (own->awaits_blockage && ng_halts_at_blockage(own, walker))
            ? ROLE_STANDING
            : ROLE_WALKING;
}

static double firmness_of(const member_snapshot *shown) {
    if (shown->role == ROLE_RETURNING || (shown->role == ROLE_WALKING && shown->has_given_up)) return FEEBLE_FIRMNESS;
    if (shown->role == ROLE_WALKING) return shown->has_turn ? TURN_FIRMNESS : 1;
    if (shown->yields_to != NOBODY) return YIELDING_FIRMNESS;
    return shown->holds_ground ? HOLDING_FIRMNESS : STANDING_FIRMNESS;
}

static role role_without_leg(const member *own, const ng_walker *walker) {
    if (walker_is_crossing(walker) || link_ahead(walker)) return ROLE_CROSSING;
    return own->home.is_returning ? ROLE_RETURNING : ROLE_STANDING;
}

static uint32_t flags_of(const member *own, const ng_walker *walker, const member_snapshot *shown) {
    bool may_plan_soon = walker->may_do_better || walker->is_blocked_ahead;
    bool is_busy = (shown->role == ROLE_CROSSING && !shown->is_blocked) || shown->role == ROLE_WALKING ||
                   shown->role == ROLE_RETURNING || shown->waits_for_turn || own->yields_to != NOBODY ||
                   walker->reason != NO_PLAN || member_is_in_doubt(own, walker) || may_plan_soon ||
                   !is_same_place(own->home.place, walker->position);
    bool is_on_detour = own->detour.closed_count > 0 || own->detour.suspect != NOBODY;
    bool stirs = !vec3_equal(walker->velocity, (ng_vec3){0, 0, 0});
    return DISC_PRESENT + DISC_WANTS_PLAN * (walker->reason != NO_PLAN) + DISC_HAS_PASSAGE * (own->passage.count > 0) +
           DISC_GATHERS * own->gathering.has_company + DISC_DETOURS * is_on_detour +
           DISC_IN_THRONG * own->is_in_throng + DISC_BUSY * is_busy + DISC_FIXED * (shown->role == ROLE_FIXED) +
           DISC_STIRS * stirs;
}

static void show_body(const member *own, const ng_walker *walker, const member_snapshot *shown, disc *body) {
    double height = grid_body_height(walker->grid);
    *body = (disc){.place = from_above(walker->position),
                   .radius = body_radius_of(walker),
                   .low = (float)walker->position.y,
                   .high = (float)(walker->position.y + height),
                   .pace = (float)ng_walker_pace(walker),
                   .number = walker->slot,
                   .flags = flags_of(own, walker, shown),
                   .team_bit = 1u << own->team,
                   .ignored_teams = own->ignored_teams};
    if (shown->role == ROLE_WALKING) disc_set_heading(body, shown->heading);
    if (shown->role == ROLE_FIXED) body->pace = (float)NG_MAX(body->pace, vec2_length(shown->velocity));
    if (walker_is_crossing(walker)) *body = ng_disc_on_link(*body, walker, walker_shown_position(walker));
}

static vec2 goal_to_show(const member *own, const ng_walker *walker) {
    if (walker->goal_state == GOAL_NONE) return from_above(own->home.place);
    return walker->field ? from_above(own->end) : lattice_to_cells(grid_lattice(walker->grid), walker->goal);
}

void ng_take_snapshot(ng_crowd *crowd, uint32_t number) {
    ng_walker *walker = walker_at(crowd, number);
    member *own = &crowd->members.items[number];
    const walked_route *way = &walker->route;
    member_snapshot *shown = &crowd->snapshots.items[number];
    *shown =
        (member_snapshot){.role = role_without_leg(own, walker),
                          .yields_to = own->yields_to,
                          .pace = pace_of(own, walker),
                          .weight = own->weight,
                          .nudge = own->cluster.nudge,
                          .pressure = own->gathering.pressure,
                          .is_loose = own->home.is_loose,
                          .holds_ground = own->holds_ground,
                          .stalled_for = walker->stalled_for,
                          .home = from_above(own->home.place),
                          .has_stopped = walker->needs_route ? walker->goal_state != GOAL_PURSUED : route_is_over(way)};
    bool has_leg = !walker->needs_route && !route_is_over(way) && shown->role != ROLE_CROSSING;
    if (!own->is_clear) own->is_clear = stands_clear(walker->grid, walker->position);
    bool steps_out = has_leg && route_is_leading_out(way) && !own->is_clear;
    if (shown->role != ROLE_CROSSING && (steps_out || own->is_pinned || shown->pace == 0))
        shown->role = ROLE_FIXED;
    else if (has_leg && own->progress.is_blocked)
        take_blocked_snapshot(own, walker, shown);
    else if (has_leg)
        take_walking_snapshot(crowd, own, walker, shown);
    if (shown->role == ROLE_FIXED || (!has_leg && shown->role != ROLE_CROSSING)) own->passage.count = 0;
    if (!has_leg) own->detour.backs_out = false;
    if (!has_leg || shown->role == ROLE_FIXED) own->queueing = (queueing){0};
    if (shown->role == ROLE_CROSSING) shown->is_blocked = own->progress.is_blocked;
    if (shown->role == ROLE_RETURNING) head_for(shown, from_above(walker->position), shown->home);
    shown->goal = goal_to_show(own, walker);
    shown->velocity = vec2_scale(shown->heading, NG_MAX(vec2_dot(shown->heading, from_above(walker->velocity)), 0));
    if (shown->role == ROLE_FIXED && crowd->clock < own->drift.until) shown->velocity = own->drift.velocity;
    shown->firmness = own->weight * firmness_of(shown);
    show_body(own, walker, shown, &crowd->discs.items[number]);
}

/* On cells the two calls that this spares are quick anyway. */
static bool may_stand_in_edit(const ng_walker *walker) {
    if (!walker->grid->sparse) return true;
    change_iterator news = ng_changes_since(&walker->grid->changes, walker->noticed);
    for (const change *next; (next = ng_next_change(&news));) {
        if (bounds_overlap(next->cells, bounds_around_point(walker->position))) return true;
    }
    return false;
}

void ng_observe(ng_crowd *crowd, uint32_t number) {
    ng_walker *walker = walker_at(crowd, number);
    crowd->slots.occupants.items[number].is_touched = false;
    if (!walker) {
        crowd->discs.items[number] = (disc){.number = number};
        crowd->snapshots.items[number] = (member_snapshot){.role = ROLE_FIXED, .yields_to = NOBODY};
        return;
    }
    member *own = &crowd->members.items[number];
    ng_walker_heed_field(walker);
    bool has_missed_edits = walker_has_missed_edits(walker);
    if (has_missed_edits) ng_walker_follow_ground(walker);
    if (walker->is_reported) heed_report(crowd, own, walker);
    bool has_new_goal = heed_game(own, walker);
    if (has_missed_edits) ng_heed_openings(own, walker);
    if (has_missed_edits && may_stand_in_edit(walker)) {
        ng_walker_settle_on_ground(walker);
        give_way_to_walls(own, walker);
    }
    if (has_missed_edits || own->awaits_blockage) ng_await_blockage(crowd, own, walker);
    bool has_memory = ng_walker_review(walker, walker->speed * walker_cells_per_unit(walker) * crowd->seconds);
    ng_take_snapshot(crowd, number);
    if (has_new_goal) crowd->discs.items[number].flags |= DISC_STIRS;
    if (!has_memory) crowd->discs.items[number].flags |= DISC_OUT_OF_MEMORY;
}
