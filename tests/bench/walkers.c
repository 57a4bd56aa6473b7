/* Walkers in a world where obstacles never stop moving. */
#include "bench.h"

enum { SIDE = 512, WALKERS = 1000, MOVERS = 100, TICKS = 600 };
#define TICK_SECONDS (1 / 60.0)
#define WALKER_SPEED 5.0
#define MOVER_SPEED 3.0

typedef struct mover {
    ng_obstacle_id id;
    ng_vec3 position, velocity;
} mover;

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
        movers[n] = (mover){0, obstacle.position, {MOVER_SPEED * cos(angle), 0, MOVER_SPEED * sin(angle)}};
        MUST(ng_world_add(world, &obstacle, &movers[n].id, NULL));
    }
}

static void advance_movers(ng_world *world, mover *movers) {
    for (mover *each = movers; each < movers + MOVERS; each++) {
        each->position.x += each->velocity.x * TICK_SECONDS;
        each->position.z += each->velocity.z * TICK_SECONDS;
        MUST(ng_world_move(world, each->id, each->position, NULL));
    }
}

static ng_walker *add_walker(finder *with, rng *random) {
    ng_walker_desc desc;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = random_walkable_point(random, with->world, SIDE);
    desc.speed = WALKER_SPEED;
    ng_walker *walker = NULL;
    MUST(ng_walker_create(ng_world_grid(with->world), &desc, &walker, NULL));
    MUST(ng_walker_set_goal(walker, random_walkable_point(random, with->world, SIDE), &with->options, NULL));
    return walker;
}

static void time_crowd(crowd_setup setup) {
    rng random = {4};
    finder with = finder_for(world_of_obstacles(SIDE, setup.still_obstacles, NULL));
    with.options.algorithm = setup.algorithm;
    with.options.smooth = setup.smooth;
    mover movers[MOVERS];
    add_movers(with.world, &random, movers);
    if (setup.is_prepared) MUST(ng_grid_prepare(ng_world_grid(with.world), NULL, NULL));
    ng_walker **walkers = allocate(WALKERS, sizeof(ng_walker *));
    for (int n = 0; n < WALKERS; n++) walkers[n] = add_walker(&with, &random);

    double first = 0, total = 0, worst = 0;
    for (int tick = 0; tick <= TICKS; tick++) {
        double began = now_us();
        advance_movers(with.world, movers);
        for (int n = 0; n < WALKERS; n++) MUST(ng_walker_step(walkers[n], with.search, TICK_SECONDS, NULL));
        double took = (now_us() - began) / 1000;
        if (tick == 0)
            first = took;
        else
            total += took, worst = fmax(worst, took);
    }
    uint32_t replans = 0;
    for (int n = 0; n < WALKERS; n++) {
        ng_walker_info info;
        ng_walker_get_info(walkers[n], &info, sizeof info);
        replans += info.replans;
        ng_walker_destroy(walkers[n]);
    }
    printf("| %s | %.2f | %.1f | %.0f | %.1f |\n", setup.name, total / TICKS, worst, first, (double)replans / TICKS);
    free(walkers);
    finder_destroy(&with);
}

void bench_crowds(void) {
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
