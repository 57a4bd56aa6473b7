#include "core/crowd/avoidance.h"

#include "core/queries/contact/room.h"
#include "core/walk/follower.h"
#include "core/walk/motion.h"

enum { LEAST_STREAM = 3 };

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
    const member_snapshot *own = viewer->shown;
    vec2 closing = vec2_sub(vec2_scale(own->heading, own->pace), met->shown->velocity);
    double approach = vec2_dot(met->offset, closing);
    double squared = vec2_dot(closing, closing);
    double room = PASSING_DISTANCE * met->both_radii;
    double across = vec2_cross(met->offset, closing);
    /* Most pass by. One branch for all the ways of doing so is easier to predict than one for each. */
    int signs =
        (approach > 0) + (approach <= AVOIDANCE_HORIZON * squared) + (across * across <= 1.001 * room * room * squared);
    if (signs < 3) return;
    double when = approach / squared;
    if (own->aims_at_stop && when * own->pace > own->distance + met->both_radii / 2) return;
    vec2 left = vec2_scale(left_of(closing), 1 / sqrt(squared));
    double miss = vec2_dot(met->offset, left);
    if (fabs(miss) >= room) return;
    bool is_head_on = met->shown->role == ROLE_WALKING && vec2_dot(own->heading, met->shown->heading) < -HEAD_ON;
    double side = miss + (is_head_on ? RIGHT_HAND_BIAS : TOUCH) * met->both_radii > 0 ? -1 : 1;
    double share = met->shown->role == ROLE_FIXED ? 1 : met->shown->weight / (own->weight + met->shown->weight);
    /* In a queue there is no getting past. */
    bool is_in_queue = met->shown->role == ROLE_WALKING && vec2_dot(own->heading, met->shown->heading) > IN_QUEUE &&
                       vec2_length(met->shown->velocity) < met->shown->pace / 2;
    if (is_in_queue) share *= QUEUE_DODGE;
    self->dodge = vec2_along(self->dodge, left, side * share * (room + side * miss) / NG_MAX(when, QUICKEST_DODGE));
}

/* The corner offset that would keep it beside one who is on the inside of the same turn. */
static double corner_offset_beside(const member_snapshot *own, const encounter *met) {
    const member_snapshot *other = met->shown;
    if (own->corner_offset * other->corner_offset <= 0 || vec2_dot(own->heading, other->heading) < IN_ONE_TURN)
        return 0;
    double inwards = vec2_dot(met->offset, left_of(own->heading)) * copysign(1, own->corner_offset);
    double ahead = fabs(vec2_dot(met->offset, own->heading));
    if (inwards < met->both_radii / 2 || inwards > 3 * met->both_radii || ahead > 1.5 * met->both_radii) return 0;
    return fabs(other->corner_offset) + NG_MIN(inwards, PASSING_DISTANCE * met->both_radii);
}

static double pace_behind(const onlooker *viewer, const encounter *met) {
    vec2 heading = viewer->shown->heading;
    double headway = viewer->own->headway;
    double ahead = vec2_dot(met->offset, heading);
    double aside = vec2_cross(met->offset, heading) / (headway > 0 ? HEADWAY_WIDTH : FOLLOWING_WIDTH);
    int signs = (ahead > 0) + (fabs(aside) < met->both_radii) +
                (vec2_dot(heading, met->shown->heading) >= (headway > 0 ? 0 : SAME_WAY));
    if (signs < 3 || how_far_behind(viewer, met) <= 0) return INFINITY;
    double gap = NG_MAX(ahead - sqrt(met->both_radii * met->both_radii - aside * aside), 0);
    double lead = NG_MAX(vec2_dot(met->shown->velocity, met->shown->heading), 0);
    /* One who goes at its full pace is in no queue, and is followed as closely as need be. */
    double pace = gap / FOLLOWING_TIME + lead * (LEAD_SHARE + (1 - LEAD_SHARE) * lead / met->shown->pace);
    return headway > 0 ? NG_MIN(pace, gap / headway) : pace;
}

/* One who meets its gathering well outside the rim walks along it for a while, in search of where it is thinner. */
static bool is_skirting(const onlooker *viewer) {
    const gathering *own = &viewer->own->gathering;
    if (viewer->shown->insists) return is_heading_for_room(viewer);
    return own->has_company && own->skirted_for < LONGEST_SKIRTING &&
           vec2_distance(viewer->body->place, from_above(viewer->own->end)) >
               own->radius * GATHERING_RIM + viewer->body->radius;
}

/* One who is held up is queued behind, however slow it is by nature. */
static bool is_overtaken(const onlooker *viewer, const encounter *met) {
    const member_snapshot *other = met->shown;
    return viewer->shown->pace > OVERTAKING * other->pace && other->role == ROLE_WALKING &&
           vec2_dot(other->velocity, viewer->shown->heading) > other->pace / 2 && viewer->own->passage.count == 0;
}

static bool seeks_gap_in_ring(const onlooker *viewer) {
    return is_heading_for_room(viewer) && ng_walker_has_range(viewer->walker);
}

/* A pack flows round its quarry: each goes round those who are stuck before it, on the hand where there are fewer. */
static bool is_stuck_in_pack(avoidance *self, const onlooker *viewer, const encounter *met) {
    const member_snapshot *other = met->shown;
    if (other->has_stopped || !seeks_gap_in_ring(viewer) || !have_same_goal(other, viewer->shown, met->both_radii))
        return false;
    self->pack_on_left += vec2_cross(viewer->shown->heading, met->normal) * met->both_radii / (met->distance + TOUCH);
    return vec2_length(other->velocity) < HELD_UP * other->pace &&
           vec2_dot(met->normal, viewer->shown->heading) > AHEAD;
}

void ng_heed_for_avoidance(avoidance *self, const onlooker *viewer, const encounter *met) {
    const member_snapshot *other = met->shown;
    if (other->role == ROLE_CROSSING) return;
    bool is_skirted = other->has_stopped && other->yields_to == NOBODY && is_skirting(viewer) &&
                      (viewer->shown->insists || have_same_goal(other, viewer->shown, met->both_radii));
    if (is_stuck_in_pack(self, viewer, met) || (other->role == ROLE_FIXED && !is_drifting(other)) || is_skirted ||
        is_overtaken(viewer, met) || (other->role == ROLE_STANDING && stands_firm(other, viewer->shown))) {
        keep_post(self, met);
        return;
    }
    bool is_fellow = viewer->own->is_in_throng && other->role == ROLE_WALKING &&
                     vec2_dot(viewer->shown->heading, other->heading) > IN_QUEUE;
    if (!is_fellow) dodge(self, viewer, met);
    if (other->role != ROLE_WALKING) return;
    if (!is_fellow) self->corner_offset = NG_MAX(self->corner_offset, corner_offset_beside(viewer->shown, met));
    self->queue_pace = NG_MIN(self->queue_pace, pace_behind(viewer, met));
}

/* Turns a heading to one hand until it leads past all the posts. Returns how far it has turned, from 0 to 4. */
static double sweep_past_posts(const avoidance *self, double reach, double side, vec2 *heading) {
    const vec2 wanted = *heading;
    for (uint32_t round = 0; round <= self->post_count; round++) {
        const post *met = NULL;
        for (const post *each = self->posts; each < self->posts + self->post_count && !met; each++) {
            double ahead = vec2_dot(each->normal, *heading) * each->distance;
            double aside = fabs(vec2_cross(each->normal, *heading)) * each->distance;
            double room = NG_MIN(POST_IN_THE_WAY * each->both_radii, each->distance);
            if (ahead > TOUCH && ahead < reach + each->both_radii / 2 && aside < room - TOUCH) met = each;
        }
        if (!met) break;
        double sine = NG_MIN(POST_PASSING * met->both_radii / met->distance, 1);
        *heading = vec2_along(vec2_scale(met->normal, sqrt(1 - sine * sine)), left_of(met->normal), side * sine);
    }
    double turned = 1 - vec2_dot(wanted, *heading);
    return vec2_cross(wanted, *heading) * side >= 0 ? turned : 4 - turned;
}

/* It keeps to one hand until the way is clear, or it would go to and fro before a long row. */
static vec2 heading_past_posts(const avoidance *self, const onlooker *viewer) {
    member *own = viewer->own;
    const member_snapshot *shown = viewer->shown;
    vec2 leftwards = shown->heading;
    vec2 rightwards = shown->heading;
    double to_left = self->post_count > 0 ? sweep_past_posts(self, shown->distance, 1, &leftwards) : 0;
    if (to_left <= TOUCH * TOUCH) {
        own->detour_side = 0;
        return shown->heading;
    }
    double to_right = sweep_past_posts(self, shown->distance, -1, &rightwards);
    own->gathering.skirted_for += viewer->crowd->seconds;
    if (own->detour_side == 0) own->detour_side = to_left < to_right ? 1 : -1;
    double before = viewer->walker->stalled_for - viewer->crowd->seconds;
    if (before > 0 && floor(viewer->walker->stalled_for / LONGEST_DETOUR_STALL) > floor(before / LONGEST_DETOUR_STALL))
        own->detour_side = -own->detour_side;
    if (fabs(self->pack_on_left) > LOPSIDED &&
        vec2_length(from_above(viewer->walker->velocity)) < HELD_UP * shown->pace)
        own->detour_side = self->pack_on_left > 0 ? -1 : 1;
    /* In a doorway, the only way round its gathering leads out again. */
    if (shown->seeks_room && NG_MIN(to_left, to_right) > WIDEST_SKIRTING && !ng_walker_has_range(viewer->walker))
        return shown->heading;
    return own->detour_side > 0 ? leftwards : rightwards;
}

/* A stream is seen from further off than a body, as it takes time to make room for it. */
static void look_for_streams(const onlooker *viewer) {
    const disc *body = viewer->body;
    const member_snapshot *shown = viewer->shown;
    member *own = viewer->own;
    own->is_in_counterflow = false;
    own->oncoming = 0;
    /* Its queue has the gate to itself. */
    if (own->is_in_throng) return;
    double length = NG_MIN(STREAM_SIGHT * body->radius, shown->aims_at_stop ? shown->distance : INFINITY);
    double half_width = STREAM_HALF_WIDTH * body->radius;
    disc_iterator near = discs_near(&viewer->crowd->table, vec2_along(body->place, shown->heading, length / 2),
                                    length / 2 + half_width / 2);
    int opposed = 0;
    int in_the_way = 0;
    for (const disc *other; (other = next_disc(&near));) {
        vec2 offset = vec2_sub(other->place, body->place);
        double ahead = vec2_dot(offset, shown->heading);
        double left = vec2_cross(shown->heading, offset);
        /* Without branches, as they could not be foreseen. */
        int is_opposed = (ahead > 0) & (ahead <= length) & (fabs(left) <= half_width + other->radius) &
                         (other->low < body->high) & (body->low < other->high) &
                         !(body->ignored_teams & other->team_bit) &
                         (other->heading_x * shown->heading.x + other->heading_z * shown->heading.z < 0);
        opposed += is_opposed;
        in_the_way += is_opposed & (left < STREAM_LEFT_REACH * body->radius + other->radius);
    }
    own->is_in_counterflow = opposed >= LEAST_STREAM;
    if (in_the_way <= 1) return;
    /* Moving over must not lead it into the wall beside a door. */
    vec2 slant = vec2_unit(vec2_along(shown->heading, left_of(shown->heading), -SIDEWAYS_SLANT));
    double room =
        ng_room_along(viewer->walker->grid, viewer->walker->position, slant, 4 * body->radius) / (4 * body->radius);
    own->oncoming = NG_MIN((in_the_way - 1.0) / LEAST_STREAM, NG_MAX(room, LEAST_KEEPING_RIGHT));
}

/* Bodies that are wedged into an arch hold each other up. Every second, some of them are chosen by lot to step back. */
static bool backs_off(const avoidance *self, const onlooker *viewer) {
    if (viewer->walker->stalled_for < LONGEST_WEDGED || self->queue_pace < viewer->shown->pace / 2) return false;
    uint64_t second = (uint64_t)NG_MIN(viewer->crowd->clock, UINT32_MAX);
    return viewer->crowd->intents.items[viewer->number].neighbour_count > 0 &&
           share_by_lot(second << 32 | viewer->number) < BACKING_SHARE;
}

vec2 ng_avoid(const avoidance *self, const onlooker *viewer) {
    ng_walker *walker = viewer->walker;
    member *own = viewer->own;
    const member_snapshot *shown = viewer->shown;
    double seconds = viewer->crowd->seconds;
    double blend = (seconds + own->coasted) / (seconds + own->coasted + SWERVE_TIME);
    /* Once it has a corner offset it keeps most of it, though the one inside falls behind. */
    own->corner_offset.width += (self->corner_offset - own->corner_offset.width) *
                                (self->corner_offset > own->corner_offset.width ? blend : blend / 16);
    if (shown->glances) look_for_streams(viewer);
    vec2 aside = vec2_along(vec2_at_most(self->dodge, (WIDEST_DODGE - STREAM_DODGE * own->oncoming) * shown->pace),
                            left_of(shown->heading), -KEEPING_RIGHT * own->oncoming * shown->pace);
    own->swerve = vec2_mix(own->swerve, aside, blend);
    if (vec2_dot(own->swerve, own->swerve) < 1e-8 * shown->pace * shown->pace) own->swerve = (vec2){0, 0};

    double forward_pace =
        ng_clamp(self->queue_pace, (own->is_in_counterflow ? CREEP_IN_COUNTERFLOW : CREEP) * shown->pace, shown->pace);
    vec2 velocity = vec2_scale(heading_past_posts(self, viewer), forward_pace);
    double nearness = shown->aims_at_stop ? NG_MIN(shown->distance / (4 * viewer->body->radius), 1) : 1;
    velocity = vec2_along(velocity, own->swerve,
                          nearness * nearness *
                              NG_MAX(forward_pace / shown->pace, own->is_in_counterflow ? SIDLING_IN_COUNTERFLOW : 0));
    velocity = vec2_at_most(velocity, pace_towards(walker, shown->pace, shown->distance, shown->aims_at_stop, seconds));
    if (backs_off(self, viewer)) velocity = vec2_scale(shown->heading, -shown->pace / 2);

    /* It faces the way that it has lately meant to go, so one who is held up does not spin. */
    if (!walker_has_limits(walker) && vec2_dot(velocity, shown->heading) > 0)
        walker->facing =
            vec2_mix(vec2_at_most(walker->facing, 1), vec2_scale(velocity, 1 / shown->pace), NG_MIN(2 * blend, 1));
    return velocity;
}
