#include "core/crowd/contacts.h"

#include "core/crowd/yielding.h"

/* Compilers make a branch of NG_MAX with zero, which among contacts could not be foreseen. */
static double positive_part(double number) {
    return (number + fabs(number)) / 2;
}

double ng_contact_reach(const ng_crowd *crowd, const disc *body) {
    double fastest = MOST_SPEEDUP * (body->pace + crowd->fastest) * (1 + 1e-6);
    /* In a throng nobody closes in fast, so it heeds only those whom it could touch. */
    double notice = body->flags & DISC_IN_THRONG ? 0 : CLOSING_TIME / 2;
    return COMFORT_GAP * body->radius + fastest * NG_MAX(crowd->seconds, notice);
}

/* The two shares of a pair add up to 1. */
static double share_of_correction(const onlooker *viewer, const encounter *met) {
    const member_snapshot *own = viewer->shown;
    const member_snapshot *other = met->shown;
    if (role_is_immovable(other->role) || !disc_minds(met->body, viewer->body)) return 1;
    /* A large body is pressed by many at once. */
    double own_firmness = own->firmness * viewer->body->radius * viewer->body->radius;
    double other_firmness = other->firmness * met->body->radius * met->body->radius;
    if (own->role == ROLE_WALKING && other->role == ROLE_WALKING) {
        /* The one behind gives way, so a queue waits and does not shove. */
        double behind = BEHIND_SHARE * how_far_behind(viewer, met);
        own_firmness *= 1 - behind;
        other_firmness *= 1 + behind;
        /* Two who are wedged abreast in a door need one of them to win. */
        if (NG_MIN(own->stalled_for, other->stalled_for) > 1)
            *(ng_is_senior(viewer->crowd, viewer->number, met->body->number) ? &own_firmness : &other_firmness) *=
                SENIOR_FIRMNESS;
    }
    /* Latecomers slide round those who have settled at their goal, and do not drive them off it. */
    if (own->has_stopped != other->has_stopped &&
        (takes_up_goal(own, other, met->both_radii) || takes_up_goal(other, own, met->both_radii)))
        *(own->has_stopped ? &own_firmness : &other_firmness) *= SETTLED_FIRMNESS;
    return other_firmness / (own_firmness + other_firmness);
}

static double allowed_approach(const onlooker *viewer, const encounter *met, double gap, double smaller) {
    double seconds = viewer->crowd->seconds;
    bool both_walk = viewer->shown->role == ROLE_WALKING && met->shown->role == ROLE_WALKING;
    double overlap = positive_part(-gap - CONTACT_SLACK * smaller);
    double spare = positive_part(gap - (both_walk ? COMFORT_GAP : -CONTACT_SLACK) * smaller);
    return spare * NG_MIN(seconds * (1 / CLOSING_TIME), 1) - overlap * NG_MIN(seconds * (1 / PARTING_TIME), 1);
}

static neighbour neighbour_of(const encounter *met, const disc *body) {
    return (neighbour){.normal = met->normal,
                       .gap = met->distance - met->both_radii,
                       .smaller = NG_MIN(body->radius, met->body->radius),
                       .number = met->body->number};
}

void ng_add_neighbour(ng_crowd *crowd, const onlooker *viewer, const encounter *met) {
    intent *own = &crowd->intents.items[viewer->number];
    neighbour *all = crowd->surroundings.items[viewer->number].neighbours;
    neighbour added = neighbour_of(met, viewer->body);
    neighbour *place = &all[own->neighbour_count];
    if (own->neighbour_count == MOST_NEIGHBOURS) {
        own->has_more_neighbours = true;
        place = all;
        for (neighbour *each = all; each < all + MOST_NEIGHBOURS; each++) {
            if (each->gap > place->gap) place = each;
        }
        if (added.gap >= place->gap) return;
    } else {
        own->neighbour_count++;
    }
    added.approach = allowed_approach(viewer, met, added.gap, added.smaller);
    added.share = share_of_correction(viewer, met);
    *place = added;
}

static vec2 keep_to_limits(const ng_crowd *crowd, uint32_t number, vec2 move) {
    const intent *own = &crowd->intents.items[number];
    move = vec2_at_most(move, own->longest);
    return own->has_walls ? ng_keep_off_walls(&crowd->surroundings.items[number].walls, move) : move;
}

void ng_ease_move(ng_crowd *crowd, uint32_t number) {
    const intent *own = &crowd->intents.items[number];
    const neighbour *all = crowd->surroundings.items[number].neighbours;
    vec2 move = crowd->moves.items[number];
    vec2 correction = {0, 0};
    double shares = 0;
    for (const neighbour *each = all; each < all + own->neighbour_count; each++) {
        double slack = each->approach - vec2_dot(vec2_sub(move, crowd->moves.items[each->number]), each->normal);
        /* Zero where there is slack. A branch could not be foreseen. */
        double share = each->share * (0.5 - copysign(0.5, slack));
        correction = vec2_along(correction, each->normal, slack * share);
        shares += share;
    }
    /* Corrections that point the same way would add up to too much. */
    if (shares > 0)
        move = keep_to_limits(crowd, number, vec2_along(move, correction, 1 / NG_MAX(shares * COMMON_CORRECTION, 1)));
    crowd->next_moves.items[number] = move;
}

/* How far it may go towards another. Those who overlap by more than is allowed already are only eased apart. */
static double share_of_gap(const ng_crowd *crowd, vec2 move, const neighbour *other) {
    if (other->gap < -ENTANGLED * other->smaller) return INFINITY;
    double gap = positive_part(other->gap + MOST_OVERLAP * other->smaller);
    double own_want = positive_part(vec2_dot(move, other->normal));
    double other_want = positive_part(-vec2_dot(crowd->moves.items[other->number], other->normal));
    double wanted = own_want + other_want;
    return wanted <= gap ? own_want + (gap - wanted) / 2 : gap * own_want / wanted;
}

/* Among more than can be listed, it keeps its direction and only stops short. */
static vec2 shortened_move(const ng_crowd *crowd, uint32_t number, vec2 move) {
    const disc *body = &crowd->discs.items[number];
    double reach = ng_contact_reach(crowd, body);
    disc_iterator near = discs_near(&crowd->table, body->place, body->radius + crowd->table.widest + reach);
    double scale = 1;
    encounter met;
    for (const disc *other; (other = next_disc(&near));) {
        if (!meet(crowd, body, other, reach, &met)) continue;
        neighbour each = neighbour_of(&met, body);
        double towards = vec2_dot(move, each.normal);
        if (towards > 0) scale = NG_MIN(scale, share_of_gap(crowd, move, &each) / towards);
    }
    return vec2_scale(move, scale);
}

/* Then each may have all that it wants. */
static bool leaves_every_gap(const ng_crowd *crowd, uint32_t number, vec2 move) {
    const neighbour *all = crowd->surroundings.items[number].neighbours;
    double lacking = 0;
    for (const neighbour *each = all; each < all + crowd->intents.items[number].neighbour_count; each++) {
        double wanted = positive_part(vec2_dot(move, each->normal)) +
                        positive_part(-vec2_dot(crowd->moves.items[each->number], each->normal));
        lacking += positive_part(wanted - each->gap - MOST_OVERLAP * each->smaller);
    }
    return lacking == 0;
}

vec2 ng_safe_move(const ng_crowd *crowd, uint32_t number) {
    NG_ASSERT(crowd->intents.items[number].longest >= 0);
    const intent *own = &crowd->intents.items[number];
    const surroundings *around = &crowd->surroundings.items[number];
    vec2 move = crowd->moves.items[number];
    if (own->neighbour_count == 0) return move;
    if (own->has_more_neighbours) return shortened_move(crowd, number, move);
    if (!own->has_walls && leaves_every_gap(crowd, number, move)) return vec2_at_most(move, own->longest);
    walls limits;
    limits.count = 0;
    limits.reach = own->longest;
    if (own->has_walls) limits = around->walls;
    for (const neighbour *each = around->neighbours; each < around->neighbours + own->neighbour_count; each++)
        ng_add_wall(&limits, (wall){vec2_scale(each->normal, -1), share_of_gap(crowd, move, each)});
    return vec2_at_most(ng_keep_off_walls(&limits, move), own->longest);
}

void ng_heed_for_cluster(cluster_view *self, const onlooker *viewer, const encounter *met) {
    if (met->distance > NUDGING * met->both_radii) return;
    vec2 nudge = vec2_scale(met->shown->nudge, NUDGE_PASSED_ON);
    double strength = vec2_length(nudge);
    bool is_pressed = -vec2_dot(nudge, met->normal) > AHEAD * strength;
    if (is_pressed && strength > vec2_length(self->nudge)) self->nudge = nudge;
    if (met->distance >= met->both_radii - ENTANGLED * NG_MIN(viewer->body->radius, met->body->radius)) return;
    self->entangled++;
    self->way_apart = vec2_along(self->way_apart, met->normal, met->distance / met->both_radii - 1);
}

/* Evenly over a disc of radius 1. With such velocities a pile thins out at the same rate all through. */
static vec2 place_by_lot(uint32_t number) {
    for (uint64_t draw = (uint64_t)number << 32;; draw += 2) {
        vec2 place = {2 * share_by_lot(draw) - 1, 2 * share_by_lot(draw + 1) - 1};
        if (vec2_dot(place, place) <= 1) return place;
    }
}

vec2 ng_leave_cluster(const cluster_view *self, const onlooker *viewer) {
    cluster *own = &viewer->own->cluster;
    if (self->entangled == 0 && vec2_is_zero(self->nudge)) {
        *own = (cluster){.is_in = false};
        return own->nudge;
    }
    vec2 place = viewer->body->place;
    double pace = PARTING_PACE * viewer->shown->pace;
    if (self->entangled > 0 && !own->is_in) own->middle = place;
    own->is_in = self->entangled > 0;
    own->nudge = vec2_length(self->nudge) > LEAST_NUDGE * pace ? vec2_at_most(self->nudge, pace) : (vec2){0, 0};
    if (!own->is_in) return own->nudge;
    if (self->entangled >= PILE) {
        own->nudge = vec2_scale(place_by_lot(viewer->number), PILE_PACE * viewer->shown->pace);
        return own->nudge;
    }
    own->nudge = vec2_at_most(vec2_scale(vec2_sub(place, own->middle), pace / (4 * viewer->body->radius)), pace);
    return vec2_along(own->nudge, vec2_at_most(vec2_scale(self->way_apart, 4), 1), pace);
}
