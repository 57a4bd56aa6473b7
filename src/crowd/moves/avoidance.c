#include "crowd/moves/avoidance.h"

#include "walk/steering.h"

/* Seconds: how far ahead a meeting matters, the least in which it tries to get clear, and how soon a swerve builds up. */
#define HORIZON 2.5
#define QUICKEST_DODGE 0.5
#define SWERVE_TIME 0.25
/* As a share of both radii: the distance at which it likes to pass. */
#define PASSING_DISTANCE 1.15
/* Likewise: one who is met head on is passed on the right unless it is this far on that side already. */
#define RIGHT_HAND_BIAS 0.6
/* Seconds without headway after which it tries the other way round. */
#define LONGEST_DETOUR_STALL 3.0

static void keep_post(avoidance *self, const encounter *met) {
    post added = {met->normal, met->distance, met->both_radii};
    if (self->post_count < MOST_POSTS) {
        self->posts[self->post_count++] = added;
        return;
    }
    post *furthest = self->posts;
    for (post *each = self->posts; each < self->posts + MOST_POSTS; each++) {
        if (each->distance > furthest->distance) furthest = each;
    }
    if (added.distance < furthest->distance) *furthest = added;
}

static void dodge(avoidance *self, const onlooker *viewer, const encounter *met) {
    const stance *own = viewer->shown;
    vec2 closing = vec2_sub(vec2_scale(own->heading, own->pace), met->shown->velocity);
    double approach = vec2_dot(met->offset, closing);
    double squared = vec2_dot(closing, closing);
    if (approach <= 0 || approach > HORIZON * squared) return;
    double when = approach / squared;
    if (own->aims_at_stop && when * own->pace > own->distance + met->both_radii / 2) return;
    vec2 left = vec2_scale(left_of(closing), 1 / sqrt(squared));
    double miss = vec2_dot(met->offset, left);
    double room = PASSING_DISTANCE * met->both_radii;
    if (fabs(miss) >= room) return;
    bool is_head_on = met->shown->role == ROLE_WALKING && vec2_dot(own->heading, met->shown->heading) < -0.5;
    double side = miss + (is_head_on ? RIGHT_HAND_BIAS : TOUCH) * met->both_radii > 0 ? -1 : 1;
    double share = met->shown->weight / (own->weight + met->shown->weight);
    self->dodge = vec2_along(self->dodge, left, side * share * (room + side * miss) / NG_MAX(when, QUICKEST_DODGE));
}

/* The berth that would keep it beside one who is on the inside of the same turn. */
static double berth_beside(const stance *own, const encounter *met) {
    const stance *other = met->shown;
    if (own->berth * other->berth <= 0 || vec2_dot(own->heading, other->heading) < 0.7) return 0;
    double inwards = vec2_dot(met->offset, left_of(own->heading)) * copysign(1, own->berth);
    double ahead = fabs(vec2_dot(met->offset, own->heading));
    if (inwards < met->both_radii / 2 || inwards > 3 * met->both_radii || ahead > 1.5 * met->both_radii) return 0;
    return fabs(other->berth) + NG_MIN(inwards, PASSING_DISTANCE * met->both_radii);
}

void ng_heed_for_avoidance(avoidance *self, const onlooker *viewer, const encounter *met) {
    const stance *other = met->shown;
    if (other->role == ROLE_CROSSING) return;
    if (other->role == ROLE_FIXED || (other->role == ROLE_STANDING && stands_firm(other, viewer->shown))) {
        keep_post(self, met);
        return;
    }
    dodge(self, viewer, met);
    if (other->role == ROLE_WALKING) self->berth = NG_MAX(self->berth, berth_beside(viewer->shown, met));
}

/* Turns a heading to one hand until it leads past all the posts. Returns how far it has turned, from 0 to 4. */
static double sweep_past_posts(const avoidance *self, double reach, double side, vec2 *heading) {
    const vec2 wanted = *heading;
    for (uint32_t round = 0; round <= self->post_count; round++) {
        const post *met = NULL;
        for (const post *each = self->posts; each < self->posts + self->post_count && !met; each++) {
            double ahead = vec2_dot(each->normal, *heading) * each->distance;
            double aside = fabs(vec2_cross(each->normal, *heading)) * each->distance;
            double room = NG_MIN(1.04 * each->both_radii, each->distance);
            if (ahead > TOUCH && ahead < reach + each->both_radii / 2 && aside < room - TOUCH) met = each;
        }
        if (!met) break;
        double sine = NG_MIN(1.08 * met->both_radii / met->distance, 1);
        *heading = vec2_along(vec2_scale(met->normal, sqrt(1 - sine * sine)), left_of(met->normal), side * sine);
    }
    double turned = 1 - vec2_dot(wanted, *heading);
    return vec2_cross(wanted, *heading) * side >= 0 ? turned : 4 - turned;
}

/* It keeps to one hand until the way is clear, or it would go to and fro before a long row. */
static vec2 heading_past_posts(const avoidance *self, const onlooker *viewer) {
    member *own = viewer->own;
    const stance *shown = viewer->shown;
    vec2 leftwards = shown->heading;
    vec2 rightwards = shown->heading;
    double to_left = self->post_count > 0 ? sweep_past_posts(self, shown->distance, 1, &leftwards) : 0;
    if (to_left <= TOUCH * TOUCH) {
        own->detour_side = 0;
        return shown->heading;
    }
    double to_right = sweep_past_posts(self, shown->distance, -1, &rightwards);
    if (own->detour_side == 0) own->detour_side = to_left < to_right ? 1 : -1;
    double before = own->stalled_for - viewer->crowd->seconds;
    if (before > 0 && floor(own->stalled_for / LONGEST_DETOUR_STALL) > floor(before / LONGEST_DETOUR_STALL))
        own->detour_side = -own->detour_side;
    return own->detour_side > 0 ? leftwards : rightwards;
}

static vec2 keep_within_limits(ng_walker *walker, const stance *shown, vec2 velocity, double seconds) {
    vec2 heading = vec2_unit(velocity);
    double pace = vec2_length(velocity);
    if (pace <= 0) return ng_accelerate(walker, velocity, seconds);
    if (shown->role == ROLE_WALKING) pace = ng_safe_pace(walker, heading, pace, seconds);
    pace *= ng_turn_towards(walker, heading, shown->distance, pace, seconds);
    return ng_accelerate(walker, vec2_scale(vec2_unit(walker->facing), pace), seconds);
}

vec2 ng_avoid(const avoidance *self, const onlooker *viewer, ng_walker *walker) {
    member *own = viewer->own;
    const stance *shown = viewer->shown;
    double seconds = viewer->crowd->seconds;
    double blend = seconds / (seconds + SWERVE_TIME);
    /* Once it has a berth it keeps most of it, though the one inside falls behind. */
    own->berth.width += (self->berth - own->berth.width) * (self->berth > own->berth.width ? blend : blend / 16);
    own->swerve = vec2_mix(own->swerve, vec2_at_most(self->dodge, 1.2 * shown->pace), blend);
    if (vec2_dot(own->swerve, own->swerve) < 1e-8 * shown->pace * shown->pace) own->swerve = (vec2){0, 0};

    vec2 velocity = vec2_scale(heading_past_posts(self, viewer), shown->pace);
    double nearness = shown->aims_at_stop ? NG_MIN(shown->distance / (4 * viewer->body->radius), 1) : 1;
    velocity = vec2_along(velocity, own->swerve, nearness * nearness);
    /* It does not stride past its aim, which could carry it into the wall beyond. */
    double leeway = shown->aims_at_stop ? 0 : viewer->body->radius / 4;
    velocity = vec2_at_most(velocity, NG_MIN(shown->pace, (shown->distance + leeway) / seconds));
    if (walker_has_limits(walker)) return keep_within_limits(walker, shown, velocity, seconds);
    if (!vec2_is_zero(velocity)) {
        bool has_heading = !vec2_is_zero(walker->facing);
        walker->facing = vec2_mix(vec2_unit(walker->facing), vec2_unit(velocity), has_heading ? NG_MIN(2 * blend, 1) : 1);
    }
    return velocity;
}
