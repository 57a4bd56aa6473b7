/* The frames of an open-world game: a crowd runs errands round a player, while tiles stream and doors move. */
#include "../examples/land.h"
#include "bench.h"

#include <pthread.h>

enum { MEMBERS = 1000, FRAMES = 1800, FRAMES_A_DOOR = 15, FRAMES_A_BUILD = 10, MOVES_A_FRAME = 10 };
enum { STREAMING, EDITS, CROWD, WHOLE_FRAME, PARTS };
#define SIDE 2000.0
#define FRAME (1 / 30.0)
#define PLAYER_SPEED 10.0
#define LOADED_REACH 220.0
#define ERRAND_REACH 100.0

typedef struct game {
    const land *place;
    const void *baked;
    size_t size;
    ng_world *world;
    ng_grid *grid;
    ng_crowd *crowd;
    ng_walker *walkers[MEMBERS];
    ng_obstacle_id *doors; /* For each house; 0 until it is first shut. */
    ng_vec3 player;
    ng_build *build;
    pthread_t builder;
    rng random;
    int errands, planning;
} game;

typedef struct half {
    ng_build *build;
    uint32_t first;
} half;

static void *run_every_other_job(void *context) {
    const half *own = context;
    for (uint32_t n = own->first; n < ng_build_job_count(own->build); n += 2) ng_build_run_job(own->build, n);
    return NULL;
}

static void *run_build(void *build) {
    ng_build_run(build, NULL);
    return NULL;
}

static void *bake(const land *place, size_t *size) {
    ng_world *world;
    ng_grid *grid;
    half halves[2] = {{NULL, 0}, {NULL, 1}};
    pthread_t helper;
    MUST(ng_world_create(&place->world, &world, NULL));
    for (size_t n = 0; n < place->obstacle_count; n++) MUST(ng_world_add(world, &place->obstacles[n], NULL, NULL));
    MUST(ng_world_defer_builds(world, 1, NULL));
    MUST(ng_grid_create(world, &place->body, &grid, NULL));
    MUST(ng_build_begin(world, UINT32_MAX, &halves[0].build, NULL));
    halves[1].build = halves[0].build;
    require(pthread_create(&helper, NULL, run_every_other_job, &halves[1]) == 0, "a thread starts");
    run_every_other_job(&halves[0]);
    pthread_join(helper, NULL);
    MUST(ng_build_commit(halves[0].build, NULL));
    MUST(ng_world_bake(world, NULL, 0, NULL, 0, size, NULL));
    void *bytes = allocate(*size, 1);
    MUST(ng_world_bake(world, NULL, 0, bytes, *size, size, NULL));
    ng_world_destroy(world);
    return bytes;
}

static bool is_within(ng_vec3 a, ng_vec3 b, double reach) {
    return fabs(a.x - b.x) < reach && fabs(a.z - b.z) < reach;
}

static const ng_obstacle *house_near(game *self, ng_vec3 point, double reach) {
    for (;;) {
        const ng_obstacle *house = &self->place->houses[random_below(&self->random, (int)self->place->house_count)];
        if (is_within(house->position, point, reach) && is_within(house->position, self->player, LOADED_REACH))
            return house;
    }
}

static ng_vec3 yard_near(game *self, ng_vec3 point, double reach) {
    ng_vec3 place = before_door(house_near(self, point, reach));
    place.x += random_between(&self->random, -1, 1);
    place.z += random_between(&self->random, -1, 1);
    return place;
}

/* The game's own work, which is not timed: one errand in four leads upstairs, and those left behind are put ahead. */
static void direct_members(game *self) {
    int moved = 0;
    for (int n = 0; n < MEMBERS; n++) {
        ng_walker *walker = self->walkers[n];
        uint32_t state = ng_walker_state(walker);
        bool is_behind = !is_within(ng_walker_position(walker), self->player, LOADED_REACH) && moved++ < MOVES_A_FRAME;
        if (is_behind) MUST(ng_walker_set_position(walker, yard_near(self, self->player, LOADED_REACH - 30), NULL));
        self->errands += state == NG_WALKER_ARRIVED;
        self->planning += state == NG_WALKER_PLANNING;
        if (!is_behind && state != NG_WALKER_ARRIVED && state != NG_WALKER_IDLE) continue;
        ng_vec3 here = ng_walker_position(walker);
        if (!is_within(here, self->player, LOADED_REACH)) continue;
        MUST(ng_walker_set_goal(walker,
                                random_below(&self->random, 4) ? yard_near(self, here, ERRAND_REACH)
                                                               : upstairs(house_near(self, here, ERRAND_REACH)),
                                NULL, NULL));
    }
}

static void stream(game *self, int frame) {
    double turned = frame * FRAME * PLAYER_SPEED / 300;
    self->player = (ng_vec3){SIDE / 2 + 300 * cos(turned), 0, SIDE / 2 + 300 * sin(turned)};
    ng_cell under;
    int32_t reach = (int32_t)((LOADED_REACH + 10) / (2 * self->place->world.node_radius));
    ng_world_cell_at(self->world, self->player, &under);
    MUST(ng_grid_stream_tiles(self->grid, (ng_rect){under.i - reach, under.k - reach, 2 * reach, 2 * reach},
                              self->baked, self->size, NULL));
}

static void edit(game *self, const ng_obstacle *house, int frame) {
    if (house) {
        ng_obstacle_id *id = &self->doors[house - self->place->houses];
        ng_obstacle door = door_of(house, frame / FRAMES_A_DOOR % 2);
        MUST(*id ? ng_world_update(self->world, *id, &door, NULL) : ng_world_add(self->world, &door, id, NULL));
    }
    if (frame % FRAMES_A_BUILD != 0) return;
    if (self->build) MUST(ng_build_commit(self->build, NULL));
    MUST(ng_build_begin(self->world, 4, &self->build, NULL));
}

static void begin_game(game *self) {
    ng_open_options options;
    ng_open_options_init(&options, sizeof options);
    options.flags = NG_OPEN_UNLOADED;
    MUST(ng_world_open(self->baked, self->size, &options, &self->world, NULL));
    MUST(ng_world_defer_builds(self->world, 1, NULL));
    MUST(ng_crowd_create(self->world, NULL, &self->crowd, NULL));
    self->grid = ng_world_next_grid(self->world, NULL);
    self->doors = allocate(self->place->house_count, sizeof *self->doors);
    stream(self, 0);
    for (int n = 0; n < MEMBERS; n++) {
        ng_walker_desc desc;
        ng_walker_desc_init(&desc, sizeof desc);
        desc.position = yard_near(self, self->player, LOADED_REACH - 30);
        desc.speed = 3;
        MUST(ng_walker_create(self->grid, &desc, &self->walkers[n], NULL));
        MUST(ng_crowd_add(self->crowd, self->walkers[n], NULL, NULL));
    }
}

static void end_game(game *self) {
    pthread_join(self->builder, NULL);
    ng_build_discard(self->build);
    for (int n = 0; n < MEMBERS; n++) ng_walker_destroy(self->walkers[n]);
    ng_crowd_destroy(self->crowd);
    ng_world_destroy(self->world);
    free(self->doors);
}

/* A game would commit a build in the first frame that finds it done. Here that frame is fixed, so that passes agree. */
static void play_frame(game *self, int frame, double ms[PARTS]) {
    bool builds = frame % FRAMES_A_BUILD == 0;
    if (builds && self->build) pthread_join(self->builder, NULL);
    direct_members(self);
    const ng_obstacle *house = frame % FRAMES_A_DOOR ? NULL : house_near(self, self->player, LOADED_REACH);

    double clocks[PARTS] = {now_us()};
    stream(self, frame);
    clocks[EDITS] = now_us();
    edit(self, house, frame);
    if (builds) require(pthread_create(&self->builder, NULL, run_build, self->build) == 0, "a thread starts");
    clocks[CROWD] = now_us();
    MUST(ng_crowd_step(self->crowd, FRAME, NULL, NULL));
    clocks[WHOLE_FRAME] = now_us();
    for (int part = 0; part < WHOLE_FRAME; part++) ms[part] = (clocks[part + 1] - clocks[part]) / 1000;
    ms[WHOLE_FRAME] = (clocks[WHOLE_FRAME] - clocks[STREAMING]) / 1000;
}

static void print_part(const char *name, double *frames) {
    double sum = 0;
    for (int n = 0; n < FRAMES; n++) sum += frames[n];
    median(frames, FRAMES);
    printf("| %s |", name);
    print_figure(sum / FRAMES);
    print_figure(frames[FRAMES * 99 / 100]);
    print_figure(frames[FRAMES - 1]);
    puts("");
}

void bench_open_world(void) {
    static const char *const names[PARTS] = {"streaming", "doors and builds", "the crowd's step", "the whole frame"};
    static double best[PARTS][FRAMES];
    land place = land_create(SIDE);
    size_t size;
    void *baked = bake(&place, &size);
    game self;
    for (int pass = 0; pass < PASSES; pass++) {
        self = (game){.place = &place, .baked = baked, .size = size, .random = {26}};
        begin_game(&self);
        for (int frame = 0; frame < FRAMES; frame++) {
            double ms[PARTS];
            play_frame(&self, frame, ms);
            for (int part = 0; part < PARTS; part++)
                best[part][frame] = pass > 0 ? fmin(best[part][frame], ms[part]) : ms[part];
        }
        end_game(&self);
    }
    printf("%zu houses in %.1f MB. %d members have run %d errands, and on average %.0f waited for a route.\n\n",
           place.house_count, (double)size / 1e6, MEMBERS, self.errands, (double)self.planning / FRAMES);
    require(self.errands > MEMBERS / 4, "errands are run");
    puts("| On the game's thread, ms | Mean | 99% | Worst |\n|---|--:|--:|--:|");
    for (int part = 0; part < PARTS; part++) print_part(names[part], best[part]);
    free(baked);
    land_destroy(&place);
}
