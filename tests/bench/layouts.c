/* Worlds of obstacles, of which the benchmark keeps its own record. */
#include "bench.h"

ng_obstacle random_obstacle(rng *random, int32_t side) {
    ng_obstacle made;
    ng_obstacle_init(&made, sizeof made);
    made.shape = random_below(random, 2) ? NG_SHAPE_SPHERE : NG_SHAPE_BOX;
    made.position.x = random_between(random, 0, side);
    made.position.y = random_between(random, -1, 1);
    made.position.z = random_between(random, 0, side);
    made.radius = random_between(random, 1, 4);
    made.size.x = random_between(random, 1, 10);
    made.size.y = random_between(random, 2, 4);
    made.size.z = random_between(random, 1, 10);
    made.rotation = ng_quat_from_euler((ng_vec3){0, random_between(random, 0, 360), 0});
    return made;
}

ng_obstacle upright_box(ng_vec3 position, double width, double depth, double yaw) {
    ng_obstacle made;
    ng_obstacle_init(&made, sizeof made);
    made.shape = NG_SHAPE_BOX;
    made.position = position;
    made.size = (ng_vec3){width, 6, depth};
    made.rotation = ng_quat_from_euler((ng_vec3){0, yaw, 0});
    return made;
}

layout empty_layout(int32_t side, int capacity) {
    return (layout){.side = side,
                    .obstacles = allocate((size_t)capacity, sizeof(ng_obstacle)),
                    .ids = allocate((size_t)capacity, sizeof(ng_obstacle_id))};
}

layout random_layout(int32_t side, int count, int spare) {
    rng random = {1};
    layout made = empty_layout(side, count + spare);
    while (made.count < count) made.obstacles[made.count++] = random_obstacle(&random, side);
    return made;
}

void layout_free(layout *self) {
    free(self->obstacles);
    free(self->ids);
}

ng_world *world_of_layout(layout *plan, double cell_size) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = desc.size_z = plan->side;
    desc.node_radius = cell_size / 2;
    desc.flags = NG_WORLD_BEGIN_BATCH;
    desc.expected_obstacles = (uint32_t)plan->count;

    ng_world *world = NULL;
    MUST(ng_world_create(&desc, &world, NULL));
    for (int n = 0; n < plan->count; n++) MUST(ng_world_add(world, &plan->obstacles[n], &plan->ids[n], NULL));
    MUST(ng_world_end_batch(world, NULL));
    return world;
}

ng_vec3 random_walkable_point(rng *random, ng_world *world, int32_t side) {
    for (;;) {
        ng_vec3 point = {0};
        point.x = random_between(random, 0, side);
        point.z = random_between(random, 0, side);
        if (ng_grid_is_walkable(ng_world_grid(world), point)) return point;
    }
}
