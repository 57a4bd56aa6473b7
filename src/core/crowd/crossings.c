#include "core/crowd/crossings.h"

#include "core/walk/walker.h"

disc ng_disc_on_link(disc body, const ng_walker *walker, ng_vec3 point) {
    const crossing *own = &walker->crossing;
    float height = body.high - body.low;
    double from_ends = NG_MIN(distance_from_above(point, own->from), distance_from_above(point, walker->position));
    body.place = from_above(point);
    body.low = (float)point.y;
    body.high = body.low + height;
    body.flags &= ~(uint32_t)DISC_ALOFT;
    body.flags |= DISC_CROSSING | (from_ends > END_OF_LINK * body.radius ? DISC_ALOFT : 0);
    return body;
}

static bool is_held(const ng_crowd *crowd, uint32_t number) {
    return walker_at(crowd, number)->crossing.state == NG_HELD_ON_LINK || crowd->members.items[number].is_pinned;
}

static double done_after_substep(const ng_crowd *crowd, uint32_t number) {
    const ng_walker *walker = walker_at(crowd, number);
    return walker->crossing.done + walker->speed * walker_cells_per_unit(walker) * crowd->seconds;
}

static ng_vec3 place_after_substep(const ng_crowd *crowd, uint32_t number) {
    const ng_walker *walker = walker_at(crowd, number);
    if (is_held(crowd, number)) return walker_shown_position(walker);
    double done = done_after_substep(crowd, number);
    return done < walker->crossing.cost
               ? vec3_mix(walker->crossing.from, walker->position, done / walker->crossing.cost)
               : walker->position;
}

void ng_add_discs_ahead(ng_crowd *crowd) {
    for (size_t n = 0; n < crowd->crossers.count; n++) {
        uint32_t number = crowd->crossers.items[n];
        const ng_walker *walker = walker_at(crowd, number);
        disc ahead = ng_disc_on_link(crowd->discs.items[number], walker, place_after_substep(crowd, number));
        ahead.flags |= DISC_AHEAD;
        /* One who holds it up may have no way out but across that very spot. */
        const member *own = &crowd->members.items[number];
        if (own->progress.is_blocked || fmod(walker->stalled_for, 2 * PRESSING_TIME) > PRESSING_TIME)
            ahead.flags &= ~(uint32_t)DISC_PRESENT;
        crowd->discs.items[crowd->discs.count++] = ahead;
    }
}

static double way_left(const ng_crowd *crowd, const disc *body) {
    return vec3_distance(at_height(body->place, body->low), walker_at(crowd, body->number)->position);
}

/* Of two who are on links, only the one with further to go waits, so they never wait for each other. */
static bool must_wait_for(const ng_crowd *crowd, const disc *body, const disc *ahead, const disc *other) {
    bool is_aloft = (ahead->flags | other->flags) & DISC_ALOFT;
    if (!(other->flags & DISC_CROSSING)) return !is_aloft;
    bool is_same_way = vec3_equal(walker_at(crowd, body->number)->position, walker_at(crowd, other->number)->position);
    if (is_aloft && !is_same_way) return false;
    double own_left = way_left(crowd, body);
    double other_left = way_left(crowd, &crowd->discs.items[other->number]);
    return other_left < own_left || (other_left == own_left && other->number < body->number);
}

/* Two who got on a ladder side by side would otherwise be squeezed together, as their lines converge. */
static bool is_close_behind(const ng_crowd *crowd, const disc *ahead, const disc *other) {
    const ng_walker *walker = walker_at(crowd, ahead->number);
    bool is_steep = fabs(walker->position.y - walker->crossing.from.y) >
                    distance_from_above(walker->position, walker->crossing.from);
    return is_steep && (other->flags & DISC_CROSSING) && !(other->flags & DISC_AHEAD) &&
           vec3_equal(walker->position, walker_at(crowd, other->number)->position) &&
           way_left(crowd, ahead) - way_left(crowd, other) < (1 + MOST_OVERLAP) * (ahead->radius + other->radius);
}

/* NOBODY if its way is free. */
static uint32_t body_in_the_way(const ng_crowd *crowd, const disc *ahead) {
    const disc *body = &crowd->discs.items[ahead->number];
    bool lands = done_after_substep(crowd, ahead->number) >= walker_at(crowd, ahead->number)->crossing.cost - 1e-9;
    disc_iterator near = discs_near(&crowd->table, ahead->place, 2 * (ahead->radius + crowd->table.widest));
    for (const disc *other; (other = next_disc(&near));) {
        if (other->number == ahead->number || !disc_minds(ahead, other)) continue;
        double distance = vec2_distance(ahead->place, other->place);
        /* The lines of two who got on side by side converge, and the one in front does not wait. */
        double overlap = other->flags & DISC_CROSSING ? -MOST_OVERLAP : MOST_OVERLAP;
        double least = ahead->radius + other->radius - overlap * NG_MIN(ahead->radius, other->radius);
        bool is_parting =
            !lands && discs_share_floor(body, other) && vec2_distance(body->place, other->place) < distance;
        bool is_too_near = (distance < least && !is_parting) || is_close_behind(crowd, ahead, other);
        if (is_too_near && must_wait_for(crowd, body, ahead, other)) return other->number;
    }
    return NOBODY;
}

/* Those at rest round where it is to go. One who is let go can be pressed away, so a pin counts too. */
static uint32_t crowding_round(const ng_crowd *crowd, const disc *ahead) {
    double sight = SIGHT * ahead->radius;
    uint32_t count = 0;
    disc_iterator near = discs_near(&crowd->table, ahead->place, sight);
    for (const disc *other; (other = next_disc(&near));) {
        const member_snapshot *shown = &crowd->snapshots.items[other->number];
        if (discs_share_floor(ahead, other) && vec2_distance(ahead->place, other->place) < sight)
            count += shown->has_stopped + (shown->role == ROLE_FIXED);
    }
    return count;
}

/* One who is blocked presses again when there are fewer round it than ever before. */
static void note_hold(const ng_crowd *crowd, member *own, const disc *ahead, bool is_held_up) {
    ng_walker *walker = walker_at(crowd, ahead->number);
    walker->stalled_for = is_held_up ? walker->stalled_for + crowd->seconds : 0;
    if (walker->stalled_for > LONGEST_STALL_ON_LINK) {
        uint32_t crowding = crowding_round(crowd, ahead);
        if (own->progress.is_blocked && crowding < own->progress.crowding) walker->stalled_for = 0;
        own->progress.crowding = NG_MIN(own->progress.crowding, crowding);
    }
    own->progress.is_blocked = walker->stalled_for > LONGEST_STALL_ON_LINK;
}

/* One who stands on the landing and cannot get off it, and would cross the other way. */
static bool waits_for_same_link(const ng_crowd *crowd, const ng_walker *walker, uint32_t other) {
    const ng_walker *rival = walker_at(crowd, other);
    for (size_t n = 0; !walker_is_crossing(rival) && !rival->needs_route && n < rival->route.plan.links.count; n++) {
        const route_link *each = &rival->route.plan.links.items[n];
        if (each->landing < rival->route.next) continue;
        ng_vec3 landing = rival->route.plan.points.items[each->landing];
        return each->link != 0 && each->link == walker->crossing.link &&
               vec3_distance(landing, walker->crossing.from) < vec3_distance(landing, walker->position);
    }
    return false;
}

/* With all who follow it. */
static void turn_back(ng_crowd *crowd, const ng_walker *leader) {
    const crossing first = leader->crossing;
    for (size_t n = 0; n < crowd->crossers.count; n++) {
        ng_walker *walker = walker_at(crowd, crowd->crossers.items[n]);
        member *own = &crowd->members.items[walker->slot];
        if (!walker_is_crossing(walker) || walker->crossing.link != first.link) continue;
        ng_vec3 place = walker_shown_position(walker);
        /* It may have got on some way from where the leader did. */
        double cost = NG_MAX(walker->crossing.done, NG_MIN(vec3_distance(place, first.from), first.cost));
        walker->crossing = (crossing){walker->crossing.state, place, first.link, cost, 0};
        walker->position = first.from;
        walker_forget_route(walker);
        walker->stalled_for = 0;
        own->progress = fresh_progress();
        own->turn = (turn){.asked_at = crowd->clock};
    }
}

void ng_advance_crossers(ng_crowd *crowd) {
    const ng_walker *turned_back = NULL;
    for (size_t n = 0; n < crowd->crossers.count; n++) {
        uint32_t number = crowd->crossers.items[n];
        const disc *ahead = &crowd->discs.items[slot_count(crowd) + n];
        const disc *body = &crowd->discs.items[number];
        ng_walker *walker = walker_at(crowd, number);
        walker->velocity = (ng_vec3){0, 0, 0};
        member *own = &crowd->members.items[number];
        uint32_t other = body_in_the_way(crowd, ahead);
        bool is_held_up = !is_held(crowd, number) && (other != NOBODY || !walker_can_land(walker));
        note_hold(crowd, own, ahead, is_held_up);
        if (own->progress.is_blocked && other != NOBODY && waits_for_same_link(crowd, walker, other))
            turned_back = walker;
        if (is_held(crowd, number) || is_held_up || !(ahead->flags & DISC_PRESENT)) continue;
        ng_vec3 move = vec3_sub(at_height(ahead->place, ahead->low), at_height(body->place, body->low));
        walker->velocity = vec3_scale(move, 1 / crowd->seconds);
        walker->crossing.done = done_after_substep(crowd, number);
        if (walker->crossing.done < walker->crossing.cost - 1e-9) continue;
        ng_leave_link(walker);
        own->progress = fresh_progress();
    }
    if (turned_back) turn_back(crowd, turned_back);
}
