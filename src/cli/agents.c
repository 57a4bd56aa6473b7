#include "cli/agents.h"

#include <math.h>

static ng_status read_size(const arguments *self, const ng_scene *scene, ng_agent *body, ng_error *error) {
    TRY(flag_number(self, FLAG_RADIUS, -INFINITY, INFINITY, &body->radius, error));
    TRY(flag_number(self, FLAG_HEIGHT, -INFINITY, INFINITY, &body->height, error));
    if (has_ground(scene) && self->values[FLAG_HEIGHT]) body->step = NG_STEP_AUTO;
    return NG_OK;
}

static ng_status read_abilities(const arguments *self, ng_agent *body, ng_error *error) {
    TRY(flag_number(self, FLAG_STEP, -INFINITY, INFINITY, &body->step, error));
    TRY(flag_number(self, FLAG_MAX_SLOPE, -INFINITY, INFINITY, &body->max_slope, error));
    TRY(flag_number(self, FLAG_DROP, -INFINITY, INFINITY, &body->drop, error));
    return flag_number(self, FLAG_SLOPE_COST, -INFINITY, INFINITY, &body->slope_cost, error);
}

static ng_status change_abilities(const arguments *self, ng_scene *scene, uint32_t number, ng_error *error) {
    ng_agent body;
    TRY(ng_scene_get_agent(scene, number, &body, sizeof body, error));
    TRY(read_abilities(self, &body, error));
    return ng_scene_set_agent(scene, number, &body, error);
}

/* Without --radius it is the body that a path with no agent has on ground. */
static ng_status add_agent(const arguments *self, ng_scene *scene, uint32_t *number, ng_error *error) {
    ng_world_desc world;
    ng_scene_get_world(scene, &world, sizeof world);
    ng_agent body;
    ng_agent_init(&body, sizeof body);
    body.radius = world.node_radius;
    TRY(read_size(self, scene, &body, error));
    TRY(read_abilities(self, &body, error));
    return ng_scene_add_agent(scene, NULL, &body, number, error);
}

static ng_status change_own_body(const arguments *self, ng_scene *scene, uint32_t *number, ng_error *error) {
    ng_agent body;
    *number = ng_scene_usual_agent(scene);
    if (self->values[FLAG_AGENT]) TRY(ng_scene_find_agent(scene, self->values[FLAG_AGENT], number, error));
    TRY(ng_scene_get_agent(scene, *number, &body, sizeof body, error));
    if (self->values[FLAG_RADIUS] || self->values[FLAG_HEIGHT]) TRY(read_size(self, scene, &body, error));
    TRY(read_abilities(self, &body, error));
    return ng_scene_set_agent(scene, *number, &body, error);
}

static ng_status give_to_paths(ng_scene *scene, uint32_t agent, bool replaces, ng_error *error) {
    ng_scene_path path;
    for (uint32_t n = 0; ng_scene_get_path(scene, n, &path, sizeof path, NULL) == NG_OK; n++) {
        if (replaces || path.agent == NG_NO_AGENT) path.agent = agent;
        TRY(ng_scene_set_path(scene, n, &path, error));
    }
    return NG_OK;
}

static bool uses_no_agent(const arguments *self, const ng_scene *scene) {
    if (self->command == COMMAND_GRID || self->command == COMMAND_FIELD) return true;
    ng_scene_path path;
    uint32_t count = 0;
    for (; ng_scene_get_path(scene, count, &path, sizeof path, NULL) == NG_OK; count++) {
        if (path.agent == NG_NO_AGENT) return true;
    }
    return count == 0;
}

/* With no agent named, abilities are for every agent, and on ground for the body of paths that have none. */
static ng_status change_every_body(const arguments *self, ng_scene *scene, uint32_t *chosen, ng_error *error) {
    ng_scene_info info;
    ng_scene_get_info(scene, &info, sizeof info);
    for (uint32_t n = 0; n < info.agent_count; n++) TRY(change_abilities(self, scene, n, error));
    if (!uses_no_agent(self, scene)) return NG_OK;
    if (!has_ground(scene))
        return REFUSE(
            error,
            "--step, --max-slope, --slope-cost and --drop need an agent or ground; give --radius, --agent or --ground");
    TRY(add_agent(self, scene, chosen, error));
    return give_to_paths(scene, *chosen, false, error);
}

ng_status apply_agent_flags(const arguments *self, ng_scene *scene, uint32_t *chosen, ng_error *error) {
    const char *const *given = self->values;
    *chosen = NG_NO_AGENT;
    bool names_abilities = given[FLAG_STEP] || given[FLAG_MAX_SLOPE] || given[FLAG_SLOPE_COST] || given[FLAG_DROP];
    if (ng_scene_usual_agent(scene) != NG_NO_AGENT) {
        TRY(change_own_body(self, scene, chosen, error));
        if (!given[FLAG_AGENT] && !given[FLAG_RADIUS] && !given[FLAG_HEIGHT] && !names_abilities)
            return give_to_paths(scene, *chosen, false, error);
    } else if (given[FLAG_RADIUS]) {
        TRY(add_agent(self, scene, chosen, error));
    } else if (given[FLAG_HEIGHT]) {
        return REFUSE(error, "--height goes with --radius");
    } else if (given[FLAG_AGENT]) {
        TRY(ng_scene_find_agent(scene, given[FLAG_AGENT], chosen, error));
        TRY(change_abilities(self, scene, *chosen, error));
    } else {
        return names_abilities ? change_every_body(self, scene, chosen, error) : NG_OK;
    }
    return give_to_paths(scene, *chosen, true, error);
}
