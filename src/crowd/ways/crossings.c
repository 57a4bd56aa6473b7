#include "crowd/ways/crossings.h"

/* In radii: further than this from both ends, a body is over or under those on the ground. */
#define END_OF_LINK 3
/* Seconds: for how long at a time one who is held up presses the others away, and when it goes on regardless. */
#define PRESSING_TIME 2.0
#define LONGEST_BLOCK 13.0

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

static double done_after_beat(const ng_crowd *crowd, uint32_t number) {
    const ng_walker *walker = walker_at(crowd, number);
    return walker->crossing.done + walker->speed * walker_cells_per_unit(walker) * crowd->seconds;
}

static ng_vec3 place_after_beat(const ng_crowd *crowd, uint32_t number) {
    const ng_walker *walker = walker_at(crowd, number);
    if (is_held(crowd, number)) return walker_shown_position(walker);
    double done = done_after_beat(crowd, number);
    return done < walker->crossing.cost
               ? vec3_mix(walker->crossing.from, walker->position, done / walker->crossing.cost)
               : walker->position;
}

void ng_add_discs_ahead(ng_crowd *crowd) {
    for (size_t n = 0; n < crowd->crossers.count; n++) {
        uint32_t number = crowd->crossers.items[n];
        const ng_walker *walker = walker_at(crowd, number);
        disc ahead = ng_disc_on_link(crowd->discs.items[number], walker, place_after_beat(crowd, number));
        ahead.flags |= DISC_AHEAD;
        /* One who holds it up may have no way out but across that very spot. */
        if (fmod(crowd->members.items[number].stalled_for, 2 * PRESSING_TIME) > PRESSING_TIME)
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

/* Of the discs that have one of some flags. */
static bool is_free(const ng_crowd *crowd, const disc *ahead, uint32_t flags) {
    const disc *body = &crowd->discs.items[ahead->number];
    disc_iterator near = discs_near(&crowd->table, ahead->place, ahead->radius + crowd->table.widest);
    for (const disc *other; (other = next_disc(&near));) {
        if (!(other->flags & flags) || other->number == ahead->number || !discs_share_floor(ahead, other)) continue;
        double distance = vec2_distance(ahead->place, other->place);
        /* The lines of two who got on side by side converge, and the one in front does not wait. */
        double overlap = other->flags & DISC_CROSSING ? -MOST_OVERLAP : MOST_OVERLAP;
        double least = ahead->radius + other->radius - overlap * NG_MIN(ahead->radius, other->radius);
        bool is_parting = discs_share_floor(body, other) && vec2_distance(body->place, other->place) < distance;
        if (distance < least && !is_parting && must_wait_for(crowd, body, ahead, other)) return false;
    }
    return true;
}

/* One who stands at the end of the link may have no room to get away. Only the first in the queue goes on all the same.
 */
static bool may_force_way(const ng_crowd *crowd, const disc *ahead, double stalled_for) {
    return stalled_for > LONGEST_BLOCK && is_free(crowd, ahead, DISC_CROSSING);
}

void ng_advance_crossers(ng_crowd *crowd) {
    for (size_t n = 0; n < crowd->crossers.count; n++) {
        uint32_t number = crowd->crossers.items[n];
        const disc *ahead = &crowd->discs.items[seat_count(crowd) + n];
        const disc *body = &crowd->discs.items[number];
        ng_walker *walker = walker_at(crowd, number);
        walker->velocity = (ng_vec3){0, 0, 0};
        double *stalled_for = &crowd->members.items[number].stalled_for;
        bool is_blocked = !is_held(crowd, number) && !is_free(crowd, ahead, DISC_PRESENT);
        *stalled_for = is_blocked ? *stalled_for + crowd->seconds : 0;
        if (is_held(crowd, number) || !(ahead->flags & DISC_PRESENT) ||
            (is_blocked && !may_force_way(crowd, ahead, *stalled_for)))
            continue;
        ng_vec3 move = vec3_sub(at_height(ahead->place, ahead->low), at_height(body->place, body->low));
        walker->velocity = vec3_scale(move, 1 / crowd->seconds);
        walker->crossing.done = done_after_beat(crowd, number);
        if (walker->crossing.done >= walker->crossing.cost - 1e-9) walker->crossing.state = NG_OFF_LINK;
    }
}
