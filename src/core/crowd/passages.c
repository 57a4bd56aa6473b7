#include "core/crowd/passages.h"

#include "core/crowd/queues.h"
#include "core/queries/contact/room.h"
#include "core/queries/ground/heights.h"

enum { MOST_SAMPLES = 256 };

typedef struct route_scan {
    const ng_grid *grid;
    passage *found;
    double radius;
    double needed;    /* Room for its centre, from side to side, in which it could pass anyone. */
    double lookahead; /* For an entrance. */
    double walked;
    double narrow_at;    /* How far along it last was narrow. */
    ng_vec3 behind;      /* The sample before. */
    ng_vec3 exit;        /* The first open sample after a narrow one... */
    uint32_t exit_count; /* ...and how many points the passage had then. */
    bool was_narrow;
    int samples;
} route_scan;

/* Infinite where it is wide enough for anyone. */
static double width_at(const route_scan *self, ng_vec3 point, vec2 way) {
    vec2 left = left_of(way);
    vec2 right = vec2_scale(left, -1);
    if (ng_has_plain_room(self->grid, point, left, self->needed) ||
        ng_has_plain_room(self->grid, point, right, self->needed))
        return INFINITY;
    if (self->grid->sparse) ng_put_on_ground(self->grid, &point);
    double room = ng_room_along(self->grid, point, left, self->needed);
    if (room < self->needed) room += ng_room_along(self->grid, point, right, self->needed - room + TOUCH);
    return room < self->needed ? room + 2 * self->radius : INFINITY;
}

/* Keeps only the turns, and leaves room for the exit. False once it is full. */
static bool add_point(route_scan *self, ng_vec3 point) {
    passage *found = self->found;
    ng_vec3 *last = &found->points[found->count - 1];
    if (found->count > 1 && found->count > self->exit_count) {
        ng_vec3 chord = vec3_unit(vec3_sub(point, last[-1]));
        ng_vec3 aside = vec3_cross(chord, vec3_sub(*last, last[-1]));
        if (vec3_dot(aside, aside) < self->radius * self->radius / 4) found->count--;
    }
    found->points[found->count++] = point;
    return found->count < MOST_PASSAGE_POINTS - 1;
}

static void note_narrow(route_scan *self, double width) {
    passage *found = self->found;
    if (found->count == 0) {
        *found = (passage){.count = 1, .points = {self->behind}, .width = width, .distance = self->walked};
    }
    found->width = NG_MIN(found->width, width);
    self->narrow_at = self->walked;
    self->was_narrow = true;
    self->exit_count = 0;
}

/* Returns whether to go on. */
static bool take_sample(route_scan *self, ng_vec3 point, vec2 way) {
    double width = width_at(self, point, way);
    if (isfinite(width)) note_narrow(self, width);
    if (isinf(width) && self->was_narrow) {
        self->was_narrow = false;
        self->exit = point;
        self->exit_count = self->found->count;
    }
    self->behind = point;
    if (++self->samples == MOST_SAMPLES) return false;
    if (self->found->count == 0) return self->walked < self->lookahead;
    return self->walked - self->narrow_at < LEAST_BAY * self->radius;
}

static bool scan_leg(route_scan *self, ng_vec3 from, ng_vec3 to) {
    double length = distance_from_above(from, to);
    vec2 way = way_from_above(from, to);
    double spacing = NG_MAX(1.5 * self->radius, 0.5);
    double before = self->walked;
    double in_sight = NG_MIN(length, self->lookahead - before);
    if (self->found->count == 0 &&
        ng_is_plainly_open(self->grid, from_above(from), vec2_along(from_above(from), way, in_sight), self->needed)) {
        self->walked += length;
        self->behind = to;
        return self->walked < self->lookahead;
    }
    ng_vec3 point = from;
    for (int n = 0; n * spacing < length; n++) {
        if (n > 0) point = ng_roughly_towards(self->grid, point, vec2_along(from_above(from), way, n * spacing));
        self->walked = before + n * spacing;
        if (!take_sample(self, point, way)) return false;
    }
    self->walked = before + length;
    if (self->found->count == 0) return true;
    /* Or a passage in which the route ends would double back to its last sample, against those who follow. */
    self->behind = to;
    return add_point(self, to);
}

static bool scan_link(route_scan *self, ng_vec3 from, ng_vec3 to) {
    bool is_first = self->found->count == 0;
    note_narrow(self, 0);
    if (!self->found->has_link) self->found->landing = to;
    self->found->has_link = true;
    self->behind = to;
    return (!is_first || add_point(self, from)) && add_point(self, to);
}

static void scan_route(route_scan *self, const walked_route *way) {
    bool goes_on = true;
    for (size_t n = way->next; goes_on && n < way->plan.points.count; n++) {
        const ng_vec3 *to = &way->plan.points.items[n];
        goes_on = route_link_to(&way->plan, n) ? scan_link(self, to[-1], *to) : scan_leg(self, to[-1], *to);
    }
    passage *found = self->found;
    if (found->count == 0) return;
    if (!self->was_narrow) found->count = self->exit_count;
    found->points[found->count++] = self->was_narrow ? self->behind : self->exit;
}

void ng_scan_for_passage(member *own, const ng_walker *walker, uint32_t number, double widest, double clock) {
    if (own->until_scan > 0) return;
    own->until_scan = PASSAGE_INTERVAL * (0.75 + share_by_lot(number) / 2);
    double radius = body_radius_of(walker);
    double stride = walker->speed * walker_cells_per_unit(walker) * PASSAGE_INTERVAL;
    bool had_passage = own->passage.count > 0;
    double distance_before = own->passage.distance;
    bool looks_far = own->is_queued || (had_passage && distance_before > 0);
    route_scan along = {.grid = walker->grid,
                        .found = &own->passage,
                        .radius = radius,
                        .needed = 2 * PASSING_ROOM * (radius + NG_MAX(widest, radius)) - 2 * radius,
                        .lookahead = (looks_far ? QUEUE_LOOKAHEAD : LOOKAHEAD) * radius + stride,
                        .behind = walker->position};
    own->passage.count = 0;
    scan_route(&along, &walker->route);
    if (own->passage.count == 0) return;
    bool is_another = own->turn.is_granted && own->passage.distance > distance_before + LEAST_BAY * radius;
    if (!had_passage || is_another) own->turn = (turn){.asked_at = clock};
    own->turn.is_to_be_judged = true;
}

static bool legs_are_near(const ng_vec3 *a, const ng_vec3 *b, double distance) {
    if (NG_MIN(a[0].y, a[1].y) > NG_MAX(b[0].y, b[1].y) + distance ||
        NG_MIN(b[0].y, b[1].y) > NG_MAX(a[0].y, a[1].y) + distance)
        return false;
    const vec2 ends[2][2] = {{from_above(a[0]), from_above(a[1])}, {from_above(b[0]), from_above(b[1])}};
    bool cross = true;
    for (int leg = 0; leg < 2; leg++) {
        const vec2 *own = ends[leg];
        const vec2 *other = ends[1 - leg];
        for (int end = 0; end < 2; end++) {
            if (ng_point_segment_distance_squared(other[end], own[0], own[1]) < distance * distance) return true;
        }
        cross = cross && vec2_turn(own[0], own[1], other[0]) * vec2_turn(own[0], own[1], other[1]) < 0;
    }
    return cross;
}

static bool legs_are_opposed(const ng_vec3 *a, const ng_vec3 *b) {
    ng_vec3 first = vec3_sub(a[1], a[0]);
    ng_vec3 second = vec3_sub(b[1], b[0]);
    double along = vec3_dot(first, second);
    return along < 0 && along * along > vec3_dot(first, first) * vec3_dot(second, second) / 16;
}

/* Those who come to a link from either side of it are in one queue, though they face each other. */
static bool take_one_link(const passage *a, const passage *b) {
    return a->has_link && b->has_link && vec3_equal(a->landing, b->landing);
}

/* Whether two members would meet head on where they cannot pass. */
static bool passages_conflict(const passage *a, const passage *b, double both_radii) {
    if (NG_MAX(a->width, b->width) >= 2 * PASSING_ROOM * both_radii || take_one_link(a, b)) return false;
    for (const ng_vec3 *first = a->points; first + 1 < a->points + a->count; first++) {
        for (const ng_vec3 *second = b->points; second + 1 < b->points + b->count; second++) {
            if (legs_are_opposed(first, second) && legs_are_near(first, second, PASSING_ROOM * both_radii)) return true;
        }
    }
    return false;
}

static bool is_inside(const member *own) {
    return own->passage.distance == 0;
}

static bool asked_before(const ng_crowd *crowd, uint32_t number, uint32_t other) {
    double first = crowd->members.items[number].turn.asked_at;
    double second = crowd->members.items[other].turn.asked_at;
    return first < second || (first == second && number < other);
}

static bool goes_before(const ng_crowd *crowd, uint32_t number, uint32_t other) {
    const member *own = &crowd->members.items[number];
    const member *rival = &crowd->members.items[other];
    if (crowd->discs.items[number].flags & DISC_CROSSING) return true;
    if (own->detour.backs_out != rival->detour.backs_out) return own->detour.backs_out;
    /* Where passages branch, those who wait could wait for each other in a ring. */
    if (!own->turn.is_granted && crowd->clock - rival->turn.asked_at > LONGEST_WAIT) return false;
    /* One who is in the passage must get out of it before anyone can get through. */
    if (is_inside(own) != is_inside(rival)) return is_inside(own);
    if (own->turn.is_granted != rival->turn.is_granted && is_inside(own)) return own->turn.is_granted;
    if (own->turn.is_granted) return !rival->turn.is_granted || asked_before(crowd, number, other);
    return !rival->turn.is_granted && rival->turn.asked_at - own->turn.asked_at > LONGEST_STREAM;
}

/* Those who come to a door along the wall from either hand face each other too. */
static bool merge_at_gate(const ng_crowd *crowd, uint32_t number, uint32_t other) {
    const member *own = &crowd->members.items[number];
    return are_in_one_queue(own, &crowd->members.items[other]) &&
           crowd->queues.items[own->queueing.number].gate.link == 0 &&
           ng_is_near_gate(crowd, own, walker_at(crowd, number));
}

static bool has_way_clear(const ng_crowd *crowd, uint32_t number) {
    const passage *own = &crowd->members.items[number].passage;
    for (size_t n = 0; n < crowd->claimants.count; n++) {
        uint32_t other = crowd->claimants.items[n];
        double both_radii = crowd->discs.items[number].radius + crowd->discs.items[other].radius;
        bool is_ignored = crowd->discs.items[number].ignored_teams & crowd->discs.items[other].team_bit;
        if (other != number && !is_ignored && goes_before(crowd, other, number) &&
            passages_conflict(own, &crowd->members.items[other].passage, both_radii) &&
            !merge_at_gate(crowd, number, other))
            return false;
    }
    return true;
}

void ng_grant_turns(ng_crowd *crowd) {
    for (size_t n = 0; n < crowd->claimants.count; n++) {
        uint32_t number = crowd->claimants.items[n];
        member *own = &crowd->members.items[number];
        if (!own->turn.is_to_be_judged) continue;
        own->turn.is_to_be_judged = false;
        bool gives_up = own->turn.is_granted && walker_at(crowd, number)->stalled_for > LONGEST_STALL_WITH_TURN &&
                        crowd->clock - own->turn.asked_at > LONGEST_STALL_WITH_TURN;
        if (gives_up) own->turn.asked_at = crowd->clock;
        own->turn.is_granted = !gives_up && has_way_clear(crowd, number);
    }
}
