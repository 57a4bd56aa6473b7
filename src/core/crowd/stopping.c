#include "core/crowd/stopping.h"

#include "core/walk/goals.h"

/* Whether another is before it in a gathering that it has reached, or cannot get further into. */
static bool is_behind_in_gathering(const onlooker *viewer, const encounter *met) {
    const member *own = viewer->own;
    if (!met->shown->has_stopped || !have_same_goal(met->shown, viewer->shown, met->both_radii)) return false;
    bool is_within = vec2_distance(viewer->body->place, from_above(own->end)) < own->gathering.radius;
    return vec2_dot(met->normal, viewer->shown->heading) > 0 &&
           viewer->walker->stalled_for > (is_within ? LONGEST_STALL_WITHIN : LONGEST_STALL_AT_GOAL);
}

bool ng_settles_beside(const onlooker *viewer, const encounter *met) {
    const ng_walker *walker = viewer->walker;
    const member_snapshot *other = met->shown;
    if (!(other->has_stopped || other->role == ROLE_FIXED) || !is_touching(met)) return false;
    if (viewer->shown->insists) return ng_walker_has_range(walker) && ng_walker_is_within_range(walker);
    if (viewer->own->gathering.has_entrance && viewer->own->queueing.is_in_one) return false;
    vec2 end = from_above(viewer->own->end);
    bool is_on_goal = vec2_is_zero(viewer->own->gathering.offset) &&
                      vec2_distance(met->body->place, end) < SAME_SPOT * met->both_radii &&
                      vec2_distance(other->home, end) < SAME_SPOT * met->both_radii;
    if (!is_on_goal && !is_behind_in_gathering(viewer, met)) return false;
    /* Not through a wall or a floor. */
    return ng_route_ends_within(&walker->route, 1.5 * vec2_distance(viewer->body->place, end)) &&
           is_on_same_floor(walker->grid, walker->position, viewer->own->end);
}

void ng_heed_pressure(vec2 *strongest, const encounter *met) {
    vec2 pressure = vec2_scale(met->shown->pressure, PRESSURE_PASSED_ON);
    if (vec2_is_zero(pressure) || met->distance > PRESSING * met->both_radii) return;
    double strength = vec2_length(pressure);
    bool is_pressed = -vec2_dot(pressure, met->normal) > AHEAD * strength;
    if (is_pressed && strength > vec2_length(*strongest))
        *strongest = vec2_scale(vec2_unit(vec2_along(pressure, met->normal, -strength)), strength);
}

/* It is not pressed to where it would no longer have arrived. */
static bool can_be_pressed(vec2 pressure, const onlooker *viewer) {
    const ng_walker *walker = viewer->walker;
    vec2 outwards = vec2_sub(viewer->body->place, viewer->shown->goal);
    if (vec2_dot(pressure, outwards) < 0) return true;
    if (!ng_walker_has_range(walker)) return viewer->own->gathering.may_spread || viewer->own->gathering.has_entrance;
    return vec2_length(outwards) + viewer->body->radius < walker->options.within * walker_cells_per_unit(walker);
}

/* Towards the nearest room, though it cannot see that, as from a doorway. */
static vec2 way_to_press(const onlooker *viewer) {
    const member_snapshot *shown = viewer->shown;
    vec2 wanted = viewer->own->gathering.wanted;
    if (!shown->seeks_room || vec2_is_zero(wanted) || ng_walker_has_range(viewer->walker)) return shown->heading;
    return vec2_unit(vec2_add(shown->heading, vec2_unit(vec2_sub(vec2_add(shown->goal, wanted), viewer->body->place))));
}

vec2 ng_give_way_to_pressure(vec2 pressure, const onlooker *viewer) {
    const member_snapshot *shown = viewer->shown;
    member *own = viewer->own;
    double pace = PRESSING_PACE * shown->pace;
    bool is_wedged = viewer->walker->stalled_for > LONGEST_STALL_WITHIN && !ng_walker_has_range(viewer->walker);
    bool presses = shown->role == ROLE_WALKING && !shown->has_given_up && (!is_heading_for_room(viewer) || is_wedged) &&
                   (shown->insists || viewer->walker->stalled_for > LONGEST_STALL_AT_GOAL) &&
                   own->progress.held_for < LONGEST_PRESSING;
    if (!vec2_is_zero(own->gathering.way_from_entrance)) pressure = vec2_scale(own->gathering.way_from_entrance, pace);
    bool gives_way = shown->has_stopped && own->home.is_loose && vec2_length(pressure) > pace / 10 &&
                     can_be_pressed(pressure, viewer);
    own->gathering.pressure =
        gives_way ? vec2_at_most(pressure, pace) : vec2_scale(way_to_press(viewer), presses * pace);
    return gives_way ? own->gathering.pressure : (vec2){0, 0};
}

bool ng_add_edge_of_range(const onlooker *viewer, walls *around) {
    const ng_walker *walker = viewer->walker;
    vec2 inwards = vec2_sub(viewer->shown->goal, viewer->body->place);
    double range = walker->options.within * walker_cells_per_unit(walker);
    double room = range + TOUCH - vec2_length(inwards);
    if (walker->goal_state != GOAL_REACHED || walker->field || range == 0 || room < 0 || room > 2 * around->reach)
        return false;
    /* Two chords, as a move along the tangent would leave the circle. */
    for (int side = -1; side <= 1; side += 2)
        ng_add_wall(around, (wall){vec2_unit(vec2_along(inwards, left_of(inwards), side / 4.0)), room / 2});
    return true;
}

uint32_t ng_member_state(const member *own, const ng_walker *walker) {
    uint32_t state = walker_state_of(walker);
    if (state == NG_WALKER_MOVING && own->progress.is_blocked) return NG_WALKER_BLOCKED;
    if (state != NG_WALKER_ARRIVED) return state;
    if (own->cluster.is_in && !vec3_equal(walker->velocity, (ng_vec3){0, 0, 0})) return NG_WALKER_MOVING;
    if (ng_walker_has_range(walker)) return ng_walker_is_within_range(walker) ? state : NG_WALKER_MOVING;
    if (distance_from_above(walker->position, own->home.place) > STEP_ASIDE * body_radius_of(walker))
        return NG_WALKER_MOVING;
    return own->arrival.is_there ? state : NG_WALKER_WAITING;
}

void ng_settle(member *own, ng_walker *walker, bool is_loose) {
    walked_route *way = &walker->route;
    way->plan.points.items[0] = walker->position;
    way->next = 1;
    route_cut_short(way);
    way->first_mended = 1;
    way->way_out_end = 0;
    way->bounds = bounds_around_point(walker->position);
    if (!way->lags) walker->planned_goal = walker->goal;
    own->swerve = (vec2){0, 0};
    own->yields_to = NOBODY;
    own->progress = fresh_progress();
    own->arrival = (arrival){.is_there = member_is_at_end(own, walker)};
    own->home = (home){
        .place = walker->position, .is_loose = is_loose, .calm_for = 2 * CALM_TIME, .retries = own->home.retries};
}

static bool is_home_taken(const ng_crowd *crowd, const home *own, const disc *body) {
    vec2 place = from_above(own->place);
    disc_iterator near = discs_near(&crowd->table, place, body->radius + crowd->table.widest);
    for (const disc *other; (other = next_disc(&near));) {
        const member_snapshot *shown = &crowd->snapshots.items[other->number];
        double least = SAME_SPOT * (body->radius + other->radius);
        if (other->number != body->number && (shown->has_stopped || shown->role == ROLE_FIXED) &&
            disc_minds(body, other) && vec2_distance(other->place, place) < least &&
            vec2_distance(shown->home, place) < least)
            return true;
    }
    return false;
}

/* One that merely stood there is content. One that was sent there is judged afresh. */
static void give_up_return(member *own, const ng_walker *walker) {
    if (distance_from_above(own->home.place, walker->position) > body_radius_of(walker)) own->arrival.is_there = false;
    own->home.place = walker->position;
    own->home.is_returning = false;
}

void ng_mind_home(const ng_crowd *crowd, member *own, const ng_walker *walker, bool is_disturbed) {
    home *self = &own->home;
    if (own->yields_to != NOBODY) self->is_returning = false;
    self->is_loose = self->is_loose || (walker->goal_state == GOAL_REACHED && ng_walker_has_range(walker));
    bool is_at_home = distance_from_above(self->place, walker->position) <= TOUCH;
    if (self->is_returning) {
        if (is_at_home) self->place = walker->position;
        self->is_returning = !is_at_home;
        if (!is_at_home && walker->stalled_for > LONGEST_RETURN_STALL) give_up_return(own, walker);
        return;
    }
    bool was_calm = self->calm_for > CALM_TIME;
    if (own->yields_to != NOBODY)
        self->calm_for = 0;
    else if (self->is_loose && was_calm)
        self->place = walker->position;
    else
        self->calm_for = is_disturbed ? 0 : self->calm_for + crowd->seconds;
    if (is_at_home && !is_disturbed) self->place = walker->position;
    if (self->calm_for > LONG_CALM) self->retries = 0;
    if (self->calm_for <= CALM_TIME || is_same_place(self->place, walker->position)) return;
    self->is_returning = (own->holds_ground || walker_can_see(walker, self->place)) &&
                         !is_home_taken(crowd, self, &crowd->discs.items[walker->slot]);
    if (!self->is_returning) give_up_return(own, walker);
}

static double hold_of(const member_snapshot *own, const member_snapshot *other) {
    if (other->is_blocked) return vec2_dot(own->heading, other->heading) >= 0 ? HOLD_OF_BLOCKED : 1;
    bool is_at_rest = other->role == ROLE_FIXED || (other->has_stopped && other->yields_to == NOBODY);
    if (is_at_rest) return 1;
    return other->role != ROLE_WALKING || other->stalled_for > 1 ? HOLD_OF_WALKER : 0;
}

void ng_heed_for_blocking(blockers *self, const onlooker *viewer, const encounter *met) {
    double gap = met->distance - met->both_radii;
    int is_ahead = (gap < viewer->body->radius) & (vec2_dot(met->normal, viewer->shown->heading) > AHEAD);
    self->is_anyone_ahead |= is_ahead;
    /* One who is let go makes way, so a pin counts too. */
    self->crowding += is_ahead + met->shown->has_stopped + (met->shown->role == ROLE_FIXED);
    if (is_ahead & (2 * gap < viewer->body->radius))
        self->hold = NG_MAX(self->hold, hold_of(viewer->shown, met->shown));
}

static void try_again(progress *own) {
    own->is_blocked = false;
    own->held_for = NG_MIN(own->held_for, LONGEST_HOLD - RETRY_TIME);
}

static void note_hold(progress *own, double hold, const onlooker *viewer) {
    own->held_for += hold * viewer->crowd->seconds;
    double left = ng_route_length(&viewer->walker->route);
    if (left < own->least_left - viewer->body->radius) {
        *own = fresh_progress();
        own->least_left = left;
    }
    own->is_blocked = hold > 0 && own->held_for > (viewer->shown->has_given_up ? 1 : LONGEST_HOLD);
}

void ng_note_progress(const blockers *self, const onlooker *viewer) {
    member *mover = viewer->own;
    progress *own = &mover->progress;
    if (viewer->shown->is_blocked) {
        bool has_got_turn = mover->passage.count > 0 && mover->turn.is_granted;
        if (has_got_turn || self->crowding < own->crowding || (!self->is_anyone_ahead && mover->passage.count == 0))
            try_again(own);
    } else if (mover->turn.has_halted && viewer->shown->waits_for_turn) {
        own->is_blocked = viewer->crowd->clock - mover->turn.asked_at > LONGEST_WAIT_FOR_TURN;
    } else if (viewer->shown->role == ROLE_WALKING && !mover->cluster.is_in && (self->hold > 0 || own->held_for > 0)) {
        note_hold(own, is_heading_for_room(viewer) ? HOLD_OF_WALKER * self->hold : self->hold, viewer);
    }
    /* Only a new low counts, or those who try again would keep waking each other. */
    if (own->is_blocked || viewer->shown->is_blocked) own->crowding = NG_MIN(own->crowding, self->crowding);
}

void ng_heed_openings(member *own, const ng_walker *walker) {
    if (!own->progress.is_blocked) return;
    vec2 place = from_above(walker->position);
    cell_bounds near = bounds_around(place, place, SIGHT * body_radius_of(walker));
    change_iterator news = ng_changes_since(&walker->grid->changes, walker->noticed);
    for (const change *next; (next = ng_next_change(&news));) {
        /* A way round a plug may open anywhere. */
        bool may_help = bounds_overlap(next->cells, near) || own->detour.suspect != NOBODY;
        if ((next->kinds & NG_CHANGE_OPENED) && may_help) try_again(&own->progress);
    }
}
