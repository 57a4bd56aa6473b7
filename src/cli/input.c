/* Loading the input, and laying the flags over it. */
#include "cli/arguments.h"
#include "cli/flags.h"
#include "cli/standing.h"
#include "scene/io/spelling.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Gives the scene's paths the agent that the flags call for. `chosen` gets it too, or NG_NO_AGENT. */
ng_status apply_agent_flags(const arguments *self, ng_scene *scene, uint32_t *chosen, ng_error *error);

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

static ng_status read_scale(const char *typed, ng_vec3 *scale, ng_error *error) {
    if (!typed) return NG_OK;
    if (ng_parse_number(typed, &scale->x)) {
        scale->y = scale->z = scale->x;
        return NG_OK;
    }
    bool has_three = strchr(typed, ',') != strrchr(typed, ',');
    if (has_three && ng_parse_point(typed, NG_FRAME_NAVGRID, scale, NULL, NULL) == NG_OK) return NG_OK;
    return REFUSE(error, "--scale must be one number, or three as X,Y,Z, not '%s'", typed);
}

static ng_status read_model_options(const arguments *self, ng_load_options *options, ng_error *error) {
    const char *const *given = self->values;
    double radius = 0;
    TRY(flag_number(self, FLAG_RADIUS, -INFINITY, INFINITY, &radius, error));
    /* Any other radius is for the agent's own check to judge. */
    if (radius > 0 && radius <= NG_MAX_LENGTH) {
        options->flags |= NG_LOAD_BODY_RADIUS;
        options->body_radius = radius;
    }
    options->skip = given[FLAG_SKIP];
    options->up = given[FLAG_UP] && strcmp(given[FLAG_UP], "z") == 0 ? NG_UP_Z : NG_UP_Y;
    return read_scale(given[FLAG_SCALE], &options->scale, error);
}

static const char *search_flag(const arguments *self, const char *name) {
    uint32_t key = 0;
    while (strcmp(ng_search_key_name(key), name) != 0) key++;
    return self->values[FLAG_SEARCH_KEY + key];
}

static bool is_given_as_other(const char *value, const char *usual) {
    return value && strcmp(value, usual) != 0;
}

/* Whether the command asks for what a sparse world refuses. */
static bool needs_cells(const arguments *self) {
    const char *named = self->values[FLAG_FORMAT];
    uint32_t format = NG_FORMAT_TEXT;
    ng_format_of_file(self->values[FLAG_OUTPUT], &format);
    if (!named) named = ng_format_name(format);
    if (self->command == COMMAND_GRID) return strcmp(named, "png") != 0 && strcmp(named, "obj") != 0;

    const char *algorithm = search_flag(self, "algorithm");
    return self->command == COMMAND_FIELD ||
           (is_given_as_other(algorithm, "auto") && is_given_as_other(algorithm, "navmesh")) ||
           is_given_as_other(search_flag(self, "classic"), "false") ||
           is_given_as_other(search_flag(self, "diagonals"), "strict");
}

static ng_status read_load_options(const arguments *self, ng_load_options *options, ng_error *error) {
    const char *const *given = self->values;
    ng_load_options_init(options, sizeof *options);
    options->flags = (given[FLAG_WORLD_SIZE] ? NG_LOAD_SIZE : 0) | (given[FLAG_NODE_RADIUS] ? NG_LOAD_NODE_RADIUS : 0) |
                     (given[FLAG_CELL_SIZE] ? NG_LOAD_CELL_SIZE : 0) | (given[FLAG_ORIGIN] ? NG_LOAD_ORIGIN : 0);
    options->flags |= NG_LOAD_NAMES_FLAGS | (given[FLAG_THRESHOLD] ? NG_LOAD_THRESHOLD : 0);
    options->flags |= (given[FLAG_SPARSE] || self->command == COMMAND_BAKE ? NG_LOAD_SPARSE : 0) |
                      (needs_cells(self) ? NG_LOAD_NEEDS_CELLS : 0);
    TRY(flag_number(self, FLAG_THRESHOLD, 0, 255, &options->threshold, error));
    options->unwalkable = given[FLAG_UNWALKABLE];
    options->ground = given[FLAG_GROUND];
    options->keepout = given[FLAG_KEEPOUT];
    options->speed_mask = given[FLAG_SPEED_MASK];
    TRY(read_model_options(self, options, error));
    TRY(flag_pair(self, FLAG_WORLD_SIZE, &options->size_x, &options->size_z, error));
    TRY(flag_number(self, FLAG_NODE_RADIUS, 1e-9, NG_MAX_LENGTH, &options->node_radius, error));
    TRY(flag_number(self, FLAG_CELL_SIZE, 1e-9, NG_MAX_LENGTH, &options->cell_size, error));
    return given[FLAG_ORIGIN] ? flag_point(self, FLAG_ORIGIN, given[FLAG_ORIGIN], NULL, &options->origin, NULL, error)
                              : NG_OK;
}

static ng_status replace_paths(const arguments *self, ng_scene *scene, ng_error *error) {
    if (self->values[FLAG_QUERIES]) return ng_scene_load_queries(scene, self->values[FLAG_QUERIES], self->frame, error);
    if (!self->values[FLAG_START]) return NG_OK;
    ng_scene_path path;
    double heading;
    ng_scene_path_init(&path, sizeof path);
    TRY(flag_point(self, FLAG_START, self->values[FLAG_START], scene, &path.start, NULL, error));
    TRY(flag_point(self, FLAG_GOAL, self->values[FLAG_GOAL], scene, &path.goal, &heading, error));
    if (!isnan(heading)) {
        path.flags = NG_SCENE_PATH_GOAL_HEADING;
        path.goal_heading = heading;
    }
    if (has_ground(scene) && flag_point_lacks_height(self, self->values[FLAG_START]))
        path.flags |= NG_SCENE_PATH_START_ON_LOWEST;
    if (has_ground(scene) && flag_point_lacks_height(self, self->values[FLAG_GOAL]))
        path.flags |= NG_SCENE_PATH_GOAL_ON_LOWEST;
    ng_scene_clear_paths(scene);
    return ng_scene_add_path(scene, "path", &path, error);
}

ng_status apply_search_flags(const arguments *self, ng_scene *scene, ng_error *error) {
    for (uint32_t key = 0; ng_search_key_name(key); key++) {
        const char *value = self->values[FLAG_SEARCH_KEY + key];
        if (value) TRY(ng_scene_override(scene, ng_search_key_name(key), value, error));
    }
    return NG_OK;
}

/* The script that those rules follow knows nothing of a Unity scene's links or terrain penalties. */
static ng_status suit_classic_rules(ng_scene *scene, ng_error *error) {
    ng_scene_info info;
    ng_options options;
    ng_scene_get_info(scene, &info, sizeof info);
    ng_scene_get_search(scene, &options, sizeof options);
    if (info.source != NG_SOURCE_UNITY || !(options.flags & NG_OPTION_CLASSIC)) return NG_OK;
    uint32_t removed = info.link_count;
    for (uint32_t n = info.link_count; n-- > 0;) TRY(ng_scene_remove_link(scene, n, error));
    for (uint32_t n = info.obstacle_count; n-- > 0;) {
        ng_obstacle shape;
        TRY(ng_scene_get_obstacle(scene, n, &shape, sizeof shape, error));
        if (!(shape.flags & NG_OBSTACLE_COST_AREA)) continue;
        TRY(ng_scene_remove_obstacle(scene, n, error));
        removed++;
    }
    if (removed > 0) fputs("navgrid: warning: --classic leaves out the scene's links and terrain penalties\n", stderr);
    return NG_OK;
}

static ng_status apply_flags(const arguments *self, ng_scene *scene, uint32_t *agent, ng_error *error) {
    TRY(replace_paths(self, scene, error));
    if (self->values[FLAG_CROWD]) TRY(ng_scene_set_crowd(scene, 1, error));
    TRY(apply_agent_flags(self, scene, agent, error));
    TRY(apply_search_flags(self, scene, error));
    return suit_classic_rules(scene, error);
}

ng_status parse_input(const arguments *self, const char *text, ng_scene **scene, uint32_t *agent, ng_error *error) {
    ng_load_options options;
    ng_scene *loaded;
    TRY(read_load_options(self, &options, error));
    TRY(text ? ng_scene_parse(text, strlen(text), "the new scene", &options, &loaded, error)
             : ng_scene_load(self->input, &options, &loaded, error));
    ng_status status = apply_flags(self, loaded, agent, error);
    if (status == NG_OK)
        *scene = loaded;
    else
        ng_scene_destroy(loaded);
    return status;
}

ng_status load_input(const arguments *self, ng_scene **scene, uint32_t *agent, ng_error *error) {
    return parse_input(self, NULL, scene, agent, error);
}

void print_warnings(const ng_scene *scene) {
    for (uint32_t n = 0; *ng_scene_warning(scene, n); n++)
        fprintf(stderr, "navgrid: warning: %s\n", ng_scene_warning(scene, n));
}

static void warn_if_all_blocked(ng_stage *stage, const ng_grid *grid) {
    ng_grid_info info;
    ng_world_info world;
    ng_scene_info scene;
    ng_grid_get_info(grid, &info, sizeof info);
    ng_world_get_info(ng_stage_world(stage), &world, sizeof world);
    ng_scene_get_info(ng_stage_scene(stage), &scene, sizeof scene);
    if (!grid || info.blocked_cells < (uint64_t)world.width * (uint64_t)world.depth) return;
    bool is_agents = ng_grid_get_agent(grid, NULL, 0);
    /* Loading has said so, and why. */
    if (scene.source == NG_SOURCE_IMAGE && !is_agents) return;
    const char *advice = "if the obstacles include floor tiles, leave their layer out of 'unwalkable'";
    if (scene.flags & NG_SCENE_HAS_MAP) advice = "check that the map has free cells";
    if (scene.flags & NG_SCENE_ON_ROS_MAP) advice = "check the map's 'negate', 'mode' and thresholds";
    if (is_agents) advice = "check the agent's radius against the world's units, and its step against the floor";
    fprintf(stderr, "navgrid: warning: every cell is blocked; %s\n", advice);
}

void warn_of_floor(ng_stage *stage, const ng_grid *grid) {
    const ng_scene *scene = ng_stage_scene(stage);
    if (has_ground(scene)) {
        if (grid) warn_of_nowhere_to_stand(stage, grid);
        return;
    }
    uint32_t number = ng_stage_find_floor(stage, grid);
    ng_obstacle floor;
    if (ng_scene_get_obstacle(scene, number, &floor, sizeof floor, NULL) != NG_OK) {
        warn_if_all_blocked(stage, grid);
        return;
    }
    char line[512];
    const char *name = ng_scene_obstacle_name(scene, number);
    bool is_agents = ng_grid_get_agent(grid, NULL, 0);
    snprintf(line, sizeof line,
             "obstacle %u%s%.100s%s blocks every cell. If it is the floor, leave its layer '%.100s' out of "
             "'unwalkable', or %s",
             number + 1, *name ? " ('" : "", name, *name ? "')" : "", ng_scene_layer_name(scene, floor.layer),
             is_agents ? "raise the grid to its top (--origin), since it is higher than the agent's step"
                       : "use an agent (--radius), which floors do not block");
    for (char *at = line; *at; at++) *at = (char)((unsigned char)*at < ' ' ? '?' : *at);
    fprintf(stderr, "navgrid: warning: %s\n", line);
}

/* A name in a message must not break its line. */
static void print_name(const char *name) {
    for (int n = 0; name[n] && n < 100; n++)
        fputc((unsigned char)name[n] < ' ' || name[n] == 0x7f ? '?' : name[n], stderr);
}

void warn_of_loose_links(const ng_stage *stage, uint32_t agent, const ng_grid *grid) {
    enum { MOST_NAMED = 10 };
    static const char *const loose_ends[] = {"", "its 'from' end is", "its 'to' end is", "both of its ends are"};
    const ng_scene *scene = ng_stage_scene(stage);
    ng_scene_info info;
    ng_scene_get_info(scene, &info, sizeof info);
    unsigned count = 0;
    for (uint32_t n = 0; grid && n < info.link_count; n++) {
        ng_join join;
        if (ng_grid_get_join(grid, ng_stage_link_id(stage, n), &join, sizeof join, NULL) != NG_OK) continue;
        if (join.flags == 0 || (join.flags & NG_JOIN_OTHER_LAYER) || ++count > MOST_NAMED) continue;
        fputs("navgrid: warning: the link '", stderr);
        print_name(ng_scene_link_name(scene, n));
        if (agent != NG_NO_AGENT) fputs("' is out of use for '", stderr);
        print_name(ng_scene_agent_name(scene, agent));
        fprintf(stderr, "'%s: %s loose, with no walkable cell within the body's width and 3 cells\n",
                agent == NG_NO_AGENT ? " is out of use" : "", loose_ends[join.flags]);
    }
    if (count > MOST_NAMED) fprintf(stderr, "navgrid: warning: so are %u more links\n", count - MOST_NAMED);
}
