/* Walkers among random edits and calls, with every step judged by geometry of the test's own. */
#include "plain.h"

enum { WIDTH = 30, DEPTH = 22, SHAPES = 12, HUTS = 3, THINGS = SHAPES + HUTS };
#define STRIDE 0.1
/* The twin's row of discs is a little smaller than a capsule. */
#define TWIN_SLACK 0.02

/* An obstacle, or a rectangle of tiles. */
typedef struct thing {
    ng_obstacle shape;
    ng_obstacle_id id;
    plain_outline outline;
    bool has_touched, has_covered; /* The walker, through no move of its own. */
} thing;

typedef struct trial {
    rng *random;
    int round;
    fixture f;
    double radius; /* 0 without an agent. */
    thing things[THINGS];
    ng_rect huts[HUTS];
    ng_walker *walker;
    ng_field *field;
    ng_vec3 here, goal;
    bool has_goal;
} trial;

static double gap_to(const thing *each, ng_vec3 from, ng_vec3 to) {
    return plain_clearance(&each->outline, from, to, 3);
}

static bool is_solid(const thing *each) {
    return !(each->shape.flags & NG_OBSTACLE_COST_AREA);
}

static void set_shape(const trial *self, thing *each, ng_obstacle shape) {
    each->shape = shape;
    each->outline = self->radius > 0 ? plain_outline_of(&shape, 0.05, 2) : plain_outline_of(&shape, 0, 0);
    each->has_touched = each->has_covered = false;
}

/* Each hut has a third of the world to itself. */
static void place_hut(trial *self, int number) {
    ng_rect *hut = &self->huts[number];
    if (hut->width > 0) write_tiles(&self->f, *hut, true);
    hut->width = 1 + random_below(self->random, 5);
    hut->depth = 1 + random_below(self->random, 9);
    hut->i = number * WIDTH / HUTS + random_below(self->random, WIDTH / HUTS - hut->width);
    hut->k = random_below(self->random, DEPTH - hut->depth);
    write_tiles(&self->f, *hut, false);
    set_shape(self, &self->things[SHAPES + number],
              box_at(hut->i + hut->width / 2.0, 0, hut->k + hut->depth / 2.0, hut->width, 99, hut->depth));
}

static void move_shape(trial *self, int number) {
    thing *each = &self->things[number];
    ng_obstacle shape = random_shape(self->random, &self->f, 1.3);
    if (random_below(self->random, 3) == 0) {
        shape.position.x = self->here.x + random_between(self->random, -2, 2);
        shape.position.z = self->here.z + random_between(self->random, -2, 2);
    }
    if (number == 0) shape = as_cost_area(shape, random_below(self->random, 2) ? 4 : 0.5);
    if (each->id) OK(ng_world_update(self->f.world, each->id, &shape, NULL));
    if (!each->id) each->id = add(&self->f, shape);
    set_shape(self, each, shape);
}

static ng_vec3 random_point(trial *self) {
    double x = random_between(self->random, 0, WIDTH);
    return at(x, random_between(self->random, 0, DEPTH));
}

static void give_order(trial *self) {
    if (self->round % 3 == 2) {
        OK(ng_field_set_goals(self->field, (ng_points){&self->goal, 1}, NULL));
        OK(ng_walker_follow_field(self->walker, self->field, &self->f.options, NULL));
    } else {
        OK(ng_walker_set_goal(self->walker, self->goal, &self->f.options, NULL));
    }
    self->has_goal = true;
}

static void disturb(trial *self) {
    int kind = random_below(self->random, 12);
    if (kind < 6) move_shape(self, random_below(self->random, SHAPES));
    if (kind == 6) place_hut(self, random_below(self->random, HUTS));
    if (kind == 7) self->goal = random_point(self);
    if (kind == 7 || kind == 8) give_order(self);
    if (kind == 9) {
        self->here.x = fmin(fmax(self->here.x + random_between(self->random, -0.6, 0.6), 0), WIDTH);
        self->here.z = fmin(fmax(self->here.z + random_between(self->random, -0.6, 0.6), 0), DEPTH);
    }
    if (kind == 9 || kind == 10) OK(ng_walker_set_position(self->walker, self->here, NULL));
    if (kind == 11 && random_below(self->random, 4) == 0) {
        ng_walker_stop(self->walker);
        self->has_goal = false;
    }
    OK(ng_field_update(self->field, NULL));
}

static void note_what_is_on_top(trial *self) {
    for (thing *each = self->things; each < self->things + THINGS; each++) {
        double gap = gap_to(each, self->here, self->here);
        each->has_touched = gap < self->radius + TWIN_SLACK || each->has_touched;
        each->has_covered = gap < TWIN_SLACK || each->has_covered;
    }
}

static bool is_on_free_cell(const trial *self, ng_vec3 point) {
    ng_vec3 middle = at(fmin(floor(point.x + 1e-6), WIDTH - 1) + 0.5, fmin(floor(point.z + 1e-6), DEPTH - 1) + 0.5);
    for (int n = 0; n < THINGS; n++) {
        if (is_solid(&self->things[n]) && plain_distance(&self->things[n].shape, middle) < (n < SHAPES ? 0.501 : 0.1))
            return false;
    }
    return true;
}

static void judge_step(trial *self, ng_vec3 next) {
    assert_true(apart(self->here, next) <= STRIDE + 1e-6);
    /* A point keeps to walkable cells once it is on them, and those may hold the corner of a solid. */
    bool is_free = self->radius == 0 && is_on_free_cell(self, self->here);
    if (is_free && !is_on_free_cell(self, next)) fail_msg("round %d steps onto a blocked cell", self->round);
    bool is_clear = true;
    for (thing *each = self->things; each < self->things + THINGS && !is_free; each++) {
        if (!is_solid(each)) continue;
        double gap = gap_to(each, next, next);
        if (!each->has_touched && gap < self->radius - 1e-6)
            fail_msg("round %d comes within %g of a shape", self->round, gap);
        /* The two places are joined by a chord, which cuts any corner that was turned in between. */
        bool went_straight = apart(self->here, next) > STRIDE - 1e-9;
        if (!each->has_covered && gap_to(each, went_straight ? self->here : next, next) <= 0)
            fail_msg("round %d crosses shape %d from (%g, %g) to (%g, %g)", self->round, (int)(each - self->things),
                     self->here.x, self->here.z, next.x, next.z);
        is_clear = is_clear && gap > self->radius + TWIN_SLACK;
    }
    bool is_out = is_free || (self->radius > 0 && is_clear && ng_grid_is_walkable(self->f.grid, next) &&
                              apart(self->here, next) == 0);
    for (int n = 0; n < THINGS && is_out; n++) self->things[n].has_touched = self->things[n].has_covered = false;
    self->here = next;
}

static void begin_trial(trial *self) {
    self->f = open_world(desc_of(WIDTH, DEPTH));
    self->radius = self->round % 2 ? random_between(self->random, 0.2, 1.2) : 0;
    if (self->radius > 0) use_margin(&self->f, self->radius, self->round % 7 == 0);
    self->here = random_point(self);
    self->goal = random_point(self);
    for (int n = 0; n < SHAPES; n++) move_shape(self, n);
    for (int n = 0; n < HUTS; n++) place_hut(self, n);
    self->f.options.smooth = (uint32_t)random_below(self->random, 4);
    self->f.options.snap = random_below(self->random, 2) * 3;
    if (self->round % 3 == 1) self->f.options.algorithm = (uint32_t)random_below(self->random, NG_ALGORITHM_DSTAR + 1);
    if (ng_options_check(&self->f.options, self->f.grid, NULL) != NG_OK) self->f.options.algorithm = NG_ALGORITHM_DSTAR;
    self->walker = walker_at(&self->f, self->here, 10 * STRIDE);
    OK(ng_field_create(self->f.grid, (ng_points){&self->goal, 1}, NULL, &self->field, NULL));
    give_order(self);
}

static bool can_reach_goal(const trial *self) {
    plain_grid plain = plain_copy(&self->f);
    ng_cell goal = {(int)self->goal.x, (int)self->goal.z};
    plain_dijkstra(&plain, &goal, 1, NG_DIAGONALS_STRICT);
    bool reaches =
        isfinite(plain_cost(&plain, (ng_cell){(int)fmin(self->here.x, WIDTH - 1), (int)fmin(self->here.z, DEPTH - 1)}));
    plain_free(&plain);
    return reaches;
}

TEST(walkers_cross_only_what_is_put_on_top_of_them_and_arrive_once_the_world_is_still) {
    static trial self;
    rng random = {22};
    int arrivals = 0;
    for (int round = 0; round < rounds(1200); round++) {
        self = (trial){.random = &random, .round = round};
        begin_trial(&self);
        for (int tick = 0; tick < 300 || (tick < 3000 && ng_walker_state(self.walker) == NG_WALKER_MOVING); tick++) {
            bool is_disturbed = tick < 290 && random_below(&random, 5) == 0;
            if (is_disturbed) disturb(&self);
            if (is_disturbed || tick == 0) note_what_is_on_top(&self);
            judge_step(&self, walk(&self.f, self.walker, 0.1).position);
        }
        uint32_t ended = ng_walker_state(self.walker);
        assert_int_not_equal(ended, NG_WALKER_MOVING);
        if (self.has_goal && can_reach_goal(&self) && ended != NG_WALKER_ARRIVED)
            fail_msg("round %d does not arrive", round);
        arrivals += ended == NG_WALKER_ARRIVED && apart(self.here, self.goal) < 1e-9;
        ng_walker_destroy(self.walker);
        ng_field_destroy(self.field);
        close_world(&self.f);
    }
    assert_true(arrivals > rounds(1200) / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walkers_cross_only_what_is_put_on_top_of_them_and_arrive_once_the_world_is_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
