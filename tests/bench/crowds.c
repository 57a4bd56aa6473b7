/* Ticks of a crowd, planning included: on an open square, and together with costs, edits, chases and ground. */
#include "games.h"

enum { TICKS = 200 };
#define TICK 0.05
#define SPEED 1.5

typedef enum errand { OWN_GOALS, ONE_GOAL, CHASE } errand;

typedef struct crowd_trial {
    const char *name;
    layout (*make)(void); /* NULL for an open square with 25 square units for each. */
    int count;
    errand errand;
    int movers; /* Crates that move every tick. */
    bool is_on_ground;
} crowd_trial;

typedef struct crowd_run {
    layout plan;
    ng_world *world;
    ng_grid *grid;
    ng_crowd *crowd;
    ng_walker **walkers;
    ng_vec3 *starts;
    rng random;
} crowd_run;

static ng_world *open_deck(layout *plan) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = desc.size_z = plan->side;
    desc.node_radius = GAME_CELL_SIZE / 2;
    desc.ground = 2;
    ng_world *world = NULL;
    MUST(ng_world_create(&desc, &world, NULL));
    ng_obstacle deck = upright_box((ng_vec3){plan->side / 2.0, 0, plan->side / 2.0}, plan->side, plan->side, 0);
    deck.position.y = -deck.size.y / 2;
    deck.layer = 1;
    MUST(ng_world_add(world, &deck, NULL, NULL));
    for (int n = 0; n < plan->count; n++) MUST(ng_world_add(world, &plan->obstacles[n], &plan->ids[n], NULL));
    return world;
}

static ng_vec3 free_place(crowd_run *self, double width) {
    for (;;) {
        double x = random_between(&self->random, 1, width - 1);
        ng_vec3 point = {x, 0, random_between(&self->random, 1, self->plan.side - 1)};
        if (keeps_clear(&self->plan, point, point, 1)) return point;
    }
}

static crowd_run begin_run(const crowd_trial *trial) {
    crowd_run self = {.random = {15},
                      .plan = trial->make ? trial->make() : empty_layout((int32_t)sqrt(25 * trial->count), 1)};
    self.world = trial->is_on_ground ? open_deck(&self.plan) : world_of_layout(&self.plan, GAME_CELL_SIZE);
    self.grid = add_game_agent(self.world, 0);
    self.walkers = allocate((size_t)trial->count, sizeof(ng_walker *));
    self.starts = allocate((size_t)trial->count, sizeof *self.starts);
    MUST(ng_crowd_create(self.world, NULL, &self.crowd, NULL));
    ng_vec3 far = free_place(&self, self.plan.side);
    while (far.x < 0.9 * self.plan.side) far = free_place(&self, self.plan.side);
    for (int n = 0; n < trial->count; n++) {
        ng_walker_desc desc;
        ng_walker_desc_init(&desc, sizeof desc);
        desc.position = self.starts[n] = free_place(&self, trial->errand == OWN_GOALS ? self.plan.side : 20);
        desc.speed = SPEED;
        MUST(ng_walker_create(self.grid, &desc, &self.walkers[n], NULL));
        MUST(ng_crowd_add(self.crowd, self.walkers[n], NULL, NULL));
        MUST(ng_walker_set_goal(self.walkers[n], trial->errand == OWN_GOALS ? free_place(&self, self.plan.side) : far,
                                NULL, NULL));
    }
    return self;
}

static void play_tick(crowd_run *self, const crowd_trial *trial, int number) {
    for (int n = 0; n < trial->movers; n++) {
        self->plan.obstacles[n].position.x += number / 40 % 2 ? -0.05 : 0.05;
        MUST(ng_world_move(self->world, self->plan.ids[n], self->plan.obstacles[n].position, NULL));
    }
    for (int n = 1; trial->errand == CHASE && n < trial->count; n++)
        MUST(ng_walker_set_goal(self->walkers[n], ng_walker_position(self->walkers[0]), NULL, NULL));
    MUST(ng_crowd_step(self->crowd, TICK, NULL, NULL));
}

static int count_planning(const crowd_run *self, int count) {
    int planning = 0;
    for (int n = 0; n < count; n++) planning += ng_walker_state(self->walkers[n]) == NG_WALKER_PLANNING;
    return planning;
}

static void end_run(crowd_run *self, const crowd_trial *trial) {
    int under_way = 0;
    for (int n = 0; n < trial->count; n++) {
        ng_vec3 place = ng_walker_position(self->walkers[n]);
        require(trial->movers > 0 || keeps_clear(&self->plan, place, place, GAME_RADIUS),
                "a member touches no building");
        under_way += distance_between(place, self->starts[n]) > 1;
        ng_walker_destroy(self->walkers[n]);
    }
    require(under_way > trial->count / 2, "most members have set out");
    ng_crowd_destroy(self->crowd);
    ng_world_destroy(self->world);
    layout_free(&self->plan);
    free(self->walkers);
    free(self->starts);
}

static void time_trial(const crowd_trial *trial) {
    double best[TICKS];
    int all_planned = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        crowd_run self = begin_run(trial);
        all_planned = 0;
        for (int n = 0; n < TICKS; n++) {
            double began = now_us();
            play_tick(&self, trial, n);
            double took = (now_us() - began) / 1000;
            best[n] = pass > 0 ? fmin(best[n], took) : took;
            if (!all_planned && count_planning(&self, trial->count) == 0) all_planned = n + 1;
        }
        end_run(&self, trial);
    }
    double sum = 0;
    double worst = 0;
    for (int n = 0; n < TICKS; n++) {
        sum += best[n];
        worst = fmax(worst, best[n]);
    }
    printf("| %s | %d |", trial->name, trial->count);
    print_figure(sum / TICKS);
    print_figure(worst);
    print_figure(all_planned ? all_planned : NAN);
    puts("");
}

void bench_crowds(void) {
    static const crowd_trial trials[] = {
        {"open square", NULL, 1000, OWN_GOALS, 0, false},
        {"open square", NULL, 10000, OWN_GOALS, 0, false},
        {"town", town, 1000, OWN_GOALS, 0, false},
        {"town, 20 buildings moving", town, 1000, OWN_GOALS, 20, false},
        {"town, on ground", town, 1000, OWN_GOALS, 0, true},
        {"battlefield, one goal", battlefield, 300, ONE_GOAL, 0, false},
        {"battlefield, one goal, 5 buildings moving", battlefield, 300, ONE_GOAL, 5, false},
        {"battlefield, a chase", battlefield, 300, CHASE, 0, false},
    };
    puts("| World | Members | Mean tick, ms | Worst | Ticks until all have routes |\n|---|--:|--:|--:|--:|");
    for (size_t n = 0; n < COUNT(trials); n++) time_trial(&trials[n]);
}
