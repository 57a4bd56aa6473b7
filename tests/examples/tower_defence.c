/* 500 creeps share one field, while the player tries to wall them in. A tower that would do so is refused. */
#include "example.h"

enum { WIDTH = 60, DEPTH = 30, CREEPS = 500, WALL_COLUMN = 40, MOST_FRAMES = 5000 };
static const double frame_seconds = 1.0 / 30;
static const ng_vec3 base = {WIDTH - 0.5, 0, 15.5};

typedef struct game {
    ng_world *world;
    ng_grid *grid;
    ng_search *search;
    ng_field *field;
    ng_walker *creeps[CREEPS];
    ng_error error;
} game;

static void create_level(game *self) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = WIDTH;
    desc.size_z = DEPTH;
    /* With a probe just smaller than a tile, a tower blocks its own tile and not its neighbours. */
    desc.cell_size = 1;
    desc.node_radius = 0.49;
    check(ng_world_create(&desc, &self->world, &self->error), &self->error);
    self->grid = ng_world_grid(self->world);
    check(ng_search_create(self->world, &self->search, &self->error), &self->error);
    check(ng_field_create(self->grid, (ng_points){&base, 1}, NULL, &self->field, &self->error), &self->error);
}

static void spawn_creeps(game *self) {
    uint64_t seed = 1;
    ng_walker_desc desc;
    ng_walker_desc_init(&desc, sizeof desc);
    for (int n = 0; n < CREEPS; n++) {
        desc.position = random_cell_center(&seed, self->world, (ng_rect){0, 0, 10, DEPTH});
        desc.speed = 3 + random_below(&seed, 4);
        check(ng_walker_create(self->grid, &desc, &self->creeps[n], &self->error), &self->error);
        check(ng_walker_follow_field(self->creeps[n], self->field, NULL, &self->error), &self->error);
    }
}

/* Asking only reads the world, so a game can ask every frame while the cursor hovers. */
static int try_to_build(game *self, ng_cell tile) {
    ng_obstacle tower = box_at(ng_world_cell_center(self->world, tile), (ng_vec3){1, 2, 1});
    ng_vec3 positions[CREEPS];
    for (int n = 0; n < CREEPS; n++) positions[n] = ng_walker_position(self->creeps[n]);
    size_t cut_off = 0;
    check(ng_would_cut_off(self->search, self->grid, &tower, (ng_points){positions, CREEPS}, (ng_points){&base, 1},
                           NG_DIAGONALS_STRICT, NULL, &cut_off, &self->error),
          &self->error);
    if (cut_off == 0) check(ng_world_add(self->world, &tower, NULL, &self->error), &self->error);
    return cut_off == 0;
}

/* Returns how many have arrived. */
static int step_creeps(game *self) {
    check(ng_field_update(self->field, &self->error), &self->error);
    int arrived = 0;
    for (int n = 0; n < CREEPS; n++) {
        check(ng_walker_step(self->creeps[n], self->search, frame_seconds, &self->error), &self->error);
        require(ng_grid_is_walkable(self->grid, ng_walker_position(self->creeps[n])), "a creep is inside a tower");
        arrived += ng_walker_state(self->creeps[n]) == NG_WALKER_ARRIVED;
    }
    return arrived;
}

static void destroy_game(game *self) {
    for (int n = 0; n < CREEPS; n++) ng_walker_destroy(self->creeps[n]);
    ng_field_destroy(self->field);
    ng_search_destroy(self->search);
    ng_world_destroy(self->world);
}

int main(void) {
    game self = {0};
    create_level(&self);
    spawn_creeps(&self);

    int towers = 0, arrived = 0, frame = 0;
    for (; arrived < CREEPS && frame < MOST_FRAMES; frame++) {
        /* One tower a frame, in a line across the level. */
        if (frame < DEPTH) towers += try_to_build(&self, (ng_cell){WALL_COLUMN, frame});
        arrived = step_creeps(&self);
    }
    destroy_game(&self);

    printf("%d of %d towers built; %d creeps arrived in %.1f s\n", towers, DEPTH, arrived, frame * frame_seconds);
    require(towers == DEPTH - 1, "only the tower that closes the wall should be refused");
    require(arrived == CREEPS, "every creep should find the gap");
    return 0;
}
