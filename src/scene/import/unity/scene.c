/* From Unity's hierarchy to a scene: what kind of world it is, and the order in which its parts are read. */
#include "scene/import/unity/scene.h"

#include "scene/ground.h"
#include "scene/import/model/level.h"
#include "scene/import/model/placement.h"
#include "scene/import/unity/level/areas.h"
#include "scene/import/unity/level/colliders.h"
#include "scene/import/unity/level/graph_world.h"
#include "scene/import/unity/level/links.h"
#include "scene/import/unity/level/navigation.h"
#include "scene/import/unity/level/regions.h"
#include "scene/import/unity/level/scripts.h"
#include "scene/import/unity/meshes/models.h"
#include "scene/import/unity/prefabs.h"
#include "scene/import/unity/project.h"

/* At most one of them is there. */
typedef struct grid_source {
    uint32_t script;
    grid_graph graph;
} grid_source;

static ng_status find_grid(unity_level *self, grid_source *found) {
    NG_TRY(ng_unity_find_grid_script(self, &found->script));
    bool has_active_script = found->script != NO_OBJECT && node_of(self, found->script)->pose.is_active;
    NG_TRY(ng_unity_find_graph(self, !has_active_script, &found->graph));
    if (found->graph.script != NO_OBJECT) {
        found->script = NO_OBJECT;
        self->has_grid = true;
        self->project.load->scene->world.unwalkable = found->graph.mask;
        if (found->graph.ignores_triggers) self->project.hits_triggers = self->project.hits_triggers_2d = false;
    }
    if (found->script == NO_OBJECT) return NG_OK;
    self->has_grid = true;
    self->region_layers = ng_unity_region_layers(self, found->script);
    return ng_unity_take_script_mask(self, found->script);
}

/* With nothing to say how large a cell is, a 3D scene is ground for a body. */
static ng_status choose_kind_of_world(unity_level *self, const grid_source *grid) {
    loader *load = self->project.load;
    ng_world_desc *world = &load->scene->world;
    bool names_ground = load->options.ground != NULL;
    NG_TRY(ng_override_layers(load));
    NG_TRY(ng_override_ground(load));
    self->is_2d = grid->graph.script != NO_OBJECT ? grid->graph.is_2d : ng_unity_looks_2d(self);
    if (self->is_2d && world->ground)
        return SOURCE_FAIL(&load->from, WHOLE_FILE, "this is a 2D scene, which has no ground to stand on; leave %s out",
                           ADVICE(load, "--ground", "ground"));
    if (self->is_2d)
        return ng_scene_warn(load->scene, load->from.error, "%s: this is a 2D scene, so its x and y are x and z here",
                             load->from.name);
    if (!self->has_grid && !names_ground && !(load->options.flags & NG_LOAD_NODE_RADIUS)) world->ground = NG_ALL_LAYERS;
    return NG_OK;
}

static ng_status bound_colliders(loader *load) {
    ng_scene *scene = load->scene;
    const ng_load_options *options = &load->options;
    load->has_center = true;
    if (scene->obstacles.count == 0)
        return options->flags & NG_LOAD_SIZE
                   ? NG_OK
                   : lacks(SOURCE_FAIL(&load->from, WHOLE_FILE,
                                       "there are no colliders to take the world's size from; give it with %s",
                                       ADVICE(load, "--world-size", "size")),
                           load, "options.size");
    ng_vec3 low = {INFINITY, 0, INFINITY}, high = {-INFINITY, 0, -INFINITY};
    for (size_t n = 0; n < scene->obstacles.count; n++) {
        ng_vec3 own_low, own_high;
        NG_TRY(ng_obstacle_bounds(&scene->obstacles.items[n].shape, &own_low, &own_high, load->from.error));
        low = (ng_vec3){fmin(low.x, own_low.x), 0, fmin(low.z, own_low.z)};
        high = (ng_vec3){fmax(high.x, own_high.x), 0, fmax(high.z, own_high.z)};
    }
    double cell = options->flags & NG_LOAD_CELL_SIZE ? options->cell_size : 2 * options->node_radius;
    NG_TRY(ng_check_positive(cell, INFINITY, "node_radius and cell_size", load->from.error));
    scene->world.size_x = ng_unity_tidy(fmax(ceil((high.x - low.x) / cell - 1e-6), 1) * cell);
    scene->world.size_z = ng_unity_tidy(fmax(ceil((high.z - low.z) / cell - 1e-6), 1) * cell);
    load->center = (ng_vec3){ng_unity_tidy((low.x + high.x) / 2), 0, ng_unity_tidy((low.z + high.z) / 2)};
    load->given = NG_LOAD_SIZE;
    return NG_OK;
}

/* Games park small things far out of sight, so the level is only what has room for a body. */
static ng_status cover_ground(loader *load, ground_bounds ground) {
    ng_world_desc *world = &load->scene->world;
    ng_vec3 size = {ground.high.x - ground.low.x, ground.high.y - ground.low.y, ground.high.z - ground.low.z};
    NG_TRY(ng_fit_level_to_body(load, size));
    if (load->options.flags & (NG_LOAD_SIZE | NG_LOAD_ORIGIN)) return NG_OK;
    double cell_size = load->options.flags & NG_LOAD_CELL_SIZE ? load->options.cell_size : scene_cell_size(load->scene);
    world->origin = ground.low;
    world->size_x = ng_whole_cells_over(size.x, cell_size);
    world->size_z = ng_whole_cells_over(size.z, cell_size);
    load->given |= NG_LOAD_SIZE | NG_LOAD_ORIGIN;
    return NG_OK;
}

/* A scene whose level is built at run time opens empty, about its first surface or agent. False if it has neither. */
static bool find_place_of_empty_level(const unity_level *self, ground_bounds *ground) {
    const ng_vec3 reach = {10, 0, 10};
    for (uint32_t n = 0; n < self->count; n++) {
        if (!is_live(self, n, NAV_MESH_AGENT) && !(is_live(self, n, SCRIPT) && is_surface(&self->objects[n]))) continue;
        ng_vec3 middle = position_of(self, node_of(self, n));
        *ground = (ground_bounds){add_scaled(middle, reach, -1), add_scaled(middle, reach, 1)};
        return self->project.load->scene->world.ground != 0;
    }
    return false;
}

static ng_status size_world(unity_level *self, const grid_source *grid) {
    loader *load = self->project.load;
    ground_bounds ground;
    if (grid->script != NO_OBJECT) return ng_unity_take_script_world(self, grid->script);
    if (grid->graph.script != NO_OBJECT) return ng_unity_take_graph_world(self, &grid->graph);
    if (load->options.flags & NG_LOAD_NODE_RADIUS) return bound_colliders(load);
    if (ng_scene_ground_bounds(load->scene, 2 * load->options.body_radius, &ground) ||
        ng_scene_ground_bounds(load->scene, 0, &ground)) {
        ng_unity_clip_to_surfaces(self, &ground);
        return cover_ground(load, ground);
    }
    if (find_place_of_empty_level(self, &ground)) {
        NG_TRY(ng_scene_warn(load->scene, load->from.error,
                             "%s: there is nothing for its agents to stand on. If scripts build the level at run time, "
                             "it is not in the file",
                             load->from.name));
        return cover_ground(load, ground);
    }
    const char *first_note = self->notes.groups.count ? self->notes.reasons.names.items : NULL;
    return lacks(SOURCE_FAIL(&load->from, WHOLE_FILE,
                             "there is no grid script to take a node radius from, and %s%s%s; give one, as in %s 0.5",
                             self->is_2d ? "a 2D scene is no ground" : "no collider to stand on",
                             first_note ? ". Something is left out, since " : "", first_note ? first_note : "",
                             ADVICE(load, "--node-radius", "node_radius")),
                 load, "options.node_radius");
}

static ng_status read_level(unity_level *self, loader *load) {
    const unity_asset *scene;
    grid_source grid;
    NG_TRY(ng_unity_open_project(&self->project, load));
    NG_TRY(ng_unity_load(&self->project, &scene));
    self->objects = scene->objects.items;
    self->count = scene->objects.count;
    NG_TRY(ng_unity_pose_all(self));
    ng_unity_mark_path_ends(self);
    NG_TRY(find_grid(self, &grid));
    NG_TRY(choose_kind_of_world(self, &grid));
    NG_TRY(ng_unity_find_navigation(self));
    NG_TRY(ng_unity_add_colliders(self));
    NG_TRY(ng_unity_add_areas(self));
    NG_TRY(ng_unity_add_agents(self));
    NG_TRY(size_world(self, &grid));
    NG_TRY(ng_source_blame(&load->from, WHOLE_FILE, ng_settle_world(load)));
    if (grid.script != NO_OBJECT) NG_TRY(ng_unity_add_regions(self, grid.script));
    if (grid.graph.script != NO_OBJECT) NG_TRY(ng_unity_finish_graph(self, &grid.graph));
    NG_TRY(ng_unity_add_links(self));
    ng_unity_share_out_layers(self);
    NG_TRY(ng_unity_add_paths(self));
    return ng_unity_report_notes(&self->notes);
}

ng_status ng_read_unity_scene(loader *self) {
    const ng_allocator *allocator = &self->scene->allocator;
    unity_level reading = {.notes = {.load = self, .reasons = empty_name_table(allocator)}};
    ng_status status = read_level(&reading, self);
    ng_release(allocator, reading.node_numbers);
    ng_release(allocator, reading.next_baker);
    ng_release(allocator, reading.nodes.items);
    ng_release(allocator, reading.navigation.wide_surfaces.items);
    ng_release(allocator, reading.navigation.marked.items);
    ng_unity_free_notes(&reading.notes);
    ng_unity_close_models(&reading.project);
    ng_unity_close_project(&reading.project);
    return status;
}
