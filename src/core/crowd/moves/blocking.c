#include "core/crowd/moves/blocking.h"

static double hold_of(const stance *own, const stance *other) {
    if (other->is_blocked) return vec2_dot(own->heading, other->heading) >= 0 ? HOLD_OF_BLOCKED : 1;
    bool is_at_rest = other->role == ROLE_FIXED || (other->has_stopped && other->yields_to == NOBODY);
    if (is_at_rest) return 1;
    return other->role != ROLE_WALKING || other->stalled_for > 1 ? HOLD_OF_WALKER : 0;
}

void ng_heed_for_blocking(blockers *self, const onlooker *viewer, const encounter *met) {
    double gap = (met->distance - met->both_radii) / viewer->body->radius;
    bool is_ahead = gap < 1 && vec2_dot(met->normal, viewer->shown->heading) > AHEAD;
    self->is_anyone_ahead = self->is_anyone_ahead || is_ahead;
    /* One who is let go makes way, so a pin counts too. */
    self->crowding += is_ahead + met->shown->has_stopped + (met->shown->role == ROLE_FIXED);
    if (is_ahead && gap < 0.5) self->hold = NG_MAX(self->hold, hold_of(viewer->shown, met->shown));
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
    } else if (viewer->shown->role == ROLE_WALKING && !mover->knot.is_in && (self->hold > 0 || own->held_for > 0)) {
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
        if ((next->kinds & NG_CHANGE_OPENED) && bounds_overlap(next->cells, near)) try_again(&own->progress);
    }
}
