/* Walkers in a world where obstacles never stop moving. */
#include "bench.h"

enum { SIDE = 512, WALKERS = 1000, MOVERS = 100, TICKS = 600 };
#define TICK_SECONDS (1 / 60.0)
#define WALKER_SPEED 5.0
#define MOVER_SPEED 3.0

typedef struct mover {
    ng_obstacle_id id;
    ng_obstacle shape;
    ng_vec3 velocity;
} mover;

typedef struct traveller {
    ng_walker *walker;
    ng_vec3 start, goal;
    ng_vec3 last_seen;
    bool has_arrived;
} traveller;

typedef struct crowd_setup {
    const char *name;
    int still_obstacles;
    uint32_t algorithm, smooth;
    bool is_prepared;
} crowd_setup;

static void add_movers(ng_world *world, rng *random, mover *movers) {
    for (int n = 0; n < MOVERS; n++) {
        ng_obstacle obstacle = random_obstacle(random, SIDE);
        obstacle.flags = NG_OBSTACLE_DYNAMIC;
        double angle = random_between(random, 0, 2 * M_PI);
        movers[n] = (mover){0, obstacle, {MOVER_SPEED * cos(angle), 0, MOVER_SPEED * sin(angle)}};
        MUST(ng_world_add(world, &obstacle, &movers[n].id, NULL));
    }
}

static void advance_movers(ng_world *world, mover *movers) {
    for (mover *each = movers; each < movers + MOVERS; each++) {
        each->shape.position.x += each->velocity.x * TICK_SECONDS;
        each->shape.position.z += each->velocity.z * TICK_SECONDS;
        MUST(ng_world_move(world, each->id, each->shape.position, NULL));
    }
}

static traveller add_traveller(finder *with, rng *random) {
    ng_walker_desc desc;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = random_walkable_point(random, with->world, SIDE);
    desc.speed = WALKER_SPEED;
    traveller made = {.start = desc.position, .last_seen = desc.position};
    made.goal = random_walkable_point(random, with->world, SIDE);
    MUST(ng_walker_create(with->grid, &desc, &made.walker, NULL));
    MUST(ng_walker_set_goal(made.walker, made.goal, &with->options, NULL));
    return made;
}

static bool is_free(const uint8_t *among_still, const mover *movers, ng_vec3 point) {
    ng_cell cell = {(int32_t)point.x, (int32_t)point.z};
    if (point.x < 0 || point.z < 0 || cell.i >= SIDE || cell.k >= SIDE) return false;
    for (int n = 0; n < MOVERS; n++) {
        if (blocks_cell(&movers[n].shape, cell)) return false;
    }
    return among_still[cell.k * SIDE + cell.i];
}

static void require_fair_step(traveller *each, const uint8_t *among_still, const mover *movers) {
    ng_vec3 from = each->last_seen;
    ng_vec3 to = ng_walker_position(each->walker);
    each->last_seen = to;
    require(distance_between(from, to) <= WALKER_SPEED * TICK_SECONDS + 1e-9, "a walker keeps to its speed");
    /* Later on, a mover may push it off its goal. */
    if (!each->has_arrived && ng_walker_state(each->walker) == NG_WALKER_ARRIVED) {
        require(distance_between(to, each->goal) < 1e-9, "a walker arrives at its goal");
        each->has_arrived = true;
    }
    if (floor(from.x) == floor(to.x) && floor(from.z) == floor(to.z)) return;
    /* One that a mover has covered may cross it to get out. */
    if (is_free(among_still, movers, from))
        require(is_free(among_still, movers, to), "a walker enters no blocked cell");
}

/* A few are shut in, or have a long way round. */
static void require_progress(const traveller *crowd) {
    int advanced = 0;
    for (const traveller *each = crowd; each < crowd + WALKERS; each++) {
        double at_first = distance_between(each->start, each->goal);
        double gained = at_first - distance_between(each->last_seen, each->goal);
        advanced += gained >= fmin(at_first, WALKER_SPEED * TICK_SECONDS * TICKS) / 2;
    }
    require(advanced >= 0.95 * WALKERS, "nearly all walkers get well on towards their goals");
}

static void time_crowd(crowd_setup setup) {
    rng random = {4};
    layout still = random_layout(SIDE, setup.still_obstacles, 1);
    uint8_t *among_still = walkable_cells_of(&still);
    finder with = finder_for(world_of_layout(&still, 1));
    with.options.algorithm = setup.algorithm;
    with.options.smooth = setup.smooth;
    mover movers[MOVERS];
    add_movers(with.world, &random, movers);
    if (setup.is_prepared) MUST(ng_grid_prepare(ng_world_grid(with.world), NULL, NULL));
    traveller *crowd = allocate(WALKERS, sizeof *crowd);
    for (int n = 0; n < WALKERS; n++) crowd[n] = add_traveller(&with, &random);

    double first = 0, total = 0, worst = 0;
    for (int tick = 0; tick <= TICKS; tick++) {
        double began = now_us();
        advance_movers(with.world, movers);
        for (int n = 0; n < WALKERS; n++) MUST(ng_walker_step(crowd[n].walker, with.search, TICK_SECONDS, NULL));
        double took = (now_us() - began) / 1000;
        for (int n = 0; n < WALKERS; n++) require_fair_step(&crowd[n], among_still, movers);
        if (tick == 0) {
            first = took;
            continue;
        }
        total += took;
        worst = fmax(worst, took);
    }
    require_progress(crowd);
    uint32_t replans = 0;
    for (int n = 0; n < WALKERS; n++) {
        ng_walker_info info;
        ng_walker_get_info(crowd[n].walker, &info, sizeof info);
        replans += info.replans;
        ng_walker_destroy(crowd[n].walker);
    }
    printf("| %s | %.2f | %.1f | %.0f | %.1f |\n", setup.name, total / TICKS, worst, first, (double)replans / TICKS);
    free(crowd);
    free(among_still);
    layout_free(&still);
    finder_destroy(&with);
}

void bench_walkers(void) {
    static const crowd_setup setups[] = {
        {"nothing else", 0, NG_ALGORITHM_AUTO, NG_SMOOTH_NONE, false},
        {"1,000 still obstacles", 1000, NG_ALGORITHM_AUTO, NG_SMOOTH_NONE, false},
        {"the same, prepared", 1000, NG_ALGORITHM_AUTO, NG_SMOOTH_NONE, true},
        {"the same, `line`", 1000, NG_ALGORITHM_AUTO, NG_SMOOTH_LINE, false},
        {"the same, `dstar`", 1000, NG_ALGORITHM_DSTAR, NG_SMOOTH_NONE, false},
    };
    printf("Milliseconds a tick, for %d walkers and %d moving obstacles on %d × %d cells.\n\n"
           "| Ground and options | Mean | Worst | First, when all plan | Replans a tick |\n|---|--:|--:|--:|--:|\n",
           WALKERS, MOVERS, SIDE, SIDE);
    for (size_t n = 0; n < COUNT(setups); n++) time_crowd(setups[n]);
}
