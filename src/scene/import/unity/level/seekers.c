#include "scene/import/unity/level/seekers.h"

#include "scene/import/unity/level/navigation.h"

/* Objects that have nodes. */
typedef struct path_ends {
    uint32_t start, goal;
} path_ends;

static bool find_ends(const unity_level *level, uint32_t script, bool needs_start, path_ends *ends) {
    if (!is_live(level, script, SCRIPT)) return false;
    const unity_link *links = level->objects[script].links;
    bool has_target = node_of(level, links[LINK_TARGET].object) != NULL;
    ends->start = needs_start ? links[LINK_START].object : script;
    ends->goal = has_target || !needs_start ? links[LINK_TARGET].object : links[LINK_END].object;
    const unity_node *start = node_of(level, ends->start);
    return start && node_of(level, ends->goal) && (needs_start || !start->has_camera);
}

/* Scripts that name both ends come first. Only without any is a script with just a target taken for a walker. */
static bool has_script_with_both_ends(const unity_level *level) {
    path_ends ends;
    for (uint32_t n = 0; n < level->count; n++) {
        if (find_ends(level, n, true, &ends)) return true;
    }
    return false;
}

void ng_unity_mark_path_ends(const unity_level *level) {
    bool needs_start = has_script_with_both_ends(level);
    for (uint32_t n = 0; n < level->count; n++) {
        path_ends ends;
        if (!find_ends(level, n, needs_start, &ends)) continue;
        node_of(level, ends.start)->is_path_end = true;
        node_of(level, ends.goal)->is_path_end = true;
    }
}

static ng_status add_path(unity_level *level, path_ends ends) {
    const loader *load = level->project.load;
    const unity_node *start = node_of(level, ends.start);
    const unity_node *goal = node_of(level, ends.goal);
    const char *name = name_of(level, ends.start);
    if (start->pose.is_not_finite || goal->pose.is_not_finite)
        return ng_unity_note(&level->notes, name, FATE_LEFT_OUT, "an end of its path is not a finite number");
    if (start->pose.is_unplaced || goal->pose.is_unplaced)
        NG_TRY(ng_unity_note(&level->notes, name, FATE_APPROXIMATED,
                             "an end of its path is in a model or a prefab that cannot be read, and may be misplaced"));
    ng_scene_path path;
    ng_scene_path_init(&path, sizeof path);
    path.start = position_of(level, start);
    path.goal = position_of(level, goal);
    if (load->scene->agents.count > 0) path.agent = 0;
    size_t type = start->agent == NO_OBJECT ? 0 : ng_unity_type_of(level, start->agent);
    if (level->navigation.surface_count > 0 && type < level->navigation.type_count) path.agent = (uint32_t)type;
    return ng_source_blame(&load->from, WHOLE_FILE,
                           ng_scene_add_path(load->scene, *name ? name : NULL, &path, load->from.error));
}

ng_status ng_unity_add_paths(unity_level *level) {
    bool needs_start = has_script_with_both_ends(level);
    for (uint32_t n = 0; n < level->count; n++) {
        path_ends ends;
        if (find_ends(level, n, needs_start, &ends)) NG_TRY(add_path(level, ends));
    }
    return NG_OK;
}
