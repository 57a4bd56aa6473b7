/* A game built against the last release, whose structs may be shorter than the library's. */
#include "released_api.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ng_error error;

static void expect(int holds, const char *claim) {
    if (holds) return;
    fprintf(stderr, "not so: %s\nlast error: %s\n", claim, error.message);
    exit(1);
}

#define EXPECT(claim) expect(claim, #claim)

/* A library with longer structs must not write past the end of ours. */
#define GUARDED(type, name)                                                                                            \
    struct {                                                                                                           \
        type value;                                                                                                    \
        uint64_t guard;                                                                                                \
    }(name) = {.guard = GUARD}
#define IS_INTACT(name) ((name).guard == GUARD && (name).value.struct_size == sizeof(name).value)
#define GUARD 0x0123456789abcdefu

static const ng_vec3 start = {1.5, 0, 1.5}, goal = {18.5, 0, 1.5};

/* A wall from the near edge, which leaves a gap of six cells at the far one. */
static ng_world *create_world(ng_obstacle_id *wall_id) {
    GUARDED(ng_world_desc, desc);
    ng_world_desc_init(&desc.value, sizeof desc.value);
    desc.value.size_x = desc.value.size_z = 20;
    ng_world *world = NULL;
    EXPECT(IS_INTACT(desc) && ng_world_create(&desc.value, &world, &error) == NG_OK);

    GUARDED(ng_obstacle, wall);
    ng_obstacle_init(&wall.value, sizeof wall.value);
    wall.value.shape = NG_SHAPE_BOX;
    wall.value.position = (ng_vec3){10, 0, 0};
    wall.value.size = (ng_vec3){1, 2, 27};
    EXPECT(IS_INTACT(wall) && ng_world_add(world, &wall.value, wall_id, &error) == NG_OK);

    GUARDED(ng_grid_info, info);
    ng_grid_get_info(ng_world_grid(world), &info.value, sizeof info.value);
    EXPECT(IS_INTACT(info) && info.value.blocked_cells == 28);
    return world;
}

static double cost_of_path(ng_search *search, const ng_grid *grid) {
    GUARDED(ng_options, options);
    ng_options_init(&options.value, sizeof options.value);
    options.value.algorithm = NG_ALGORITHM_ASTAR;
    options.value.smooth = NG_SMOOTH_LINE;
    ng_path *path = NULL;
    EXPECT(IS_INTACT(options) && ng_path_create(ng_grid_world(grid), &path, &error) == NG_OK);
    EXPECT(ng_find_path(search, grid, start, goal, &options.value, path, &error) == NG_OK);

    GUARDED(ng_path_info, info);
    ng_path_get_info(path, &info.value, sizeof info.value);
    EXPECT(IS_INTACT(info) && info.value.outcome == NG_FOUND && info.value.flags == NG_PATH_OPTIMAL);
    EXPECT(info.value.algorithm == NG_ALGORITHM_ASTAR && ng_path_points(path)[0].x == start.x);
    ng_path_destroy(path);
    return info.value.cost;
}

static void an_agent_walks_a_field(ng_world *world, ng_search *search) {
    GUARDED(ng_agent, agent);
    ng_agent_init(&agent.value, sizeof agent.value);
    ng_grid *grid = NULL;
    EXPECT(IS_INTACT(agent) && ng_grid_create(world, &agent.value, &grid, &error) == NG_OK);

    GUARDED(ng_field_options, options);
    ng_field_options_init(&options.value, sizeof options.value);
    ng_field *field = NULL;
    EXPECT(IS_INTACT(options) && ng_field_create(grid, (ng_points){&goal, 1}, &options.value, &field, &error) == NG_OK);
    EXPECT(fabs(ng_field_sample_at(field, start).cost - cost_of_path(search, grid)) < 1e-4);

    GUARDED(ng_walker_desc, desc);
    ng_walker_desc_init(&desc.value, sizeof desc.value);
    desc.value.position = start;
    ng_walker *walker = NULL;
    EXPECT(IS_INTACT(desc) && ng_walker_create(grid, &desc.value, &walker, &error) == NG_OK);
    EXPECT(ng_walker_follow_field(walker, field, NULL, &error) == NG_OK);
    EXPECT(ng_walker_step(walker, search, 100, &error) == NG_OK);

    GUARDED(ng_walker_info, info);
    ng_walker_get_info(walker, &info.value, sizeof info.value);
    EXPECT(IS_INTACT(info) && info.value.state == NG_WALKER_ARRIVED && info.value.position.x == goal.x);
    ng_walker_destroy(walker);
    ng_field_destroy(field);
}

int main(void) {
    ng_obstacle_id wall = 0;
    ng_world *world = create_world(&wall);
    ng_search *search = NULL;
    EXPECT(ng_search_create(world, &search, &error) == NG_OK);
    /* 14 diagonal steps and 15 straight ones, up to the gap and back. */
    EXPECT(fabs(cost_of_path(search, ng_world_grid(world)) - (14 * sqrt(2) + 15)) < 1e-4);
    an_agent_walks_a_field(world, search);

    EXPECT(ng_world_remove(world, wall, &error) == NG_OK);
    EXPECT(fabs(cost_of_path(search, ng_world_grid(world)) - 17) < 1e-4);
    EXPECT(ng_world_remove(world, wall, &error) == NG_ERROR_STALE_ID && error.status == NG_ERROR_STALE_ID);
    EXPECT(strncmp(ng_version(), "1.", 2) == 0);
    ng_search_destroy(search);
    ng_world_destroy(world);
    return 0;
}
