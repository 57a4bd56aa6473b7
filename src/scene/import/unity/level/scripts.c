#include "scene/import/unity/level/scripts.h"

#include "scene/import/unity/level/navigation.h"

static bool is_grid_script(const unity_level *level, uint32_t n) {
    const unity_object *own = &level->objects[n];
    return own->class_id == SCRIPT && !own->is_removed && node_of(level, n) && !isnan(own->script.node_radius) &&
           !(isnan(own->script.world_size[1]) && isnan(own->script.grid_size[1]));
}

ng_status ng_unity_find_grid_script(unity_level *level, uint32_t *script) {
    const loader *load = level->project.load;
    uint32_t inactive = NO_OBJECT;
    *script = NO_OBJECT;
    for (uint32_t n = 0; n < level->count; n++) {
        if (!is_grid_script(level, n)) continue;
        if (!node_of(level, n)->pose.is_active)
            inactive = NG_MIN(inactive, n);
        else if (*script == NO_OBJECT)
            *script = n;
        else
            NG_TRY(ng_scene_warn(load->scene, load->from.error,
                                 "%s: '%.200s' has a second grid script, which is not used", load->from.name,
                                 name_of(level, n)));
    }
    if (*script == NO_OBJECT) *script = inactive;
    return NG_OK;
}

ng_status ng_unity_take_script_mask(unity_level *level, uint32_t script) {
    loader *load = level->project.load;
    double mask = level->objects[script].script.mask;
    if (!isnan(mask)) load->scene->world.unwalkable = mask_of(mask);
    if (!isnan(mask) || load->options.unwalkable) return NG_OK;
    return ng_scene_warn(
        load->scene, load->from.error,
        "%s: the grid script on '%.200s' has no mask under a known name, so every layer blocks; see %s",
        load->from.name, name_of(level, script), ADVICE(load, "--unwalkable", "unwalkable"));
}

/* Scripts differ in which of three numbers is the depth, and the other is a small height or nothing. */
static ng_status take_depth(unity_level *level, uint32_t script, const double *size, double *depth) {
    const loader *load = level->project.load;
    bool is_in_z = !level->is_2d && size[2] > size[1];
    *depth = is_in_z ? size[2] : size[1];
    if (level->is_2d || !(size[1] > 0 && size[2] > 0) || size[1] == size[2]) return NG_OK;
    return ng_scene_warn(load->scene, load->from.error,
                         "%s: gridWorldSize on '%.200s' has three numbers, and its %s is taken as the depth; see %s",
                         load->from.name, name_of(level, script), is_in_z ? "z" : "y",
                         ADVICE(load, "--world-size", "size"));
}

/* The script divides floats, which can put a half on the other side. The size is moved by a hair to agree. */
static double size_for_unitys_count(double size, double node_radius) {
    double cell = 2 * node_radius;
    if (!(cell > 1e-9 && cell < NG_MAX_LENGTH && fabs(size) < NG_MAX_LENGTH)) return size;
    double count = rintf((float)size / (float)cell);
    return count == rint(size / cell) ? size : (count + copysign(0.499999, size / cell - count)) * cell;
}

ng_status ng_unity_take_script_world(unity_level *level, uint32_t script) {
    loader *load = level->project.load;
    ng_world_desc *world = &load->scene->world;
    const unity_script *grid = &level->objects[script].script;
    const unity_node *place = node_of(level, script);
    world->size_x = isnan(grid->world_size[1]) ? grid->grid_size[0] : grid->world_size[0];
    world->size_z = isnan(grid->grid_size[2]) || level->is_2d ? grid->grid_size[1] : grid->grid_size[2];
    if (!isnan(grid->world_size[1])) NG_TRY(take_depth(level, script, grid->world_size, &world->size_z));
    world->node_radius = grid->node_radius;
    if (!(load->options.flags & (NG_LOAD_NODE_RADIUS | NG_LOAD_CELL_SIZE))) {
        world->size_x = size_for_unitys_count(world->size_x, world->node_radius);
        world->size_z = size_for_unitys_count(world->size_z, world->node_radius);
    }
    load->center = position_of(level, place);
    load->has_center = true;
    load->given = NG_LOAD_SIZE | NG_LOAD_NODE_RADIUS;
    if (fault_of_pose(&place->pose))
        NG_TRY(ng_unity_note(&level->notes, name_of(level, script), FATE_APPROXIMATED,
                             ADVICE(level->notes.load, "the grid's place is not known; see --origin",
                                    "the grid's place is not known; see origin")));
    if (place->pose.is_active) return NG_OK;
    return ng_unity_note(&level->notes, name_of(level, script), FATE_COUNTED,
                         "it is inactive, but has the only grid script");
}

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
