/* Everyday requests that could cost far more than they need to, each beside a plain request of the same kind. */
#include "bench.h"

enum { SIDE = 1024, CLUTTER = 4000, MOST_ADDED = 32, YARD_SIDE = 60, MOST_WALKERS = 300 };

/* Cluttered land with an empty yard in its first corner. */
typedef struct site {
    layout plan;
    finder with;
    rng random;
} site;

static const ng_vec3 yard = {30.5, 0, 30.5};
static const ng_vec3 yard_corner = {3.5, 0, 3.5};
static const ng_vec3 far_away = {SIDE - 3.5, 0, SIDE - 3.5};

static site begin_site(void) {
    site made = {.plan = empty_layout(SIDE, CLUTTER + MOST_ADDED), .random = {8}};
    while (made.plan.count < CLUTTER) {
        ng_obstacle shape = random_obstacle(&made.random, SIDE);
        bool is_in_yard = fmax(shape.position.x, shape.position.z) < YARD_SIDE + reach_of(&shape);
        if (is_in_yard || distance_to_obstacle(&shape, far_away) < 10) continue;
        made.plan.obstacles[made.plan.count++] = shape;
    }
    made.with = finder_for(world_of_layout(&made.plan, 1));
    return made;
}

/* Returns its number in the layout. */
static int build(site *self, ng_obstacle shape) {
    int number = self->plan.count++;
    self->plan.obstacles[number] = shape;
    MUST(ng_world_add(self->with.world, &shape, &self->plan.ids[number], NULL));
    return number;
}

static void shift(site *self, int number, double along_z) {
    self->plan.obstacles[number].position.z += along_z;
    MUST(ng_world_move(self->with.world, self->plan.ids[number], self->plan.obstacles[number].position, NULL));
}

static void build_pen(site *self, double width) {
    const ng_vec3 sides[] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    for (size_t n = 0; n < COUNT(sides); n++) {
        ng_vec3 middle = {yard.x + sides[n].x * width / 2, 0, yard.z + sides[n].z * width / 2};
        build(self, upright_box(middle, 0.3, width, 90.0 * (double)n));
    }
}

static void use_agent(site *self, double radius, double margin) {
    ng_agent agent;
    ng_agent_init(&agent, sizeof agent);
    agent.radius = radius;
    agent.margin = margin;
    MUST(ng_grid_create(self->with.world, &agent, &self->with.grid, NULL));
}

/* To `far_away`, from the yard. They follow `field` if there is one. */
static void add_walkers(site *self, ng_walker **walkers, int count, const ng_field *field) {
    for (int n = 0; n < count; n++) {
        ng_walker_desc desc;
        ng_walker_desc_init(&desc, sizeof desc);
        desc.position.x = yard.x + random_between(&self->random, -5, 5);
        desc.position.z = yard.z + random_between(&self->random, -5, 5);
        desc.speed = 20;
        MUST(ng_walker_create(self->with.grid, &desc, &walkers[n], NULL));
        if (field)
            MUST(ng_walker_follow_field(walkers[n], field, &self->with.options, NULL));
        else
            MUST(ng_walker_set_goal(walkers[n], far_away, &self->with.options, NULL));
    }
}

/* While a distant crate slides to and fro. The first ticks, when all plan, and the field's updates do not count. */
static double worst_tick(site *self, ng_walker **walkers, int count, ng_field *field) {
    enum { TICKS = 90, FIRST_TICKS = 2 };
    int crate = build(self, upright_box((ng_vec3){SIDE - 20, 0, 20}, 4, 4, 0));
    double worst = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        shift(self, crate, tick % 2 ? -1 : 1);
        if (field) MUST(ng_field_update(field, NULL));
        double began = now_us();
        for (int n = 0; n < count; n++) MUST(ng_walker_step(walkers[n], self->with.search, 1 / 60.0, NULL));
        if (tick >= FIRST_TICKS) worst = fmax(worst, now_us() - began);
    }
    return worst;
}

static double walk_far(site *self, bool on_a_field) {
    ng_walker *walkers[MOST_WALKERS];
    ng_field *field = NULL;
    use_agent(self, 0.4, 0);
    self->with.options.smooth = NG_SMOOTH_LINE;
    if (on_a_field) MUST(ng_field_create(self->with.grid, (ng_points){&far_away, 1}, NULL, &field, NULL));
    add_walkers(self, walkers, MOST_WALKERS, field);
    double took = worst_tick(self, walkers, MOST_WALKERS, field);
    for (int n = 0; n < MOST_WALKERS; n++) {
        double left = distance_between(ng_walker_position(walkers[n]), far_away);
        require(left < distance_between(yard, far_away) - 10, "a walker nears its goal");
        ng_walker_destroy(walkers[n]);
    }
    ng_field_destroy(field);
    return took;
}

static double wait_in_a_pen(site *self, bool is_partial) {
    enum { WALKERS = 25, PEN = 16 };
    ng_walker *walkers[WALKERS];
    build_pen(self, PEN);
    if (is_partial) self->with.options.flags = NG_OPTION_PARTIAL;
    add_walkers(self, walkers, WALKERS, NULL);
    double took = worst_tick(self, walkers, WALKERS, NULL);
    for (int n = 0; n < WALKERS; n++) {
        ng_vec3 at = ng_walker_position(walkers[n]);
        require(fmax(fabs(at.x - yard.x), fabs(at.z - yard.z)) < PEN / 2.0, "a walker stays in its pen");
        if (is_partial) require(fmin(at.x - yard.x, at.z - yard.z) > 6, "it waits in the corner nearest its goal");
        ng_walker_destroy(walkers[n]);
    }
    return took;
}

static double snap_from_a_closet(site *self, bool is_far) {
    build_pen(self, 2);
    use_agent(self, 1, 0);
    finder *with = &self->with;
    with->options.snap = is_far ? 2 * SIDE : 8;
    double began = now_us();
    MUST(ng_find_path(with->search, with->grid, yard_corner, yard, &with->options, with->path, NULL));
    double took = now_us() - began;
    require(ng_path_outcome(with->path) == NG_GOAL_BLOCKED, "a goal does not snap through a wall");
    return took;
}

static double move_a_long_wall(site *self, bool is_diagonal) {
    enum { MOVES = 12 };
    ng_vec3 middle = {SIDE / 2.0, 0, SIDE / 2.0 + 0.2};
    int wall = build(self, upright_box(middle, 0.9 * SIDE, 1, is_diagonal ? 45 : 0));
    double began = now_us();
    for (int n = 0; n < MOVES; n++) shift(self, wall, 1);
    double took = now_us() - began;
    require_right_cells_and_regions(&self->plan, self->with.world);
    return took / MOVES;
}

static bool asking_says_cut_off(site *self, const ng_obstacle *tower) {
    size_t cut = 0;
    MUST(ng_would_cut_off(self->with.search, self->with.grid, tower, (ng_points){&yard_corner, 1},
                          (ng_points){&far_away, 1}, NG_DIAGONALS_STRICT, NULL, &cut, NULL));
    return cut > 0;
}

static bool building_says_cut_off(site *self, const ng_obstacle *tower) {
    ng_obstacle_id id = 0;
    int32_t reaches = 0;
    MUST(ng_world_add(self->with.world, tower, &id, NULL));
    MUST(ng_grid_can_reach(self->with.grid, yard_corner, far_away, NG_DIAGONALS_STRICT, &reaches, NULL));
    MUST(ng_world_remove(self->with.world, id, NULL));
    return !reaches;
}

static double try_towers(site *self, bool only_asks) {
    enum { TOWERS = 40 };
    bool (*cuts_off)(site *, const ng_obstacle *) = only_asks ? asking_says_cut_off : building_says_cut_off;
    double total = 0;
    for (int n = 0; n < TOWERS; n++) {
        ng_obstacle tower = upright_box((ng_vec3){100 + 20 * n, 0, SIDE - 100 - 20 * n}, 2, 2, 0);
        double began = now_us();
        bool is_cut_off = cuts_off(self, &tower);
        total += now_us() - began;
        require(!is_cut_off, "a tower in open land cuts nothing off");
    }
    ng_obstacle rampart = upright_box(yard, 2 * SIDE, 2, 0);
    require(cuts_off(self, &rampart), "a wall across the land cuts its two sides off");
    return total / TOWERS;
}

static void require_right_field(site *self, const ng_field *field) {
    course on = {.width = SIDE, .depth = SIDE, .walkable = walkable_cells_of(&self->plan), .trip_count = 10};
    ng_cell goal = {(int32_t)yard.x, (int32_t)yard.z};
    for (int n = 0; n < on.trip_count; n++) {
        ng_vec3 point = random_walkable_point(&self->random, self->with.world, SIDE);
        on.trips[n] = (trip){{(int32_t)point.x, (int32_t)point.z}, goal};
    }
    timing plain = time_plain_astar(&on, 1);
    timing sampled = {0};
    for (int n = 0; n < on.trip_count; n++)
        sampled.costs[n] = ng_field_sample_at(field, ng_world_cell_center(self->with.world, on.trips[n].start)).cost;
    require_same_costs(&on, &plain, &sampled);
    course_free(&on);
}

static double mean_update(site *self, ng_field *field) {
    enum { CRATES = 20 };
    double total = 0;
    for (int n = 0; n < CRATES; n++) {
        build(self, upright_box(random_walkable_point(&self->random, self->with.world, SIDE), 2, 2, 0));
        double began = now_us();
        MUST(ng_field_update(field, NULL));
        total += now_us() - began;
    }
    return total / CRATES;
}

static double keep_a_field(site *self, bool is_repaired) {
    ng_field *field = NULL;
    double began = now_us();
    MUST(ng_field_create(self->with.grid, (ng_points){&yard, 1}, NULL, &field, NULL));
    double took = now_us() - began;
    if (is_repaired) took = mean_update(self, field);
    require_right_field(self, field);
    ng_field_destroy(field);
    return took;
}

/* Tiles are strewn everywhere but in the yard, which has one, so that a cell's distance from it is known. */
static void strew_tiles(site *self) {
    uint8_t *walkable = allocate((size_t)SIDE * SIDE, 1);
    for (int32_t k = 0; k < SIDE; k++) {
        for (int32_t i = 0; i < SIDE; i++)
            walkable[k * SIDE + i] = (i < YARD_SIDE && k < YARD_SIDE) || random_below(&self->random, 60) > 0;
    }
    walkable[(int32_t)yard.z * SIDE + (int32_t)yard.x] = 0;
    for (int n = 0; n < self->plan.count; n++) MUST(ng_world_remove(self->with.world, self->plan.ids[n], NULL));
    MUST(ng_world_write_walkable(self->with.world, (ng_rect){0, 0, SIDE, SIDE}, walkable, NULL));
    free(walkable);
}

static double map_a_margin(site *self, bool is_wide) {
    enum { CELLS_AWAY = 10 };
    const double radius = 1;
    double margin = is_wide ? 60 : 2;
    strew_tiles(self);
    double began = now_us();
    use_agent(self, radius, margin);
    double took = now_us() - began;
    float factor = 0;
    ng_rect probe = {(int32_t)yard.x - CELLS_AWAY, (int32_t)yard.z, 1, 1};
    MUST(ng_grid_read_costs(self->with.grid, probe, &factor, NULL));
    double expected = fmax(pow((radius + margin) / (CELLS_AWAY - 0.5), 2), 1);
    /* The curve is followed in steps. */
    require(fabs(factor - expected) <= 0.5 * expected, "a margin's cost falls with the square of the distance");
    return took;
}

typedef double timed_case(site *self, bool is_hard);

static double best_time(timed_case *run, bool is_hard) {
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        site fresh = begin_site();
        best = fmin(best, run(&fresh, is_hard));
        finder_destroy(&fresh.with);
        layout_free(&fresh.plan);
    }
    return best;
}

void bench_cliffs(void) {
    static const struct {
        const char *hard, *plain;
        timed_case *run;
    } cases[] = {
        {"Worst tick of 300 walkers on a field", "each with its own path", walk_far},
        {"Worst tick of 25 shut-in walkers with `partial`", "without it", wait_in_a_pen},
        {"A goal in a closet, with `snap` 2,048", "with 8", snap_from_a_closet},
        {"Moving a long diagonal wall", "one along an axis", move_a_long_wall},
        {"Asking whether a tower would cut the way off", "building, testing and removing it", try_towers},
        {"Updating a field after one crate", "making the field", keep_a_field},
        {"Mapping a margin of 60 among tiles", "one of 2", map_a_margin},
    };
    printf("Microseconds, on %d × %d cells.\n\n| Hard case | Plain case | Hard | Plain | Ratio |\n"
           "|---|---|--:|--:|--:|\n",
           SIDE, SIDE);
    for (size_t n = 0; n < COUNT(cases); n++) {
        double hard = best_time(cases[n].run, true);
        double plain = best_time(cases[n].run, false);
        printf("| %s | %s |", cases[n].hard, cases[n].plain);
        print_figure(hard);
        print_figure(plain);
        printf(" %.3g |\n", hard / plain);
    }
}
