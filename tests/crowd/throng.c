#include "throng.h"

#include "arrivals.h"

ng_world_desc yard_desc(double half_x, double half_z) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.flags = NG_WORLD_EDGE_WALL;
    desc.origin = at(-half_x, -half_z);
    desc.size_x = 2 * half_x;
    desc.size_z = 2 * half_z;
    desc.node_radius = 0.125;
    return desc;
}

throng throng_on(fixture f) {
    throng self = {.f = f, .bodies = calloc(MOST_BODIES, sizeof(body))};
    OK(ng_crowd_create(f.world, NULL, &self.crowd, NULL));
    return self;
}

throng open_yard(double half_x, double half_z) {
    return throng_on(open_world(yard_desc(half_x, half_z)));
}

void close_throng(throng *self) {
    for (int n = 0; n < self->count; n++) ng_walker_destroy(self->bodies[n].walker);
    ng_crowd_destroy(self->crowd);
    free(self->bodies);
    if (self->f.world) close_world(&self->f);
}

void add_wall_with_gap(throng *self, double thickness, double gap) {
    double length = self->f.desc.size_z / 2;
    for (int side = -1; side <= 1; side += 2)
        add(&self->f, box_at(0, 1, side * (gap + length) / 2, thickness, 3, length));
}

static void choose_grid(throng *self, double radius) {
    int size = 0;
    while (self->grids[size] && self->radii[size] != radius) size++;
    assert_true(size < MOST_SIZES);
    if (!self->grids[size]) {
        use_agent(&self->f, radius, 2);
        self->grids[size] = self->f.grid;
        self->radii[size] = radius;
    }
    self->f.grid = self->grids[size];
}

body *add_body(throng *self, ng_vec3 start, double radius, double speed) {
    assert_true(self->count < MOST_BODIES);
    if (!self->f.desc.ground || self->has_level_floor) choose_grid(self, radius);
    body *made = &self->bodies[self->count++];
    *made = (body){.walker = walker_with(&self->f, start, speed, 0),
                   .radius = radius,
                   .speed = speed,
                   .start = start,
                   .goal = start};
    made->place = ng_walker_position(made->walker);
    OK(ng_crowd_add(self->crowd, made->walker, &made->id, NULL));
    return made;
}

void send_within(body *who, ng_vec3 goal, double within) {
    ng_options options;
    ng_options_init(&options, sizeof options);
    options.within = within;
    who->goal = goal;
    who->within = within;
    OK(ng_walker_set_goal(who->walker, goal, &options, NULL));
}

void send(body *who, ng_vec3 goal) {
    send_within(who, goal, 0);
}

body *add_traveller(throng *self, ng_vec3 start, ng_vec3 goal) {
    body *made = add_body(self, start, RADIUS, SPEED);
    send(made, goal);
    return made;
}

void add_block(throng *self, double x, int across, int along, const ng_vec3 *goal) {
    for (int i = 0; i < across; i++) {
        for (int k = 0; k < along; k++) {
            ng_vec3 start = at(x + 1.5 * (i - (across - 1) / 2.0), 1.5 * (k - (along - 1) / 2.0));
            add_traveller(self, start, goal ? *goal : at(-start.x, start.z));
        }
    }
}

double deepest_overlap(const throng *self) {
    bool is_on_link[MOST_BODIES];
    for (int n = 0; n < self->count; n++) is_on_link[n] = self->may_leap && info_of(self->bodies[n].walker).on_link;
    double deepest = 0;
    for (const body *one = self->bodies; one < self->bodies + self->count; one++) {
        for (const body *other = self->bodies; other < one && !is_on_link[one - self->bodies]; other++) {
            double both = one->radius + other->radius;
            if (fabs(one->place.x - other->place.x) > both || fabs(one->place.y - other->place.y) > 1) continue;
            if (is_on_link[other - self->bodies]) continue;
            deepest = fmax(deepest, (both - apart(one->place, other->place)) / fmin(one->radius, other->radius));
        }
    }
    return deepest;
}

static void check_walls(const throng *self) {
    const ng_world_desc *yard = &self->f.desc;
    for (ng_obstacle_id id = 0; (id = ng_world_next_obstacle(self->f.world, id));) {
        ng_obstacle shape;
        OK(ng_world_get_obstacle(self->f.world, id, &shape, sizeof shape, NULL));
        if ((shape.flags & NG_OBSTACLE_COST_AREA) || (yard->ground >> shape.layer & 1)) continue;
        plain_outline outline = plain_outline_of(&shape, 0.05, 2);
        for (const body *each = self->bodies; each < self->bodies + self->count; each++) {
            double gap = plain_clearance(&outline, each->place, each->place, each->radius);
            if (gap < each->radius - 1e-3 && !info_of(each->walker).on_link)
                fail_msg("body %d is %g from a wall at tick %d", (int)(each - self->bodies), gap, self->ticks);
        }
    }
    for (const body *each = self->bodies; each < self->bodies + self->count; each++) {
        assert_true(fabs(each->place.x) <= yard->size_x / 2 - each->radius + 1e-3);
        assert_true(fabs(each->place.z) <= yard->size_z / 2 - each->radius + 1e-3);
    }
}

static void follow(const throng *self, body *each) {
    ng_vec3 now = ng_walker_position(each->walker);
    ng_vec3 move = at(now.x - each->place.x, now.z - each->place.z);
    double length = apart(now, each->place);
    each->place = now;
    if (!self->may_overlap && !self->may_leap) assert_true(length <= 1.2 * each->speed * TICK + 1e-6);
    if (each->within > 0 && ng_walker_state(each->walker) == NG_WALKER_ARRIVED)
        assert_true(distance_in_3d(now, each->goal) <= each->within + 1e-6);
    if (length <= 0.1 * TICK) return;
    each->reversals += move.x * each->last_move.x + move.z * each->last_move.z < 0;
    each->last_move = move;
}

void tick(throng *self) {
    OK(ng_crowd_step(self->crowd, TICK, self->jobs, NULL));
    self->ticks++;
    for (int n = 0; n < self->count; n++) follow(self, &self->bodies[n]);
    if (!self->f.desc.ground || self->has_level_floor) check_walls(self);
    double overlap = self->may_overlap ? 0 : deepest_overlap(self);
    if (overlap > 0.1) fail_msg("two overlap by %g of a radius at tick %d", overlap, self->ticks);
}

void run_for(throng *self, double seconds) {
    for (int n = 0; n < (int)lround(seconds / TICK); n++) tick(self);
}

int count_in_state(const throng *self, uint32_t state) {
    int count = 0;
    for (int n = 0; n < self->count; n++) count += ng_walker_state(self->bodies[n].walker) == state;
    return count;
}

void list_those_under_way(const throng *self) {
    for (const body *each = self->bodies; each < self->bodies + self->count; each++) {
        uint32_t state = ng_walker_state(each->walker);
        if (state != NG_WALKER_ARRIVED && state != NG_WALKER_IDLE)
            print_error("  body %d is %s at (%g, %g, %g)\n", (int)(each - self->bodies), ng_walker_state_name(state),
                        each->place.x, each->place.y, each->place.z);
    }
}

double run_until_still(throng *self, double limit) {
    do {
        tick(self);
        if (self->ticks * TICK <= limit) continue;
        list_those_under_way(self);
        fail_msg("%u are busy after %g s", crowd_info(self->crowd).busy_count, limit);
    } while (crowd_info(self->crowd).busy_count > 0);
    for (int n = 0; n < 40; n++) OK(ng_crowd_step(self->crowd, TICK, self->jobs, NULL));
    for (int n = 0; n < self->count; n++) {
        ng_vec3 now = ng_walker_position(self->bodies[n].walker);
        if (distance_in_3d(now, self->bodies[n].place) != 0)
            fail_msg("body %d moves by %g after all were at rest", n, distance_in_3d(now, self->bodies[n].place));
    }
    check_arrivals(self);
    check_blocked(self);
    return self->ticks * TICK;
}

double run_to_rest(throng *self, double limit) {
    double seconds = run_until_still(self, limit);
    list_those_under_way(self);
    assert_int_equal(count_in_state(self, NG_WALKER_ARRIVED) + count_in_state(self, NG_WALKER_IDLE), self->count);
    return seconds;
}

double furthest_from_goal(const throng *self) {
    double furthest = 0;
    for (int n = 0; n < self->count; n++)
        furthest = fmax(furthest, distance_in_3d(self->bodies[n].place, self->bodies[n].goal));
    return furthest;
}

double mean_reversals(const throng *self) {
    double sum = 0;
    for (int n = 0; n < self->count; n++) sum += self->bodies[n].reversals;
    return sum / self->count;
}

ng_crowd_info crowd_info(const ng_crowd *crowd) {
    ng_crowd_info info;
    ng_crowd_get_info(crowd, &info, sizeof info);
    return info;
}

uint32_t member_flags(const throng *self, const body *who) {
    ng_member_info info;
    OK(ng_crowd_get_member(self->crowd, who->id, &info, sizeof info, NULL));
    return info.flags;
}
