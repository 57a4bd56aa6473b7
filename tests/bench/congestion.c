/* Crowds where room is short: an army at one gate and at two, and people with a headway at a door and in a corridor. */
#include "bench.h"

#define TICK 0.05

enum { MOST_SIZES = 3, ARMY = 2000 };

/* A walled hall about the origin, with a crowd in it. */
typedef struct hall {
    ng_world *world;
    ng_grid *grids[MOST_SIZES];
    ng_crowd *crowd;
    ng_walker *walkers[ARMY];
    int count;
    double half_z;
} hall;

static hall *open_hall(double half_x, double half_z, double cell_size, const double *radii, int sizes) {
    hall *self = allocate(1, sizeof *self);
    *self = (hall){.half_z = half_z};
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.flags = NG_WORLD_EDGE_WALL;
    desc.origin = (ng_vec3){-half_x, 0, -half_z};
    desc.size_x = 2 * half_x;
    desc.size_z = 2 * half_z;
    desc.node_radius = cell_size / 2;
    MUST(ng_world_create(&desc, &self->world, NULL));
    for (int n = 0; n < sizes; n++) {
        ng_agent agent;
        ng_agent_init(&agent, sizeof agent);
        agent.radius = radii[n];
        MUST(ng_grid_create(self->world, &agent, &self->grids[n], NULL));
    }
    MUST(ng_crowd_create(self->world, NULL, &self->crowd, NULL));
    return self;
}

static void close_hall(hall *self) {
    for (int n = 0; n < self->count; n++) ng_walker_destroy(self->walkers[n]);
    ng_crowd_destroy(self->crowd);
    ng_world_destroy(self->world);
    free(self);
}

/* Across the hall at x = 0. The first gate is at z = 0, and the others follow at this spacing. */
static void add_wall(const hall *self, double thickness, double width, int gates, double spacing) {
    for (int n = 0; n <= gates; n++) {
        double from = n == 0 ? -self->half_z : (n - 1) * spacing + width / 2;
        double to = n == gates ? self->half_z : n * spacing - width / 2;
        ng_obstacle piece = upright_box((ng_vec3){0, 0, (from + to) / 2}, thickness, to - from, 0);
        MUST(ng_world_add(self->world, &piece, NULL, NULL));
    }
}

static ng_member_id add_member(hall *self, int size, ng_vec3 start, ng_vec3 goal, double speed) {
    ng_walker_desc desc;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = start;
    desc.speed = speed;
    ng_walker **walker = &self->walkers[self->count++];
    ng_member_id id = 0;
    MUST(ng_walker_create(self->grids[size], &desc, walker, NULL));
    MUST(ng_crowd_add(self->crowd, *walker, &id, NULL));
    MUST(ng_walker_set_goal(*walker, goal, NULL, NULL));
    return id;
}

static int count_through(const hall *self) {
    int through = 0;
    for (int n = 0; n < self->count; n++) through += ng_walker_position(self->walkers[n]).x > 0;
    return through;
}

/* Returns the seconds that this takes, and adds the microseconds of its steps. */
static double run_until_through(const hall *self, int count, double *spent) {
    int ticks = 0;
    for (; count_through(self) < count; ticks++) {
        require(ticks * TICK < 600, "the crowd gets through");
        double began = now_us();
        MUST(ng_crowd_step(self->crowd, TICK, NULL, NULL));
        *spent += now_us() - began;
    }
    return ticks * TICK;
}

static void time_army(int gates) {
    hall *self = open_hall(160, 70, 0.5, (double[]){0.4, 0.8, 1.5}, MOST_SIZES);
    add_wall(self, 3, 8, gates, 32);
    rng random = {27};
    for (int n = 0; n < ARMY; n++) {
        int rank = n / 40;
        double x = -15 - 2.6 * rank + random_between(&random, 0, 0.2);
        ng_vec3 start = {x, 0, 2.6 * (n % 40) - 52 + random_between(&random, 0, 0.2)};
        add_member(self, n % 19 == 0 ? 2 : n % 5 == 1, start, (ng_vec3){90, 0, 0}, 4);
    }
    double spent = 0;
    double seconds = run_until_through(self, ARMY, &spent);
    printf("| %d |", gates);
    print_figure(seconds);
    print_figure(spent / 1000 / (seconds / TICK));
    puts("");
    close_hall(self);
}

#define WALKING_SPEED 1.34

static void add_person(hall *self, ng_vec3 start, ng_vec3 goal, double headway) {
    MUST(ng_crowd_set_headway(self->crowd, add_member(self, 0, start, goal, WALKING_SPEED), headway, NULL));
}

/* People a second, from the 20th to the 140th of 160. */
static double flow_through_door(double width, double headway) {
    hall *self = open_hall(20, 10, 0.1, (double[]){0.2}, 1);
    add_wall(self, 0.2, width, 1, 0);
    rng random = {28};
    for (int n = 0; n < 160; n++) {
        int rank = n / 12;
        ng_vec3 start = {-3 - 0.6 * rank, 0, 0.6 * (n % 12) - 3.3 + random_between(&random, -0.08, 0.08)};
        add_person(self, start, (ng_vec3){14, 0, 0}, headway);
    }
    double spent = 0;
    run_until_through(self, 20, &spent);
    double flow = 120 / run_until_through(self, 140, &spent);
    close_hall(self);
    return flow;
}

static double distance_walked(const hall *self, const bool *is_counted) {
    double sum = 0;
    for (int n = 0; n < self->count; n++) sum += is_counted[n] ? ng_walker_position(self->walkers[n]).x : 0;
    return sum;
}

/* Of those in the middle of a long corridor, before the free end has thinned them out. */
static double speed_at_density(double density, double headway) {
    enum { WIDTH = 3, LENGTH = 120, SETTLING = 100, MEASURED = 200 };
    hall *self = open_hall(LENGTH, WIDTH / 2.0, 0.1, (double[]){0.2}, 1);
    int files = (int)ceil(WIDTH * sqrt(density));
    rng random = {29};
    bool is_counted[ARMY] = {0};
    int counted = 0;
    for (int n = 0; n < density * WIDTH * LENGTH; n++) {
        int rank = n / files;
        double x = (rank + n % files % 2 * 0.5) * files / (WIDTH * density) - LENGTH + 1;
        double z = (n % files + 0.5) * WIDTH / files - WIDTH / 2.0 + random_between(&random, -0.04, 0.04);
        add_person(self, (ng_vec3){x, 0, z}, (ng_vec3){x + LENGTH - 2, 0, z}, headway);
        counted += is_counted[n] = fabs(x + 0.7 * LENGTH) < 10;
    }
    MUST(ng_crowd_step(self->crowd, SETTLING * TICK, NULL, NULL));
    double before = distance_walked(self, is_counted);
    MUST(ng_crowd_step(self->crowd, MEASURED * TICK, NULL, NULL));
    double speed = (distance_walked(self, is_counted) - before) / counted / (MEASURED * TICK);
    close_hall(self);
    return speed;
}

static void print_table(const char *heading, const double *values, size_t count, double (*measure)(double, double)) {
    printf("\n| %s | Headway 0 | 1 s |\n|--:|--:|--:|\n", heading);
    for (size_t n = 0; n < count; n++)
        printf("| %g | %.2f | %.2f |\n", values[n], measure(values[n], 0), measure(values[n], 1));
}

void bench_congestion(void) {
    static const double widths[] = {0.8, 1, 1.5, 2, 3};
    static const double densities[] = {0.5, 1, 2, 3, 4};
    puts("| Gates | Seconds until 2,000 are through | Mean tick, ms |\n|--:|--:|--:|");
    for (int gates = 1; gates <= 2; gates++) time_army(gates);
    print_table("Flow at a door, m", widths, COUNT(widths), flow_through_door);
    print_table("Speed at a density, per square metre", densities, COUNT(densities), speed_at_density);
}
