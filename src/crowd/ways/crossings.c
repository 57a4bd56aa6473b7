#include "crowd/ways/crossings.h"

/* In radii: further than this from both ends, a body is over or under those on the ground. */
#define END_OF_LINK 3

disc ng_disc_on_link(disc body, const ng_walker *walker, double done) {
    const crossing *own = &walker->crossing;
    ng_vec3 point = vec3_mix(own->from, walker->position, done < own->cost ? done / own->cost : 1);
    float height = body.high - body.low;
    double from_ends = NG_MIN(distance_from_above(point, own->from), distance_from_above(point, walker->position));
    body.place = from_above(point);
    body.low = (float)point.y;
    body.high = body.low + height;
    body.flags &= ~(uint32_t)DISC_ALOFT;
    body.flags |= DISC_CROSSING | (from_ends > END_OF_LINK * body.radius ? DISC_ALOFT : 0);
    return body;
}

static double done_after_beat(const ng_crowd *crowd, uint32_t number) {
    const ng_walker *walker = walker_at(crowd, number);
    bool is_held = walker->crossing.state == NG_HELD_ON_LINK || crowd->members.items[number].is_pinned;
    return walker->crossing.done + (is_held ? 0 : walker->speed * walker_cells_per_unit(walker) * crowd->seconds);
}

void ng_add_discs_ahead(ng_crowd *crowd) {
    for (size_t n = 0; n < crowd->crossers.count; n++) {
        uint32_t number = crowd->crossers.items[n];
        disc ahead =
            ng_disc_on_link(crowd->discs.items[number], walker_at(crowd, number), done_after_beat(crowd, number));
        ahead.flags |= DISC_AHEAD;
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

static bool is_free(const ng_crowd *crowd, const disc *ahead) {
    const disc *body = &crowd->discs.items[ahead->number];
    disc_iterator near = discs_near(&crowd->table, ahead->place, ahead->radius + crowd->table.widest);
    for (const disc *other; (other = next_disc(&near));) {
        if (other->number == ahead->number || !discs_share_floor(ahead, other)) continue;
        double distance = vec2_distance(ahead->place, other->place);
        double least = ahead->radius + other->radius - MOST_OVERLAP * NG_MIN(ahead->radius, other->radius);
        bool is_parting = discs_share_floor(body, other) && vec2_distance(body->place, other->place) < distance;
        if (distance < least && !is_parting && must_wait_for(crowd, body, ahead, other)) return false;
    }
    return true;
}

void ng_advance_crossers(ng_crowd *crowd) {
    for (size_t n = 0; n < crowd->crossers.count; n++) {
        uint32_t number = crowd->crossers.items[n];
        const disc *ahead = &crowd->discs.items[seat_count(crowd) + n];
        const disc *body = &crowd->discs.items[number];
        ng_walker *walker = walker_at(crowd, number);
        walker->velocity = (ng_vec3){0, 0, 0};
        if (!is_free(crowd, ahead)) continue;
        ng_vec3 move = vec3_sub(at_height(ahead->place, ahead->low), at_height(body->place, body->low));
        walker->velocity = vec3_scale(move, 1 / crowd->seconds);
        walker->crossing.done = done_after_beat(crowd, number);
        bool has_landed = walker->crossing.state == NG_ON_LINK && walker->crossing.done >= walker->crossing.cost - 1e-9;
        if (has_landed) walker->crossing.state = NG_OFF_LINK;
    }
}
