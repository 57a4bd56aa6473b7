/* A scene's agents and paths. */
#include "scene/io/spelling.h"
#include "scene/scene.h"

#include <stdio.h>

uint32_t ng_scene_usual_agent(const ng_scene *scene) {
    bool is_level = scene && (scene->source == NG_SOURCE_MODEL || scene->source == NG_SOURCE_UNITY);
    return is_level && scene->agents.count > 0 ? 0 : NG_NO_AGENT;
}

const char *ng_scene_agent_name(const ng_scene *scene, uint32_t number) {
    return number < SCENE_COUNT(scene, agents) ? scene_string(scene, scene->agents.items[number].name) : "";
}

ng_status ng_scene_find_agent(const ng_scene *scene, const char *name, uint32_t *number, ng_error *error) {
    NG_REQUIRE(scene, error);
    NG_REQUIRE(name, error);
    NG_REQUIRE(number, error);
    char listed[256] = "";
    for (uint32_t n = 0; n < scene->agents.count; n++) {
        if (!is_same_text(name, ng_scene_agent_name(scene, n))) continue;
        *number = n;
        return NG_OK;
    }
    for (uint32_t n = 0; error && n < scene->agents.count; n++)
        snprintf(listed + strlen(listed), sizeof listed - strlen(listed), "%s%s", n ? ", " : "",
                 ng_scene_agent_name(scene, n));
    return NG_REFUSE(error, "agent '%.60s' is not in the scene, which has %s", name, *listed ? listed : "none");
}

ng_status ng_scene_get_agent(const ng_scene *scene, uint32_t number, ng_agent *agent, size_t size, ng_error *error) {
    NG_TRY(scene_check_number(scene, number, SCENE_COUNT(scene, agents), "agent", error));
    NG_REQUIRE(agent, error);
    ng_agent ours = scene->agents.items[number].body;
    ours.step = ng_agent_step(&ours, scene->world.ground);
    ng_struct_export(agent, size, &ours, sizeof ours);
    return NG_OK;
}

static ng_status import_agent(ng_agent *ours, const ng_agent *theirs, ng_error *error) {
    NG_TRY(ng_agent_check(theirs, error));
    ng_agent imported;
    ng_agent_init(&imported, sizeof imported);
    NG_TRY(ng_struct_import(&imported, sizeof imported, theirs, "agent", error));
    *ours = imported;
    return NG_OK;
}

ng_status ng_scene_set_agent(ng_scene *scene, uint32_t number, const ng_agent *agent, ng_error *error) {
    NG_TRY(scene_check_number(scene, number, SCENE_COUNT(scene, agents), "agent", error));
    return import_agent(&scene->agents.items[number].body, agent, error);
}

ng_status ng_scene_add_agent(ng_scene *scene, const char *name, const ng_agent *agent, uint32_t *number,
                             ng_error *error) {
    NG_REQUIRE(scene, error);
    scene_agent made;
    uint32_t taken;
    char free_name[32] = "agent";
    NG_TRY(import_agent(&made.body, agent, error));
    for (int n = 2; !name && ng_scene_find_agent(scene, free_name, &taken, NULL) == NG_OK; n++)
        snprintf(free_name, sizeof free_name, "agent%d", n);
    if (name && (!*name || ng_scene_find_agent(scene, name, &taken, NULL) == NG_OK))
        return NG_REFUSE(error, "name '%.60s' is empty, or another agent's", name);
    NG_TRY(ng_scene_keep_string(scene, name ? name : free_name, &made.name, error));
    if (!NG_APPEND(&scene->allocator, scene->agents, made)) return NG_OUT_OF_MEMORY(error);
    if (number) *number = (uint32_t)scene->agents.count - 1;
    return NG_OK;
}

static const ng_scene_path default_path = {.struct_size = sizeof(ng_scene_path),
                                           .speed = 1,
                                           .agent = NG_NO_AGENT,
                                           .acceleration = INFINITY,
                                           .turn_rate = INFINITY,
                                           .count = 1,
                                           .body_weight = 1};

void ng_scene_path_init(ng_scene_path *path, size_t size) {
    ng_struct_export(path, size, &default_path, sizeof default_path);
}

ng_status ng_scene_check_point(const ng_scene *scene, ng_vec3 point, const char *name, ng_error *error) {
    NG_REQUIRE(scene, error);
    NG_REQUIRE(name, error);
    NG_TRY(ng_check_point(point, INFINITY, name, error));
    if (scene->map.source != NG_SOURCE_ROS || point.y == 0 || point.y == scene->world.origin.y) return NG_OK;
    return NG_REFUSE(error,
                     "%s has the height y = %g, but this is a ROS map. Here the axes are x, up, z, and the robot's (x, "
                     "y) is (x, z): "
                     "give %g,%g or %g,0,%g%s",
                     name, point.y, point.x, point.y, point.x, point.y,
                     scene->names_flags ? ", or use --frame ros for x,y,yaw" : "");
}

static ng_status check_group(const ng_scene_path *path, ng_error *error) {

    NG_TRY(ng_check_flags(path->last_reserved, 0, "last_reserved", error));
    NG_TRY(ng_check_range(path->count, 1, NG_MAX_MEMBERS, "count", error));
    NG_TRY(ng_check_range(path->body_weight, NG_MIN_WEIGHT, NG_MAX_WEIGHT, "body_weight", error));
    NG_TRY(ng_check_range(path->headway, 0, NG_MAX_HEADWAY, "headway", error));
    NG_TRY(ng_check_range(path->team, 0, NG_MAX_TEAMS - 1, "team", error));
    bool has_both = (path->flags & NG_SCENE_PATH_FOLLOWS) && (path->flags & NG_SCENE_PATH_KEEPS_FORMATION);
    return has_both ? NG_REFUSE(error, "formation cannot be used with follow") : NG_OK;
}

static ng_status import_path(const ng_scene *scene, size_t number, ng_scene_path *ours, const ng_scene_path *theirs,
                             ng_error *error) {
    ng_scene_path path = default_path;
    NG_TRY(ng_struct_import(&path, sizeof path, theirs, "path", error));
    NG_TRY(ng_check_flags(path.flags,
                          NG_SCENE_PATH_GOAL_HEADING | ENDS_ON_LOWEST | NG_SCENE_PATH_SLOWED_BY_COST |
                              NG_SCENE_PATH_FOLLOWS | NG_SCENE_PATH_KEEPS_FORMATION | NG_SCENE_PATH_PINNED |
                              NG_SCENE_PATH_HOLDS_GROUND,
                          "flags", error));
    NG_TRY(ng_check_flags(path.reserved, 0, "reserved", error));
    NG_TRY(ng_scene_check_point(scene, path.start, "start", error));
    NG_TRY(ng_scene_check_point(scene, path.goal, "goal", error));
    NG_TRY(ng_check_positive(path.speed, NG_MAX_LENGTH, "speed", error));
    NG_TRY(ng_check_range(path.goal_heading, -1e9, 1e9, "goal_heading", error));

    NG_TRY(ng_check_positive(path.acceleration, INFINITY, "acceleration", error));
    NG_TRY(ng_check_positive(path.turn_rate, INFINITY, "turn_rate", error));
    NG_TRY(ng_check_flags(path.more_reserved, 0, "more_reserved", error));
    NG_TRY(check_group(&path, error));
    if (path.flags & NG_SCENE_PATH_FOLLOWS) {
        if (path.followed == number) return NG_REFUSE(error, "follow: a path cannot follow itself");
        NG_TRY(scene_check_number(scene, path.followed, scene->paths.count, "path", error));
    }
    if (path.agent != NG_NO_AGENT) NG_TRY(scene_check_number(scene, path.agent, scene->agents.count, "agent", error));
    *ours = path;
    return NG_OK;
}

static ng_status check_path_number(const ng_scene *scene, uint32_t number, ng_error *error) {
    return scene_check_number(scene, number, SCENE_COUNT(scene, paths), "path", error);
}

const char *ng_scene_path_name(const ng_scene *scene, uint32_t number) {
    return number < SCENE_COUNT(scene, paths) ? scene_string(scene, scene->paths.items[number].name) : "";
}

/* With the goal that a path gets by following another. */
static ng_scene_path ends_of(const ng_scene *scene, uint32_t number) {
    ng_scene_path own = scene->paths.items[number].ends;
    if (!(own.flags & NG_SCENE_PATH_FOLLOWS)) return own;
    const ng_scene_path *followed = &scene->paths.items[own.followed].ends;
    own.goal = followed->start;
    own.flags &= ~(uint32_t)NG_SCENE_PATH_GOAL_ON_LOWEST;
    if (followed->flags & NG_SCENE_PATH_START_ON_LOWEST) own.flags |= NG_SCENE_PATH_GOAL_ON_LOWEST;
    return own;
}

ng_status ng_scene_get_path(const ng_scene *scene, uint32_t number, ng_scene_path *path, size_t size, ng_error *error) {
    NG_TRY(check_path_number(scene, number, error));
    NG_REQUIRE(path, error);
    ng_scene_path ours = ends_of(scene, number);
    ng_struct_export(path, size, &ours, sizeof ours);
    return NG_OK;
}

ng_status ng_scene_find_followed(const ng_scene *scene, const char *name, uint32_t *number, ng_error *error) {
    size_t count = 0;
    for (uint32_t n = 0; n < scene->paths.count; n++) {
        if (!is_same_text(name, ng_scene_path_name(scene, n))) continue;
        *number = n;
        count++;
    }
    if (count == 1) return NG_OK;
    return NG_REFUSE(error, "follow: %s path has the name '%.60s'", count ? "more than one" : "no", name);
}

ng_status ng_scene_set_path(ng_scene *scene, uint32_t number, const ng_scene_path *path, ng_error *error) {
    NG_TRY(check_path_number(scene, number, error));
    return import_path(scene, number, &scene->paths.items[number].ends, path, error);
}

ng_status ng_scene_add_path(ng_scene *scene, const char *name, const ng_scene_path *path, ng_error *error) {
    NG_REQUIRE(scene, error);
    scene_path made = {.keys = 0};
    NG_TRY(import_path(scene, scene->paths.count, &made.ends, path, error));
    char numbered[32];
    if (!name) snprintf(numbered, sizeof numbered, "path%u", (unsigned)scene->paths.count + 1);
    NG_TRY(ng_scene_keep_string(scene, name ? name : numbered, &made.name, error));
    return NG_APPEND(&scene->allocator, scene->paths, made) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_scene_remove_path(ng_scene *scene, uint32_t number, ng_error *error) {
    NG_TRY(check_path_number(scene, number, error));
    for (uint32_t n = 0; n < scene->paths.count; n++) {
        ng_scene_path *other = &scene->paths.items[n].ends;
        if (!(other->flags & NG_SCENE_PATH_FOLLOWS) || other->followed != number) continue;
        *other = ends_of(scene, n);
        other->flags &= ~(uint32_t)NG_SCENE_PATH_FOLLOWS;
    }
    for (uint32_t n = 0; n < scene->paths.count; n++)
        scene->paths.items[n].ends.followed -= scene->paths.items[n].ends.followed > number;
    memmove(&scene->paths.items[number], &scene->paths.items[number + 1],
            (--scene->paths.count - number) * sizeof(scene_path));
    return NG_OK;
}

void ng_scene_clear_paths(ng_scene *scene) {
    if (scene) scene->paths.count = scene->path_keys.count = 0;
}

void ng_scene_get_search(const ng_scene *scene, ng_options *options, size_t size) {
    if (scene)
        ng_struct_export(options, size, &scene->search.values, sizeof(ng_options));
    else
        ng_options_init(options, size);
}

search_keys ng_scene_keys_of_path(const ng_scene *scene, const scene_path *path) {
    search_keys keys = scene->search;
    if (path->keys) ng_search_keys_overlay(&keys, &scene->path_keys.items[path->keys - 1]);
    return keys;
}

ng_status ng_scene_get_path_options(const ng_scene *scene, uint32_t number, ng_options *options, size_t size,
                                    ng_error *error) {
    NG_TRY(check_path_number(scene, number, error));
    NG_REQUIRE(options, error);
    search_keys keys = ng_scene_keys_of_path(scene, &scene->paths.items[number]);
    ng_struct_export(options, size, &keys.values, sizeof keys.values);
    return NG_OK;
}

ng_status ng_scene_set_path_options(ng_scene *scene, uint32_t number, const ng_options *options, ng_error *error) {
    NG_TRY(check_path_number(scene, number, error));
    ng_options ours;
    ng_options_init(&ours, sizeof ours);
    NG_TRY(ng_struct_import(&ours, sizeof ours, options, "options", error));
    NG_TRY(ng_options_check(&ours, NULL, error));
    NG_TRY(ng_check_flags(ours.flags, NG_OPTION_CLASSIC | NG_OPTION_PARTIAL | NG_OPTION_NO_DRAPE,
                          "a scene's options.flags", error));
    for (uint32_t layer = scene->layer_count; layer < NG_MAX_LAYERS; layer++) {
        if ((ours.avoid >> layer & 1) || ours.costs[layer] != 0)
            return NG_REFUSE(error, "options name layer %u, which the scene does not have", layer);
    }
    scene_path *path = &scene->paths.items[number];
    if (!path->keys && !NG_APPEND(&scene->allocator, scene->path_keys, scene->search)) return NG_OUT_OF_MEMORY(error);
    if (!path->keys) path->keys = (uint32_t)scene->path_keys.count;
    scene->path_keys.items[path->keys - 1] = ng_search_keys_between(&scene->search.values, &ours);
    return NG_OK;
}

ng_status ng_scene_override(ng_scene *scene, const char *key, const char *value, ng_error *error) {
    NG_REQUIRE(scene, error);
    NG_REQUIRE(key, error);
    NG_REQUIRE(value, error);
    uint32_t number = 0;
    while (number < SEARCH_KEY_COUNT && !is_same_text(key, ng_search_key_name(number))) number++;
    if (number == SEARCH_KEY_COUNT) return NG_REFUSE(error, "key '%.60s' is no search key", key);
    NG_TRY(ng_search_keys_set(&scene->search, scene, number, value, error));
    for (size_t n = 0; n < scene->path_keys.count; n++) scene->path_keys.items[n].given &= ~(1u << number);
    return NG_OK;
}

ng_status ng_parse_point(const char *string, uint32_t frame, ng_vec3 *point, double *heading, ng_error *error) {
    NG_REQUIRE(string, error);
    NG_REQUIRE(point, error);
    NG_TRY(ng_check_choice(frame, NG_FRAME_ROS, "frame", error));
    double numbers[3] = {0};
    int count = 0;
    bool ok = true;
    for (const char *at = string; ok && at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        char part[128];
        ok = count < 3 && (size_t)snprintf(part, sizeof part, "%.*s", (int)strcspn(at, ","), at) < sizeof part &&
             ng_parse_number(ng_trim(part), &numbers[count++]);
    }
    bool is_ros = frame == NG_FRAME_ROS;
    if (!ok || count < 2)
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "'%.60s' is not a point: give finite numbers as %s", string,
                       is_ros ? "x,y or x,y,yaw" : "x,y,z or x,z");
    *point =
        count == 3 && !is_ros ? (ng_vec3){numbers[0], numbers[1], numbers[2]} : (ng_vec3){numbers[0], 0, numbers[1]};
    if (heading) *heading = count == 3 && is_ros ? heading_of_yaw(numbers[2]) : NAN;
    return NG_OK;
}
