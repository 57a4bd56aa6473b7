/*
 * Saves a game that has one of everything, and checks that the restored one goes on as the original does. It prints a
 * hash of the bytes, which must be the same on every platform.
 */
#include "../support/block.h"

#include <navgrid/navgrid.h>

#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 9, MEMBERS = 4, WALKERS = MEMBERS + 2, TICKS = 20, GROUND_LAYER = 1 };

static const ng_vec3 goal = {14, 1, 13};
static ng_error error;

static void check(ng_status status) {
    if (status == NG_OK) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static void add_mesh(ng_world *world, ng_mesh *mesh, ng_vec3 position, ng_vec3 scale, uint32_t layer) {
    ng_obstacle model;
    ng_obstacle_init(&model, sizeof model);
    model.shape = NG_SHAPE_MESH;
    model.mesh = mesh;
    model.position = position;
    model.size = scale;
    model.layer = layer;
    check(ng_world_add(world, &model, NULL, &error));
    ng_mesh_release(mesh);
}

static void add_hills_and_a_wall(ng_world *world) {
    float heights[SAMPLES * SAMPLES];
    for (int n = 0; n < SAMPLES * SAMPLES; n++) heights[n] = (float)(n * n % 5) / 16;
    ng_heightmap_desc hills;
    ng_heightmap_desc_init(&hills, sizeof hills);
    hills.heights = heights;
    hills.columns = hills.rows = SAMPLES;
    ng_mesh *mesh;
    check(ng_mesh_create_heightmap(&hills, &mesh, &error));
    add_mesh(world, mesh, (ng_vec3){8, 0, 8}, (ng_vec3){16, 1, 16}, GROUND_LAYER);
    ng_vec3 corners[BLOCK_CORNERS];
    ng_mesh_desc wall = block_desc((block){7, 8, 3, 16, 3, 3, 3}, corners);
    check(ng_mesh_create(&wall, &mesh, &error));
    add_mesh(world, mesh, (ng_vec3){0, 0, 0}, (ng_vec3){1, 1, 1}, 0);
}

static ng_world *build_world(void) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = desc.size_z = 16;
    desc.node_radius = 0.125;
    desc.ground = 1u << GROUND_LAYER;
    ng_world *world;
    check(ng_world_create(&desc, &world, &error));
    add_hills_and_a_wall(world);
    check(ng_world_write_walkable(world, (ng_rect){40, 40, 2, 1}, (const uint8_t[]){0, 1}, &error));
    check(ng_world_write_costs(world, (ng_rect){20, 30, 2, 1}, (const float[]){3, 0.5f}, &error));
    ng_link link;
    ng_link_init(&link, sizeof link);
    link.from = (ng_vec3){6, 0.1, 12};
    link.to = (ng_vec3){9, 0.1, 12};
    check(ng_world_add_link(world, &link, NULL, &error));
    return world;
}

static ng_grid *add_prepared_grid(ng_world *world) {
    ng_agent agent;
    ng_agent_init(&agent, sizeof agent);
    agent.radius = agent.step = 0.3;
    ng_grid *grid;
    check(ng_grid_create(world, &agent, &grid, &error));
    check(ng_grid_prepare(grid, NULL, &error));
    return grid;
}

/* After the crowd's members come one that follows the field and one that plans with D* Lite. */
static void add_walkers(const ng_game *game, const ng_grid *grid) {
    for (int n = 0; n < WALKERS; n++) {
        ng_walker_desc desc;
        ng_walker_desc_init(&desc, sizeof desc);
        desc.position = (ng_vec3){2, 1, 2 + n};
        check(ng_walker_create(grid, &desc, &game->walkers[n], &error));
    }
    for (int n = 0; n < MEMBERS; n++) {
        check(ng_crowd_add(game->crowds[0], game->walkers[n], NULL, &error));
        check(ng_walker_set_goal(game->walkers[n], goal, NULL, &error));
    }
    ng_options options;
    ng_options_init(&options, sizeof options);
    options.algorithm = NG_ALGORITHM_DSTAR;
    check(ng_walker_follow_field(game->walkers[MEMBERS], game->fields[0], NULL, &error));
    check(ng_walker_set_goal(game->walkers[MEMBERS + 1], goal, &options, &error));
}

static void play(const ng_game *game) {
    ng_search *search;
    check(ng_search_create(game->world, &search, &error));
    for (int tick = 0; tick < TICKS; tick++) {
        check(ng_crowd_step(game->crowds[0], 0.1, NULL, &error));
        for (int n = MEMBERS; n < WALKERS; n++) check(ng_walker_step(game->walkers[n], search, 0.1, &error));
    }
    ng_search_destroy(search);
}

/* `restored` may be NULL. */
static uint64_t save(const ng_game *game, ng_game *restored) {
    static uint8_t bytes[1 << 20];
    size_t size;
    check(ng_game_save(game, bytes, sizeof bytes, &size, &error));
    if (restored) check(ng_game_restore(bytes, size, restored, &error));
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t n = 0; n < size; n++) hash = (hash ^ bytes[n]) * 0x100000001b3u;
    return hash;
}

/* It is restored at once, so that ng_game_destroy frees all of it. */
static ng_game start_game(void) {
    ng_field *field;
    ng_crowd *crowd;
    ng_walker *walkers[WALKERS];
    ng_game game, copy;
    ng_game_init(&game, sizeof game);
    ng_game_init(&copy, sizeof copy);
    game.world = build_world();
    game.fields = &field;
    game.crowds = &crowd;
    game.field_count = game.crowd_count = 1;
    game.walkers = walkers;
    game.walker_count = WALKERS;
    ng_grid *grid = add_prepared_grid(game.world);
    check(ng_field_create(grid, (ng_points){&goal, 1}, NULL, &field, &error));
    check(ng_crowd_create(game.world, NULL, &crowd, &error));
    add_walkers(&game, grid);
    save(&game, &copy);
    ng_crowd_destroy(crowd);
    for (int n = 0; n < WALKERS; n++) ng_walker_destroy(walkers[n]);
    ng_field_destroy(field);
    ng_world_destroy(game.world);
    return copy;
}

int main(void) {
    ng_game original = start_game(), restored;
    ng_game_init(&restored, sizeof restored);
    play(&original);
    uint64_t earlier = save(&original, &restored);
    play(&original);
    play(&restored);
    uint64_t later = save(&original, NULL);
    int agrees = later != earlier && later == save(&restored, NULL);
    ng_game_destroy(&original);
    ng_game_destroy(&restored);
    printf("%016llx\n", (unsigned long long)later);
    if (!agrees) fputs("the game stands still, or the restored one has gone another way\n", stderr);
    return !agrees;
}
