/* Generated worlds of buildings and cost areas, the same in every run. */
#include "games.h"

enum { TOWN_SIDE = 512, FIELD_SIDE = 200, MOST_AREAS = 32, GAME_TRIPS = 50 };

static ng_vec3 random_place(rng *random, int32_t side) {
    ng_vec3 place = {0};
    place.x = random_between(random, 0, side);
    place.z = random_between(random, 0, side);
    return place;
}

static layout built_up_land(int32_t side, int buildings, double widest) {
    rng random = {5};
    layout made = empty_layout(side, buildings + MOST_AREAS);
    while (made.count < buildings) {
        ng_vec3 place = random_place(&random, side);
        double width = random_between(&random, widest / 3, widest);
        double depth = random_between(&random, widest / 3, widest);
        made.obstacles[made.count++] = upright_box(place, width, depth, random_between(&random, 0, 90));
    }
    return made;
}

static void add_area(layout *plan, ng_obstacle shape, double cost) {
    shape.flags = NG_OBSTACLE_COST_AREA;
    shape.cost = cost;
    plan->obstacles[plan->count++] = shape;
}

static void add_round_areas(layout *plan, int count, double radius, double cost) {
    rng random = {6};
    for (int n = 0; n < count; n++) {
        ng_obstacle shape;
        ng_obstacle_init(&shape, sizeof shape);
        shape.position = random_place(&random, plan->side);
        shape.radius = radius * random_between(&random, 0.6, 1.4);
        add_area(plan, shape, cost);
    }
}

layout town(void) {
    return built_up_land(TOWN_SIDE, 800, 9);
}

layout town_with_far_road(void) {
    layout made = town();
    add_area(&made, upright_box((ng_vec3){TOWN_SIDE - 1, 0, 1}, 1, 1, 0), 0.5);
    return made;
}

layout town_with_puddles(void) {
    layout made = town();
    add_round_areas(&made, 30, 3, 3);
    return made;
}

layout battlefield(void) {
    static const struct {
        double x, z, yaw;
    } roads[] = {{100, 45, 0}, {100, 150, 8}, {60, 100, 90}, {145, 100, 80}, {100, 100, 40}};
    layout made = built_up_land(FIELD_SIDE, 150, 9);
    for (size_t n = 0; n < COUNT(roads); n++)
        add_area(&made, upright_box((ng_vec3){roads[n].x, 0, roads[n].z}, 1.2 * FIELD_SIDE, 4, roads[n].yaw), 0.5);
    add_round_areas(&made, 10, 15, 3);
    return made;
}

layout warehouse(void) {
    return built_up_land(FIELD_SIDE, 350, 7);
}

ng_grid *add_game_agent(ng_world *world, double margin) {
    ng_agent agent;
    ng_agent_init(&agent, sizeof agent);
    agent.radius = GAME_RADIUS;
    agent.margin = margin;
    ng_grid *grid = NULL;
    MUST(ng_grid_create(world, &agent, &grid, NULL));
    return grid;
}

static ng_cell random_open_cell(rng *random, const layout *plan) {
    enum { EDGE_CELLS = 4, ROOM = 2 };
    int choices = (int)(plan->side / GAME_CELL_SIZE) - 2 * EDGE_CELLS;
    for (;;) {
        ng_cell cell;
        cell.i = EDGE_CELLS + random_below(random, choices);
        cell.k = EDGE_CELLS + random_below(random, choices);
        if (keeps_clear(plan, game_point(cell), game_point(cell), ROOM)) return cell;
    }
}

course game_course(const layout *plan, const ng_grid *grid) {
    rng random = {7};
    course made = course_of_grid(grid);
    for (; made.trip_count < GAME_TRIPS; made.trip_count++) {
        made.trips[made.trip_count].start = random_open_cell(&random, plan);
        made.trips[made.trip_count].goal = random_open_cell(&random, plan);
    }
    return made;
}
