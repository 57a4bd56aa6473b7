/* Pins every bit of two crowds, one flat and one on ground, which every build must give. A commit that changes it says
 * why. */
#include <navgrid/navgrid.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECTED 0xb999ac65efe94f49u

enum { MEMBERS = 60, TICKS = 600, GROUND_LAYER = 1 };

static uint64_t hash = 0xcbf29ce484222325u;
static ng_error error;

static void check(ng_status status) {
    if (status == NG_OK) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static void mix(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    hash = (hash ^ bits) * 0x9e3779b97f4a7c15u;
    hash ^= hash >> 32;
}

static ng_obstacle_id add_box(ng_world *world, ng_vec3 position, ng_vec3 size, ng_vec3 degrees, uint32_t layer) {
    ng_obstacle box;
    ng_obstacle_init(&box, sizeof box);
    box.shape = NG_SHAPE_BOX;
    box.position = position;
    box.size = size;
    box.rotation = ng_quat_from_euler(degrees);
    box.layer = layer;
    ng_obstacle_id id;
    check(ng_world_add(world, &box, &id, &error));
    return id;
}

/* A turned wall with a narrow door and a link over it. On ground there is a ramp before the door. */
static ng_world *build_world(int has_ground) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = 30;
    desc.size_z = 16;
    desc.node_radius = 0.125;
    desc.flags = NG_WORLD_EDGE_WALL;
    desc.ground = has_ground ? 1u << GROUND_LAYER : 0;
    ng_world *world;
    check(ng_world_create(&desc, &world, &error));
    if (has_ground) {
        add_box(world, (ng_vec3){15, -0.5, 8}, (ng_vec3){30, 1, 16}, (ng_vec3){0, 0, 0}, GROUND_LAYER);
        add_box(world, (ng_vec3){11, -0.45, 8}, (ng_vec3){4, 1, 6}, (ng_vec3){0, 0, 4}, GROUND_LAYER);
    }
    add_box(world, (ng_vec3){14.3, 1, 2.6}, (ng_vec3){1, 2, 9}, (ng_vec3){0, 8, 0}, 0);
    add_box(world, (ng_vec3){15.7, 1, 13.4}, (ng_vec3){1, 2, 9}, (ng_vec3){0, 8, 0}, 0);
    ng_link link;
    ng_link_init(&link, sizeof link);
    link.from = (ng_vec3){14, 0, 14};
    link.to = (ng_vec3){17.5, 0, 14};
    check(ng_world_add_link(world, &link, NULL, &error));
    return world;
}

static ng_walker *add_member(ng_crowd *crowd, const ng_grid *grid, int number) {
    int row = number / 6;
    int is_eastern = number % 2;
    ng_walker_desc desc;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = (ng_vec3){(is_eastern ? 23 : 2) + 0.7 * (number % 6), 0, 1.5 + 1.4 * row};
    desc.speed = 1.5 + 0.25 * (number % 5);
    desc.turn_rate = number % 7 ? INFINITY : 270;
    ng_walker *walker;
    check(ng_walker_create(grid, &desc, &walker, &error));
    check(ng_crowd_add(crowd, walker, NULL, &error));
    ng_vec3 goal = is_eastern ? (ng_vec3){4, 0, 8} : (ng_vec3){30 - desc.position.x, 0, desc.position.z};
    check(ng_walker_set_goal(walker, goal, NULL, &error));
    return walker;
}

/* Returns how many have arrived. */
static int mix_crowd(int has_ground) {
    ng_world *world = build_world(has_ground);
    ng_obstacle_id crate = add_box(world, (ng_vec3){20, 1, 1}, (ng_vec3){1, 2, 1}, (ng_vec3){0, 30, 0}, 0);
    ng_grid *grids[2];
    for (int n = 0; n < 2; n++) {
        ng_agent agent;
        ng_agent_init(&agent, sizeof agent);
        agent.radius = 0.3 + 0.15 * n;
        agent.step = 0.3;
        check(ng_grid_create(world, &agent, &grids[n], &error));
    }
    ng_crowd *crowd;
    check(ng_crowd_create(world, NULL, &crowd, &error));
    ng_walker *walkers[MEMBERS];
    for (int n = 0; n < MEMBERS; n++) walkers[n] = add_member(crowd, grids[n % 3 == 0], n);
    int arrived = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick < 100) check(ng_world_move(world, crate, (ng_vec3){20, 1, 1 + 0.12 * tick}, &error));
        check(ng_crowd_step(crowd, 0.1, NULL, &error));
        arrived = 0;
        for (int n = 0; n < MEMBERS; n++) {
            ng_walker_info info;
            ng_walker_get_info(walkers[n], &info, sizeof info);
            const double numbers[] = {info.position.x, info.position.y, info.position.z, info.heading, info.state};
            for (size_t at = 0; at < sizeof numbers / sizeof *numbers; at++) mix(numbers[at]);
            arrived += info.state == NG_WALKER_ARRIVED;
        }
    }
    for (int n = 0; n < MEMBERS; n++) ng_walker_destroy(walkers[n]);
    ng_crowd_destroy(crowd);
    ng_world_destroy(world);
    return arrived;
}

int main(void) {
    for (int has_ground = 0; has_ground < 2; has_ground++) {
        /* An equal hash would prove little if nobody had got anywhere. */
        if (mix_crowd(has_ground) > MEMBERS / 2) continue;
        fputs("too few have arrived\n", stderr);
        return 1;
    }
    printf("%016llx\n", (unsigned long long)hash);
    if (hash != EXPECTED) fputs("the hash is not EXPECTED\n", stderr);
    return hash != EXPECTED;
}
