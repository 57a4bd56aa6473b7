#include "core/crowd/yielding.h"

#include "core/queries/contact/room.h"

/* Where a point is beside another's route. */
typedef struct bearing {
    vec2 along;
    vec2 onward; /* The end of that leg. */
    double ahead;
    double aside; /* Positive on the left. */
    double distance;
} bearing;

static bearing bearing_on_route(const ng_crowd *crowd, uint32_t number, vec2 point, double horizon) {
    const walked_route *way = &walker_at(crowd, number)->route;
    const member_snapshot *shown = &crowd->snapshots.items[number];
    vec2 from = crowd->discs.items[number].place;
    vec2 to = vec2_along(from, shown->heading, shown->distance);
    bearing best = {.distance = INFINITY};
    double walked = 0;
    for (size_t n = way->next; walked < horizon; to = from_above(way->plan.points.items[++n])) {
        vec2 along = vec2_unit(vec2_sub(to, from));
        double length = vec2_distance(from, to);
        double ahead = vec2_dot(vec2_sub(point, from), along);
        double distance = vec2_distance(point, vec2_along(from, along, ng_clamp(ahead, 0, length)));
        if (length > 0 && distance <= best.distance + TOUCH)
            best = (bearing){along, to, walked + ahead, vec2_cross(along, vec2_sub(point, from)), distance};
        if (must_stop_at(way, n)) break;
        walked += length;
        from = to;
    }
    if (best.ahead > horizon) best.distance = INFINITY;
    return best;
}

/* How much nearer to its gate one is than another in the same queue; 0 for any other two. */
static double lead_in_queue(const ng_crowd *crowd, uint32_t number, uint32_t other) {
    const member *own = &crowd->members.items[number];
    if (!are_in_one_queue(own, &crowd->members.items[other])) return 0;
    vec2 middle = gate_middle(&crowd->queues.items[own->queueing.number].gate);
    return vec2_distance(crowd->discs.items[other].place, middle) -
           vec2_distance(crowd->discs.items[number].place, middle);
}

bool ng_is_senior(const ng_crowd *crowd, uint32_t number, uint32_t other) {
    const member_snapshot *first = &crowd->snapshots.items[number];
    const member_snapshot *second = &crowd->snapshots.items[other];
    if (first->backs_out != second->backs_out) return first->backs_out;
    if (first->has_turn != second->has_turn) return first->has_turn;
    if (first->waits_for_turn != second->waits_for_turn) return second->waits_for_turn;
    double ratio = crowd->discs.items[number].radius / crowd->discs.items[other].radius;
    /* Unless it has long got nowhere, as the smaller may have its back to a dead end. */
    if (ratio > MUCH_LARGER && first->stalled_for < SENIORITY_TIME) return true;
    if (ratio < 1 / MUCH_LARGER && second->stalled_for < SENIORITY_TIME) return false;
    /* One who is wedged in a door has no way aside, and would only hold up the one that it made way for. */
    double lead = lead_in_queue(crowd, number, other);
    if (lead != 0 && NG_MAX(first->stalled_for, second->stalled_for) < SENIORITY_TIME) return lead > 0;
    uint64_t era = (uint64_t)NG_MIN(crowd->clock / SENIORITY_TIME, UINT32_MAX) << 32;
    /* Those who go one way are all senior to those who go the other. */
    vec2 favoured = {share_by_lot(era) - 0.5, share_by_lot(~era) - 0.5};
    if (vec2_dot(first->heading, second->heading) < 0)
        return vec2_dot(vec2_sub(first->heading, second->heading), favoured) > 0;
    return ng_mix_bits(era | number) > ng_mix_bits(era | other);
}

/* Two who press into a door abreast are at odds, though their headings differ little. */
static bool is_at_odds(const onlooker *viewer, const encounter *met) {
    return vec2_dot(viewer->shown->heading, met->shown->heading) < AT_ODDS ||
           (vec2_dot(viewer->shown->heading, met->normal) > AT_ODDS &&
            vec2_dot(met->shown->heading, met->normal) < -AT_ODDS &&
            are_in_one_queue(viewer->own, &viewer->crowd->members.items[met->body->number]));
}

static bool is_called_by(const onlooker *viewer, const encounter *met) {
    const member_snapshot *own = viewer->shown;
    const member_snapshot *other = met->shown;
    double ahead = -vec2_dot(met->offset, other->heading);
    /* The rare case is tested for first. */
    if (own->role == ROLE_WALKING &&
        (NG_MIN(own->stalled_for, other->stalled_for) <= LONGEST_STANDOFF || !is_at_odds(viewer, met)))
        return false;
    if (other->has_given_up || ahead <= 0 || fabs(vec2_cross(met->offset, other->heading)) > met->both_radii)
        return false;
    if (own->role == ROLE_WALKING)
        return is_touching(met) && ng_is_senior(viewer->crowd, met->body->number, viewer->number);
    if (other->waits_for_turn && own->waits_for_turn) return false;
    return ahead < met->both_radii +
                       NG_MIN(YIELDING_NOTICE * other->pace, other->aims_at_stop ? other->distance : INFINITY) &&
           !takes_up_goal(own, other, met->both_radii) && !stands_firm(own, other);
}

/* For the call of another, which is passed on by one who makes way for it. */
static bool is_in_way_of(const onlooker *viewer, uint32_t number) {
    const ng_crowd *crowd = viewer->crowd;
    const member_snapshot *other = &crowd->snapshots.items[number];
    if (number == viewer->number || other->role != ROLE_WALKING) return false;
    double both_radii = viewer->body->radius + crowd->discs.items[number].radius;
    if (takes_up_goal(viewer->shown, other, both_radii)) return false;
    bearing found = bearing_on_route(crowd, number, viewer->body->place, FURTHEST_AHEAD * both_radii);
    if (found.distance > both_radii || found.ahead <= 0) return false;
    return viewer->shown->role != ROLE_WALKING ||
           (other->stalled_for > LONGEST_STANDOFF / 2 && vec2_dot(viewer->shown->heading, found.along) < 0 &&
            ng_is_senior(crowd, number, viewer->number));
}

void ng_heed_for_yielding(const onlooker *viewer, const encounter *met) {
    member *own = viewer->own;
    const member_snapshot *other = met->shown;
    if (own->yields_to != NOBODY) return;
    if (other->role == ROLE_WALKING && is_called_by(viewer, met))
        own->yields_to = met->body->number;
    else if (other->yields_to != NOBODY && is_touching(met) && is_in_way_of(viewer, other->yields_to))
        own->yields_to = other->yields_to;
}

vec2 ng_way_off_link(const onlooker *viewer, const encounter *met) {
    if (!(met->body->flags & DISC_AHEAD) || met->shown->stalled_for <= 0 || met->distance > met->both_radii)
        return (vec2){0, 0};
    const disc *crosser = &viewer->crowd->discs.items[met->body->number];
    vec2 along = vec2_unit(vec2_sub(met->body->place, crosser->place));
    bool is_behind =
        discs_share_floor(viewer->body, crosser) && vec2_distance(viewer->body->place, crosser->place) < met->distance;
    if (is_behind) return (vec2){0, 0};
    vec2 away = vec2_scale(met->normal, -1);
    /* Straight away there may be a wall, so in time it tries one side and then the other. */
    int attempt = (int)NG_MIN(met->shown->stalled_for, 100) % 3;
    double side = vec2_cross(along, away) > 0 ? 1 : -1;
    const double slants[] = {0.5, 2, -2};
    return vec2_unit(vec2_along(away, left_of(away), side * slants[attempt]));
}

vec2 ng_way_off_drifter(const onlooker *viewer, const encounter *met) {
    double speed = vec2_length(met->shown->velocity);
    vec2 way = vec2_scale(met->shown->velocity, 1 / speed);
    double ahead = -vec2_dot(met->offset, way);
    double aside = -vec2_cross(way, met->offset);
    double needed = PASSING_DISTANCE * met->both_radii - fabs(aside);
    if (viewer->shown->holds_ground || needed <= 0 || ahead <= 0 || ahead > met->both_radii + YIELDING_NOTICE * speed)
        return (vec2){0, 0};
    return vec2_scale(left_of(way), copysign(viewer->shown->pace * NG_MIN(4 * needed / met->both_radii, 1), aside));
}

static vec2 velocity_out_of_way(const onlooker *viewer, bearing found, double both_radii) {
    const ng_walker *walker = viewer->walker;
    double pace = viewer->shown->pace;
    double side = found.aside >= 0 ? 1 : -1;
    double needed = YIELDING_CLEARANCE * both_radii - found.distance;
    if (needed <= 0) return (vec2){0, 0};
    vec2 outwards = vec2_scale(left_of(found.along), side);
    /* A niche that one would fit is no use to many, or when the other does not get past it. */
    const member_snapshot *other = &viewer->crowd->snapshots.items[viewer->own->yields_to];
    bool is_small = both_radii > (1 + MUCH_LARGER) * viewer->body->radius;
    bool is_crowded =
        is_small && (viewer->crowd->intents.items[viewer->number].neighbour_count > 1 || other->stalled_for > 1);
    double spare = is_crowded ? 4 * viewer->body->radius : 0;
    /* The other gives way a little too. */
    if (ng_has_room(walker->grid, walker->position, outwards, NG_MAX(needed - both_radii / 8, 0) + spare))
        return vec2_scale(outwards, NG_MIN(pace, 4 * pace * needed / both_radii));
    if (ng_has_room(walker->grid, walker->position, vec2_scale(outwards, -1),
                    YIELDING_CLEARANCE * both_radii + found.distance + spare))
        return vec2_scale(outwards, -pace);
    bool is_past_leg = vec2_dot(vec2_sub(found.onward, viewer->body->place), found.along) < viewer->body->radius;
    vec2 back = is_past_leg ? found.along : vec2_unit(vec2_sub(found.onward, viewer->body->place));
    return vec2_scale(vec2_unit(vec2_along(back, outwards, SIDEWAYS_SLANT)), pace);
}

/* Straight away from the other there is a wall, so it tries each hand in turn. */
static vec2 way_out_of_wedge(vec2 away, double seconds) {
    return vec2_unit(vec2_along(away, left_of(away), (int)NG_MIN(seconds, 100) % 2 ? 2 : -2));
}

vec2 ng_make_way(const onlooker *viewer) {
    const ng_crowd *crowd = viewer->crowd;
    member *own = viewer->own;
    uint32_t number = own->yields_to;
    if (number == NOBODY) return (vec2){0, 0};
    const member_snapshot *other = &crowd->snapshots.items[number];
    double both_radii = viewer->body->radius + crowd->discs.items[number].radius;
    bool has_own_way =
        !vec2_is_zero(viewer->shown->heading) && !viewer->shown->has_stopped && !viewer->shown->is_blocked;
    if (other->role == ROLE_WALKING && (!has_own_way || !ng_is_senior(crowd, viewer->number, number))) {
        vec2 offset = vec2_sub(viewer->body->place, crowd->discs.items[number].place);
        if (has_own_way && other->stalled_for > LONGEST_YIELDING_IN_VAIN && vec2_length(offset) < PRESSING * both_radii)
            return vec2_scale(way_out_of_wedge(vec2_unit(offset), other->stalled_for), viewer->shown->pace);
        bearing found = bearing_on_route(crowd, number, viewer->body->place, FURTHEST_AHEAD * both_radii);
        if (found.distance < WAITING_ROOM * both_radii && found.ahead > -both_radii / 4)
            return velocity_out_of_way(viewer, found, both_radii);
    }
    own->yields_to = NOBODY;
    return (vec2){0, 0};
}
