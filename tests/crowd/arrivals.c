#include "arrivals.h"

#include "../ground/judge.h"

#define PI 3.14159265358979323846

static bool share_storey(ng_vec3 a, ng_vec3 b) {
    return fabs(a.y - b.y) < 1.8;
}

static double gap_between(const body *one, const body *other) {
    return share_storey(one->place, other->place) ? apart(one->place, other->place) - one->radius - other->radius
                                                  : INFINITY;
}

/* Of those who are joined to the goal by bodies that are in touch, the largest radius; 0 if this one is not. */
static double largest_in_touch(const throng *self, const body *who) {
    bool is_reached[MOST_BODIES] = {false};
    const body *waiting[MOST_BODIES] = {who};
    is_reached[who - self->bodies] = true;
    double largest = 0;
    double nearest = INFINITY;
    for (int count = 1; count > 0;) {
        const body *each = waiting[--count];
        largest = fmax(largest, each->radius);
        if (share_storey(each->place, who->goal)) nearest = fmin(nearest, apart(each->place, who->goal) - each->radius);
        for (const body *other = self->bodies; other < self->bodies + self->count; other++) {
            if (is_reached[other - self->bodies] || gap_between(each, other) > fmin(each->radius, other->radius) + 1e-6)
                continue;
            is_reached[other - self->bodies] = true;
            waiting[count++] = other;
        }
    }
    return nearest <= largest ? largest : 0;
}

/* With room to spare, so that it is no doorway. Writes the height that it comes to. */
static bool leads_straight(const throng *self, ng_vec3 from, ng_vec3 *to, double radius) {
    if (self->walls) {
        enum { PLACES = 8 };
        for (int n = 1; n <= PLACES; n++) {
            ng_vec3 place = between(from, *to, (double)n / PLACES);
            if (trouble_on_way(self->walls, from, &place) || trouble_around(self->walls, place, radius, 8))
                return false;
        }
        return !trouble_on_way(self->walls, from, to);
    }
    for (ng_obstacle_id id = 0; (id = ng_world_next_obstacle(self->f.world, id));) {
        ng_obstacle shape;
        OK(ng_world_get_obstacle(self->f.world, id, &shape, sizeof shape, NULL));
        plain_outline outline = plain_outline_of(&shape, 0.05, 2);
        if (!(shape.flags & NG_OBSTACLE_COST_AREA) && plain_clearance(&outline, from, *to, radius) < radius)
            return false;
    }
    return fabs(to->x) < self->f.desc.size_x / 2 - radius && fabs(to->z) < self->f.desc.size_z / 2 - radius;
}

static bool is_free_of_bodies(const throng *self, ng_vec3 point, double radius) {
    for (const body *each = self->bodies; each < self->bodies + self->count; each++) {
        if (share_storey(each->place, point) && apart(each->place, point) < each->radius + radius) return false;
    }
    return true;
}

/* It may be half as far again as the nearest free room, and a body's width more. */
static void check_no_room_nearer(const throng *self, const body *who, double largest) {
    enum { RAYS = 24 };
    double nearest_allowed = (apart(who->place, who->goal) - 2 * largest) / 1.5;
    for (int ring = 0; ring * largest < nearest_allowed; ring++) {
        double room = fmax(3 * largest, ring * largest / 5);
        for (int n = 0; n < RAYS; n++) {
            ng_vec3 spot = {who->goal.x + ring * largest * cos(2 * PI * n / RAYS), who->goal.y,
                            who->goal.z + ring * largest * sin(2 * PI * n / RAYS)};
            if (is_free_of_bodies(self, spot, room) && leads_straight(self, who->goal, &spot, room))
                fail_msg("body %d has arrived %g from its goal, but there is room %g from it",
                         (int)(who - self->bodies), apart(who->place, who->goal), ring * largest);
        }
    }
}

static void check_arrival(const throng *self, const body *who) {
    double away = distance_in_3d(who->place, who->goal);
    if (away <= who->within + 1e-6 || (who->within == 0 && away <= 0.51 * who->radius)) return;
    double largest = who->within == 0 ? largest_in_touch(self, who) : 0;
    if (largest == 0 || !share_storey(who->place, who->goal))
        fail_msg("body %d has arrived at (%g, %g, %g), which is %g from its goal", (int)(who - self->bodies),
                 who->place.x, who->place.y, who->place.z, away);
    check_no_room_nearer(self, who, largest);
}

void check_arrivals(const throng *self) {
    for (const body *each = self->bodies; each < self->bodies + self->count; each++) {
        if (ng_walker_state(each->walker) == NG_WALKER_ARRIVED) check_arrival(self, each);
    }
}

static bool has_body_near(const throng *self, const body *who, ng_vec3 point) {
    body there = {.place = point, .radius = who->radius};
    for (const body *other = self->bodies; other < self->bodies + self->count; other++) {
        bool is_near = gap_between(&there, other) < who->radius ||
                       distance_in_3d(point, other->place) < 2 * who->radius + other->radius;
        if (other != who && is_near) return true;
    }
    return false;
}

int check_blocked(const throng *self) {
    int blocked = 0;
    for (const body *each = self->bodies; each < self->bodies + self->count; each++) {
        ng_walker_info info = info_of(each->walker);
        if (info.state != NG_WALKER_BLOCKED) continue;
        blocked++;
        if (has_body_near(self, each, each->place) || (info.on_link && has_body_near(self, each, info.link_end)) ||
            (member_flags(self, each) & NG_MEMBER_WAITS_FOR_TURN))
            continue;
        fail_msg("body %d is blocked at (%g, %g, %g) by nobody", (int)(each - self->bodies), each->place.x,
                 each->place.y, each->place.z);
    }
    return blocked;
}
