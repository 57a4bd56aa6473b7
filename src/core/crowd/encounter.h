/* One member's view of another who is near it. */
#ifndef NG_CROWD_ENCOUNTER_H
#define NG_CROWD_ENCOUNTER_H

#include "core/crowd/crowd.h"

typedef struct encounter {
    const disc *body;
    const member_snapshot *shown;
    vec2 offset; /* From the member to the other. */
    vec2 normal; /* The same as a unit vector. */
    double distance;
    double both_radii;
} encounter;

/* The member whose intent is being worked out. */
typedef struct onlooker {
    const ng_crowd *crowd;
    uint32_t number;
    ng_walker *walker;
    member *own;
    const disc *body;
    const member_snapshot *shown;
} onlooker;

/* Two on one spot part along a line that is drawn by lot. */
static inline vec2 normal_by_lot(uint32_t number, uint32_t other) {
    uint64_t pair = (uint64_t)NG_MIN(number, other) << 32 | NG_MAX(number, other);
    vec2 way = vec2_unit((vec2){share_by_lot(pair) - 0.5, share_by_lot(~pair) - 0.5});
    return vec2_scale(way, number < other ? 1 : -1);
}

/* False if it is the member itself, is on another floor, or has its rim further off than `reach`. */
NG_INLINE bool meet(const ng_crowd *crowd, const disc *body, const disc *other, double reach, encounter *made) {
    vec2 offset = vec2_sub(other->place, body->place);
    double both_radii = body->radius + other->radius;
    double squared = vec2_dot(offset, offset);
    if (squared > (both_radii + reach) * (both_radii + reach) || other->number == body->number ||
        !disc_minds(body, other) || (other->flags & DISC_ALOFT))
        return false;
    double distance = sqrt(squared);
    vec2 normal = distance > 0 ? vec2_scale(offset, 1 / distance) : normal_by_lot(body->number, other->number);
    *made = (encounter){other, &crowd->snapshots.items[other->number], offset, normal, distance, both_radii};
    return true;
}

static inline bool is_touching(const encounter *met) {
    return met->distance < TOUCHING * met->both_radii;
}

/* From -1 to 1, for two who walk. To the other it is the opposite. */
static inline double how_far_behind(const onlooker *viewer, const encounter *met) {
    return vec2_dot(met->normal, vec2_mix(viewer->shown->heading, met->shown->heading, 0.5));
}

static inline bool have_same_goal(const member_snapshot *a, const member_snapshot *b, double both_radii) {
    return vec2_distance_squared(a->goal, b->goal) < SAME_GOAL_SQUARED * both_radii * both_radii;
}

/* For one who walks: it is short of its goal, and goes round those who have settled to where there is room. */
static inline bool is_heading_for_room(const onlooker *viewer) {
    return viewer->shown->insists && !vec2_is_zero(viewer->own->gathering.offset);
}

/* Whether one who has stopped takes up the goal of one who walks. */
static inline bool takes_up_goal(const member_snapshot *stopped, const member_snapshot *walking, double both_radii) {
    if (stopped->is_blocked && have_same_goal(stopped, walking, both_radii)) return true;
    return stopped->has_stopped &&
           (have_same_goal(stopped, walking, both_radii) || (stopped->is_loose && walking->seeks_room) ||
            vec2_distance_squared(stopped->home, walking->goal) < SAME_GOAL_SQUARED * both_radii * both_radii);
}

/* Whether one who stands leaves it to one who walks to go round, for as long as that gets anywhere. */
static inline bool stands_firm(const member_snapshot *standing, const member_snapshot *walking) {
    return (standing->holds_ground || standing->weight >= 2 * walking->weight) && !walking->is_detoured;
}

#endif
