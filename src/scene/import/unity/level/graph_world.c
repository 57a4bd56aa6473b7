#include "scene/import/unity/level/graph_world.h"

#include "scene/import/unity/level/outlines.h"
#include "scene/import/unity/level/placing.h"

/* The graph makes its nodes larger rather than have more along a side. */
#define MOST_NODES_A_SIDE 1024.0
/* In nodes: the radius that stands for a ray's. */
#define RAY_RADIUS 1e-3

static double node_size_of(const grid_graph *graph) {
    return fmax(graph->node_size, fmax(fabs(graph->size[0]), fabs(graph->size[1])) / MOST_NODES_A_SIDE);
}

static double probe_radius_of(const grid_graph *graph) {
    return fmax(graph->probe == PROBE_RAY ? 0 : graph->diameter / 2, RAY_RADIUS) * node_size_of(graph);
}

static ng_status approximate(unity_level *level, const grid_graph *graph, const char *reason) {
    return ng_unity_note(&level->notes, name_of(level, graph->script), FATE_APPROXIMATED, reason);
}

/* A graph lies along its own x and z. */
static ng_vec3 side_of(const grid_graph *graph, ng_vec3 along) {
    ng_quat turn = ng_quat_from_euler((ng_vec3){graph->rotation[0], graph->rotation[1], graph->rotation[2]});
    ng_vec3 side = ng_quat_rotate(turn, along);
    return graph->is_2d ? (ng_vec3){fabs(side.x), fabs(side.z), fabs(side.y)}
                        : (ng_vec3){fabs(side.x), fabs(side.y), fabs(side.z)};
}

static ng_status take_size(unity_level *level, const grid_graph *graph) {
    const double rounding = 1e-3;
    ng_world_desc *world = &level->project.load->scene->world;
    double node_size = node_size_of(graph);
    ng_vec3 across = side_of(graph, (ng_vec3){fmax(floor(fabs(graph->size[0]) / node_size + rounding), 1), 0, 0});
    ng_vec3 along = side_of(graph, (ng_vec3){0, 0, fmax(floor(fabs(graph->size[1]) / node_size + rounding), 1)});
    world->size_x = ng_unity_tidy(fmax(ceil(across.x + along.x - rounding), 1) * node_size);
    world->size_z = ng_unity_tidy(fmax(ceil(across.z + along.z - rounding), 1) * node_size);
    bool is_askew = fmin(across.x, across.z) > rounding || across.y + along.y > rounding;
    if (!is_askew && !graph->is_distorted) return NG_OK;
    return approximate(level, graph,
                       "its graph is turned, stretched or hexagonal, and cells here are square and unturned");
}

ng_status ng_unity_take_graph_world(unity_level *level, const grid_graph *graph) {
    loader *load = level->project.load;
    ng_world_desc *world = &load->scene->world;
    const double *center = graph->center;
    double lift = graph->probe == PROBE_SPHERE ? graph->offset : 0;
    NG_TRY(take_size(level, graph));
    load->center =
        graph->is_2d ? (ng_vec3){center[0], 0, center[1]} : (ng_vec3){center[0], center[1] + lift, center[2]};
    /* The editor leaves a centre a few millionths off. */
    load->center = (ng_vec3){round(load->center.x * 1e4) / 1e4 + 0.0, round(load->center.y * 1e4) / 1e4 + 0.0,
                             round(load->center.z * 1e4) / 1e4 + 0.0};
    load->has_center = true;
    load->given = NG_LOAD_SIZE;
    if (load->options.flags & NG_LOAD_NODE_RADIUS) return NG_OK;
    load->given |= NG_LOAD_NODE_RADIUS | NG_LOAD_CELL_SIZE;
    world->cell_size = node_size_of(graph);
    world->node_radius = ng_unity_tidy(probe_radius_of(graph) + fmax(graph->erosion, 0) * world->cell_size);
    if (graph->erosion > 0)
        NG_TRY(approximate(level, graph,
                           "its graph's erosion is added to the node radius, which rounds corners more widely"));
    if (graph->drops_to_ground && !world->ground)
        NG_TRY(approximate(level, graph,
                           ADVICE(level->notes.load,
                                  "its graph follows the ground and ends with it, and this grid is flat; see --ground",
                                  "its graph follows the ground and ends with it, and this grid is flat; see ground")));
    return graph->has_four_neighbours ? ng_scene_override(load->scene, "diagonals", "none", load->from.error) : NG_OK;
}

/* Four walls outside the grid, just so far off that the wider radius reaches the rings of nodes that erosion takes. */
static ng_status erode_rim(unity_level *level, const grid_graph *graph) {
    const loader *load = level->project.load;
    const ng_world_desc *world = &load->scene->world;
    double thickness = world->cell_size;
    double out = probe_radius_of(graph) + thickness / 2;
    ng_obstacle wall;
    ng_obstacle_init(&wall, sizeof wall);
    wall.shape = NG_SHAPE_BOX;
    while (wall.layer < NG_MAX_LAYERS && !(world->unwalkable >> wall.layer & 1)) wall.layer++;
    for (int side = 0; side < 4 && wall.layer < NG_MAX_LAYERS; side++) {
        bool runs_along_x = side < 2;
        double sign = side % 2 ? 1 : -1;
        wall.position =
            (ng_vec3){world->origin.x + world->size_x / 2, world->origin.y, world->origin.z + world->size_z / 2};
        wall.position.x += runs_along_x ? 0 : sign * (world->size_x / 2 + out);
        wall.position.z += runs_along_x ? sign * (world->size_z / 2 + out) : 0;
        wall.size = (ng_vec3){runs_along_x ? world->size_x : thickness, 2 * HALF_HEIGHT_2D,
                              runs_along_x ? thickness : world->size_z};
        NG_TRY(ng_source_blame(&load->from, WHOLE_FILE,
                               ng_scene_add_obstacle(load->scene, "eroded rim", &wall, load->from.error)));
    }
    return NG_OK;
}

/* Whether a sphere on the plane meets it wherever an upright capsule that reaches `top` would. */
static bool is_plain_wall(const ng_obstacle *shape, double plane, double top) {
    const double slack = 1e-3;
    ng_vec3 low, high;
    if (ng_obstacle_bounds(shape, &low, &high, NULL) != NG_OK || low.y > top || high.y <= plane) return true;
    return is_upright_box(shape) && low.y <= plane + slack;
}

static bool needs_body(const ng_scene *scene, const grid_graph *graph, double height) {
    if (scene->world.ground) return true;
    for (size_t n = 0; graph->probe != PROBE_SPHERE && !graph->is_2d && n < scene->obstacles.count; n++) {
        const ng_obstacle *shape = &scene->obstacles.items[n].shape;
        double plane = scene->world.origin.y;
        if ((scene->world.unwalkable >> shape->layer & 1) && !is_plain_wall(shape, plane, plane + height)) return true;
    }
    return false;
}

ng_status ng_unity_finish_graph(unity_level *level, const grid_graph *graph) {
    const loader *load = level->project.load;
    ng_scene *scene = load->scene;
    if (load->options.flags & NG_LOAD_NODE_RADIUS) return NG_OK;
    ng_agent body;
    ng_agent_init(&body, sizeof body);
    body.radius = scene->world.node_radius;
    body.height = fmax(graph->height + graph->offset + probe_radius_of(graph), 2 * ng_agent_step(&body, 0));
    if (scene->world.ground) body.step = ng_clamp(graph->climb, 0, body.height / 2);
    if (needs_body(scene, graph, body.height))
        NG_TRY(
            ng_source_blame(&load->from, WHOLE_FILE, ng_scene_add_agent(scene, "body", &body, NULL, load->from.error)));
    return graph->erosion > 0 && !scene->world.ground ? erode_rim(level, graph) : NG_OK;
}
