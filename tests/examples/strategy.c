/*
 * A small strategy game. Raiders make for the base along a field, over a river that only a rope bridge and a ford
 * cross. The player walls off part of the way and marches a squad out in formation, which hunts down whoever comes
 * near. Half way through, the game is saved and goes on from the copy.
 */
#include "example.h"

enum { WIDTH = 60, DEPTH = 30, WALL_COLUMN = 40, RAIDERS = 200, SOLDIERS = 16, UNITS = RAIDERS + SOLDIERS };
enum { FRAMES_A_SECOND = 30, SAVE_FRAME = 600, MOST_FRAMES = 6000, MOST_NEAR = 64 };
enum { ROCKS, WATER };
static const ng_vec3 base = {WIDTH - 2.5, 0, 15.5};
static const double sight = 5;
static const double sword_reach = 1;

typedef struct game {
    ng_world *world;
    ng_field *field;
    ng_crowd *crowd;
    ng_search *search;
    ng_grid *raider_grid;
    ng_walker *units[UNITS]; /* The soldiers first. */
    size_t unit_count;
    int swords_ready_at[SOLDIERS];
    int spawned, slain, got_through;
    ng_error error;
} game;

#define MUST(function, ...) check(function(__VA_ARGS__, &self->error), &self->error)

static void create_level(game *self) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = WIDTH;
    desc.size_z = DEPTH;
    desc.node_radius = 0.125;
    desc.flags = NG_WORLD_EDGE_WALL;
    MUST(ng_world_create, &desc, &self->world);

    ng_obstacle river = box_at((ng_vec3){20, 0, 18}, (ng_vec3){3, 2, 24});
    ng_obstacle ford = box_at((ng_vec3){20, 0, 3}, (ng_vec3){3, 2, 6});
    ford.flags = NG_OBSTACLE_COST_AREA;
    ford.cost = 4;
    ford.layer = WATER;
    ng_link bridge;
    ng_link_init(&bridge, sizeof bridge);
    bridge.from = (ng_vec3){17.8, 0, 26};
    bridge.to = (ng_vec3){22.2, 0, 26};
    MUST(ng_world_add, self->world, &river, NULL);
    MUST(ng_world_add, self->world, &ford, NULL);
    MUST(ng_world_add_link, self->world, &bridge, NULL);

    /* Raiders wade well, so the ford costs them less than it says. */
    ng_agent raider;
    ng_agent_init(&raider, sizeof raider);
    raider.radius = 0.3;
    raider.costs[WATER] = 1.5;
    MUST(ng_grid_create, self->world, &raider, &self->raider_grid);
    MUST(ng_field_create, self->raider_grid, ((ng_points){&base, 1}), NULL, &self->field);
    MUST(ng_search_create, self->world, &self->search);
    MUST(ng_crowd_create, self->world, NULL, &self->crowd);
}

static ng_walker *add_unit(game *self, const ng_grid *grid, ng_vec3 position, double speed) {
    ng_walker_desc desc;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = position;
    desc.speed = speed;
    desc.flags = NG_WALKER_SLOWED_BY_COST;
    ng_walker **unit = &self->units[self->unit_count++];
    MUST(ng_walker_create, grid, &desc, unit);
    MUST(ng_crowd_add, self->crowd, *unit, NULL);
    return *unit;
}

static void march_squad_out(game *self) {
    ng_agent soldier;
    ng_agent_init(&soldier, sizeof soldier);
    soldier.radius = 0.45;
    soldier.links = 0; /* Too heavy for the bridge. */
    ng_grid *grid;
    MUST(ng_grid_create, self->world, &soldier, &grid);
    ng_member_id squad[SOLDIERS];
    for (int n = 0; n < SOLDIERS; n++) {
        int rank = n / 4;
        squad[n] = ng_walker_member(add_unit(self, grid, (ng_vec3){52 + 1.3 * rank, 0, 6 + 1.3 * (n % 4)}, 2.5));
        MUST(ng_crowd_set_weight, self->crowd, squad[n], 3);
    }
    MUST(ng_crowd_order, self->crowd, ((ng_members){squad, SOLDIERS}), ((ng_vec3){47, 0, 24}), NULL,
         NG_ORDER_KEEP_FORMATION);
}

static void spawn_raider(game *self, uint64_t *seed) {
    ng_vec3 position = random_cell_center(seed, self->world, (ng_rect){4, 4, 8, 4 * DEPTH - 8});
    ng_walker *raider = add_unit(self, self->raider_grid, position, 3 + random_below(seed, 2));
    MUST(ng_walker_follow_field, raider, self->field, NULL);
    self->spawned++;
}

/* Asking only reads the world, so a game can ask every frame while the cursor hovers. */
static int try_to_build(game *self, int row) {
    ng_obstacle tower = box_at((ng_vec3){WALL_COLUMN, 1, 2 * row + 1}, (ng_vec3){2, 2, 2});
    const ng_vec3 camp = {2, 0, 15};
    size_t cut_off = 0;
    MUST(ng_would_cut_off_any, self->search, self->world, &tower, ((ng_points){&camp, 1}), ((ng_points){&base, 1}),
         NG_DIAGONALS_STRICT, NULL, &cut_off);
    if (cut_off == 0) MUST(ng_world_add, self->world, &tower, NULL);
    return cut_off == 0;
}

/* A walker that is destroyed leaves its crowd. */
static void remove_raider(game *self, size_t number) {
    ng_walker_destroy(self->units[number]);
    self->units[number] = self->units[--self->unit_count];
}

/* The number of a raider within a distance of a point, or 0 if there is none. */
static size_t raider_near(game *self, ng_vec3 point, double distance) {
    ng_member_id near[MOST_NEAR];
    size_t count;
    MUST(ng_crowd_find_near, self->crowd, point, distance, near, MOST_NEAR, &count);
    for (size_t n = 0; n < count && n < MOST_NEAR; n++) {
        for (size_t number = SOLDIERS; number < self->unit_count; number++) {
            if (self->units[number] == ng_crowd_walker(self->crowd, near[n])) return number;
        }
    }
    return 0;
}

static void fight(game *self, int soldier, int frame) {
    ng_vec3 position = ng_walker_position(self->units[soldier]);
    size_t victim = raider_near(self, position, sword_reach);
    if (victim && frame >= self->swords_ready_at[soldier]) {
        remove_raider(self, victim);
        self->slain++;
        self->swords_ready_at[soldier] = frame + 10 * FRAMES_A_SECOND;
    }
    /* A goal may be set every frame. */
    size_t quarry = raider_near(self, position, sight);
    ng_options options;
    ng_options_init(&options, sizeof options);
    options.within = sword_reach;
    if (quarry && frame >= self->swords_ready_at[soldier])
        MUST(ng_walker_set_goal, self->units[soldier], ng_walker_position(self->units[quarry]), &options);
}

static void play_frame(game *self, int frame) {
    for (int soldier = 0; soldier < SOLDIERS; soldier++) fight(self, soldier, frame);
    for (size_t raider; (raider = raider_near(self, base, 1)); self->got_through++) remove_raider(self, raider);
    MUST(ng_field_update, self->field);
    /* A game with a job system passes it here. */
    MUST(ng_crowd_step, self->crowd, 1.0 / FRAMES_A_SECOND, NULL);
}

static void destroy_world(game *self) {
    for (size_t n = 0; n < self->unit_count; n++) ng_walker_destroy(self->units[n]);
    ng_crowd_destroy(self->crowd);
    ng_field_destroy(self->field);
    ng_world_destroy(self->world);
}

static void go_on_from_saved_copy(game *self) {
    ng_game saved;
    ng_game_init(&saved, sizeof saved);
    saved.world = self->world;
    saved.fields = &self->field;
    saved.field_count = 1;
    saved.walkers = self->units;
    saved.walker_count = self->unit_count;
    saved.crowds = &self->crowd;
    saved.crowd_count = 1;
    size_t size;
    MUST(ng_game_save, &saved, NULL, 0, &size);
    void *bytes = malloc(size);
    MUST(ng_game_save, &saved, bytes, size, &size);
    destroy_world(self);

    ng_game_init(&saved, sizeof saved);
    MUST(ng_game_restore, bytes, size, &saved);
    free(bytes);
    /* The game takes its things out, and the library frees only the lists. */
    self->world = saved.world;
    self->field = saved.fields[0];
    self->crowd = saved.crowds[0];
    for (size_t n = 0; n < self->unit_count; n++) self->units[n] = saved.walkers[n];
    saved.world = NULL;
    saved.field_count = saved.walker_count = saved.crowd_count = 0;
    ng_game_destroy(&saved);
}

int main(void) {
    game self = {0};
    create_level(&self);
    march_squad_out(&self);

    uint64_t seed = 1;
    int towers = 0;
    int frame = 0;
    for (; self.slain + self.got_through < RAIDERS && frame < MOST_FRAMES; frame++) {
        /* One tower a frame, in a line across the level. */
        if (frame < DEPTH / 2) towers += try_to_build(&self, frame);
        if (frame % 2 == 0 && self.spawned < RAIDERS) spawn_raider(&self, &seed);
        if (frame == SAVE_FRAME) go_on_from_saved_copy(&self);
        play_frame(&self, frame);
    }
    ng_search_destroy(self.search);
    destroy_world(&self);

    printf("%d of %d towers built; in %d s, %d raiders were slain and %d got through\n", towers, DEPTH / 2,
           frame / FRAMES_A_SECOND, self.slain, self.got_through);
    require(towers == DEPTH / 2 - 1, "only the tower that closes the wall should be refused");
    require(self.slain + self.got_through == RAIDERS, "every raider should find the gap");
    require(self.slain > 0 && self.got_through > 0, "the squad should stop some of the raiders, and not all");
    return 0;
}
