/* Generated ground of many kinds, the same in every run. */
#include "bench.h"

#include <string.h>

static course open_course(const char *name, int32_t side) {
    course made = {.width = side, .depth = side, .walkable = allocate((size_t)side * (size_t)side, 1)};
    snprintf(made.name, sizeof made.name, "%s", name);
    memset(made.walkable, 1, (size_t)side * (size_t)side);
    return made;
}

static void paint(course *self, ng_rect cells, bool walkable) {
    for (int32_t k = cells.k; k < cells.k + cells.depth && k < self->depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width && i < self->width; i++)
            self->walkable[(size_t)k * (size_t)self->width + (size_t)i] = walkable;
    }
}

static void draw_rooms(course *self, rng *random) {
    enum { ROOM = 16 };
    for (int32_t k = 0; k < self->depth; k += ROOM) {
        for (int32_t i = 0; i < self->width; i += ROOM) {
            paint(self, (ng_rect){i, k, ROOM, 1}, false);
            paint(self, (ng_rect){i, k, 1, ROOM}, false);
            paint(self, (ng_rect){i + 1 + random_below(random, ROOM - 1), k, 1, 1}, random_below(random, 5));
            paint(self, (ng_rect){i, k + 1 + random_below(random, ROOM - 1), 1, 1}, random_below(random, 5));
        }
    }
}

/* Splits a block of chambers by a wall with one gap, and then each half. */
static void divide(course *self, rng *random, ng_rect block) {
    enum { PITCH = 8 };
    if (block.width < 2 || block.depth < 2) return;
    ng_rect first = block, second = block;
    if (block.width > block.depth) {
        first.width = 1 + random_below(random, block.width - 1);
        second.i += first.width;
        second.width -= first.width;
        paint(self, (ng_rect){second.i * PITCH, block.k * PITCH, 1, block.depth * PITCH + 1}, false);
        paint(self,
              (ng_rect){second.i * PITCH, (block.k + random_below(random, block.depth)) * PITCH + 1, 1, PITCH - 1},
              true);
    } else {
        first.depth = 1 + random_below(random, block.depth - 1);
        second.k += first.depth;
        second.depth -= first.depth;
        paint(self, (ng_rect){block.i * PITCH, second.k * PITCH, block.width * PITCH + 1, 1}, false);
        paint(self,
              (ng_rect){(block.i + random_below(random, block.width)) * PITCH + 1, second.k * PITCH, PITCH - 1, 1},
              true);
    }
    divide(self, random, first);
    divide(self, random, second);
}

static void draw_maze(course *self, rng *random) {
    divide(self, random, (ng_rect){0, 0, self->width / 8, self->depth / 8});
}

/* From 0 to 1, and smooth over `scale` cells. */
static double noise(int32_t i, int32_t k, int32_t scale) {
    double sum = 0;
    double along_i = (double)(i % scale) / scale;
    double along_k = (double)(k % scale) / scale;
    for (int corner = 0; corner < 4; corner++) {
        rng at = {(uint64_t)scale << 40 | (uint64_t)(i / scale + corner % 2) << 20 |
                  (uint64_t)(k / scale + corner / 2)};
        sum += random_between(&at, 0, 1) * (corner % 2 ? along_i : 1 - along_i) * (corner / 2 ? along_k : 1 - along_k);
    }
    return sum;
}

static void draw_lakes(course *self, rng *random) {
    (void)random;
    for (int32_t k = 0; k < self->depth; k++) {
        for (int32_t i = 0; i < self->width; i++)
            paint(self, (ng_rect){i, k, 1, 1}, 0.75 * noise(i, k, 56) + 0.25 * noise(i, k, 13) < 0.55);
    }
}

static void draw_city(course *self, rng *random) {
    for (int n = 0; n < 700; n++) {
        ng_rect house = {0};
        house.i = random_below(random, self->width);
        house.k = random_below(random, self->depth);
        house.width = 8 + random_below(random, 36);
        house.depth = 8 + random_below(random, 36);
        paint(self, house, false);
    }
}

static void draw_diagonal_walls(course *self, rng *random) {
    for (int32_t offset = -self->depth; offset < self->width; offset += 64) {
        int32_t first = offset < 0 ? -offset : 0;
        int32_t length = self->width - abs(offset);
        int32_t gap = first + random_below(random, length + 1);
        for (int32_t k = first; k < first + length; k++) paint(self, (ng_rect){k + offset, k, 2, 1}, abs(k - gap) < 6);
    }
}

ng_world *world_of_course(const course *on) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = on->width;
    desc.size_z = on->depth;
    ng_world *world = NULL;
    MUST(ng_world_create(&desc, &world, NULL));
    MUST(ng_world_write_walkable(world, (ng_rect){0, 0, on->width, on->depth}, on->walkable, NULL));
    return world;
}

/* The dearest of the patches that hold a cell's centre sets its factor. */
static void note_mud(course *on, const ng_obstacle *mud) {
    for (int32_t k = 0; k < on->depth; k++) {
        if (fabs(k + 0.5 - mud->position.z) > mud->radius + LEAST_GAP) continue;
        for (int32_t i = 0; i < on->width; i++) {
            float *factor = &on->factors[k * on->width + i];
            if (distance_to_obstacle(mud, (ng_vec3){i + 0.5, 0, k + 0.5}) < LEAST_GAP)
                *factor = fmaxf(*factor, (float)mud->cost);
        }
    }
}

void spread_mud(course *on, ng_world *world) {
    size_t cells = (size_t)on->width * (size_t)on->depth;
    on->factors = allocate(cells, sizeof *on->factors);
    for (size_t n = 0; n < cells; n++) on->factors[n] = 1;
    rng random = {2};
    for (int n = 0; n < 45; n++) {
        ng_obstacle mud;
        ng_obstacle_init(&mud, sizeof mud);
        mud.flags = NG_OBSTACLE_COST_AREA;
        mud.position.x = random_between(&random, 0, on->width);
        mud.position.z = random_between(&random, 0, on->depth);
        mud.radius = 0.04 * sqrt((double)on->width * on->depth);
        mud.cost = 2 + random_below(&random, 4);
        MUST(ng_world_add(world, &mud, NULL, NULL));
        note_mud(on, &mud);
    }
}

static int32_t random_near(rng *random, int32_t from, int32_t reach, int32_t side) {
    return reach >= side ? random_below(random, side) : from - reach + random_below(random, 2 * reach + 1);
}

/* Random pairs of cells that have a path. */
static void choose_trips(course *self, rng *random, int32_t reach) {
    ng_world *world = world_of_course(self);
    while (self->trip_count < MOST_TRIPS) {
        trip *next = &self->trips[self->trip_count];
        next->start.i = random_below(random, self->width);
        next->start.k = random_below(random, self->depth);
        next->goal.i = random_near(random, next->start.i, reach, self->width);
        next->goal.k = random_near(random, next->start.k, reach, self->depth);
        int32_t reaches = 0;
        MUST(ng_grid_can_reach(ng_world_grid(world), ng_world_cell_center(world, next->start),
                               ng_world_cell_center(world, next->goal), NG_DIAGONALS_STRICT, &reaches, NULL));
        self->trip_count += reaches;
    }
    ng_world_destroy(world);
}

course scattered_course(int32_t side, double share, int32_t longest_trip) {
    rng random = {1};
    course made = open_course("", side);
    snprintf(made.name, sizeof made.name, "scattered %g%%", 100 * share);
    for (size_t n = 0; n < (size_t)side * (size_t)side; n++) made.walkable[n] = random_between(&random, 0, 1) >= share;
    choose_trips(&made, &random, longest_trip);
    return made;
}

course generate_course(int number) {
    static const struct {
        const char *name;
        int32_t side;
        void (*draw)(course *self, rng *random);
    } kinds[] = {{"rooms", 512, draw_rooms},
                 {"maze", 512, draw_maze},
                 {"lakes", 1024, draw_lakes},
                 {"city", 1024, draw_city},
                 {"diagonal walls", 1024, draw_diagonal_walls},
                 {"empty", 2048, NULL}};
    static const double shares[GENERATED_COURSES - COUNT(kinds)] = {0.01, 0.1, 0.3};
    if ((size_t)number >= COUNT(kinds)) return scattered_course(512, shares[(size_t)number - COUNT(kinds)], INT32_MAX);
    rng random = {1};
    course made = open_course(kinds[number].name, kinds[number].side);
    if (kinds[number].draw) kinds[number].draw(&made, &random);
    choose_trips(&made, &random, INT32_MAX);
    return made;
}

course course_of_grid(const ng_grid *grid) {
    ng_world_info info;
    ng_world_get_info(ng_grid_world(grid), &info, sizeof info);
    ng_rect all = {0, 0, info.width, info.depth};
    size_t cells = (size_t)info.width * (size_t)info.depth;
    course made = {.width = info.width, .depth = info.depth, .walkable = allocate(cells, 1)};
    MUST(ng_grid_read_walkable(grid, all, made.walkable, NULL));
    ng_grid_info costs;
    ng_grid_get_info(grid, &costs, sizeof costs);
    if (costs.min_cost == 1 && costs.max_cost == 1) return made;
    made.factors = allocate(cells, sizeof *made.factors);
    MUST(ng_grid_read_costs(grid, all, made.factors, NULL));
    return made;
}

void course_free(course *self) {
    free(self->walkable);
    free(self->factors);
}
