#include "viewer/model/viewer.h"

#include "viewer/model/picture/framing.h"

#include "cli/arguments.h"

#include <math.h>
#include <stdlib.h>

viewer *viewer_create(void) {
    viewer *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->camera = camera_make(1280, 800);
    self->largest_side = NG_MAX_SIDE;
    self->timeline.speed = 1;
    self->group_size = 25;
    self->interface_scale = 1;
    self->shows_panel = self->shows_help = true;
    const layer_kind shown[] = {LAYER_OBSTACLES, LAYER_BLOCKED, LAYER_COSTS, LAYER_PROBE,
                                LAYER_BODY,      LAYER_CHANGES, LAYER_LEGEND};
    for (size_t n = 0; n < sizeof shown / sizeof *shown; n++) self->layers[shown[n]] = true;
    return self;
}

void viewer_destroy(viewer *self) {
    if (!self) return;
    routes_free(&self->routes);
    timeline_free(&self->timeline);
    cells_free(&self->cells);
    document_free(&self->doc);
    shapes_free(&self->shapes);
    polygons_free(&self->polygons);
    obstacles_free(&self->obstacles);
    free(self->held.items);
    free(self->objects.items);
    free(self->examples.entries);
    free(self->dialog.folder.entries);
    free(self);
}

ng_status viewer_check_world(const viewer *self, const ng_world_desc *world, ng_error *error) {
    ng_world_info info;
    TRY(ng_world_desc_check(world, &info, sizeof info, error));
    if ((info.flags & NG_WORLD_SPARSE) || (info.width <= self->largest_side && info.depth <= self->largest_side))
        return NG_OK;
    return REFUSE(error, "the grid has %d x %d cells, but this OpenGL can draw %d a side; use a larger node radius",
                  info.width, info.depth, self->largest_side);
}

static ng_vec3 world_centre(const ng_world_info *world) {
    return (ng_vec3){world->origin.x + world->size_x / 2, world->origin.y, world->origin.z + world->size_z / 2};
}

ng_status viewer_show(viewer *self, ng_scene *scene, uint32_t agent, ng_error *error) {
    history_reset(&self->doc.history, scene);
    timeline_free(&self->timeline);
    self->doc.default_agent = agent;
    self->doc.selected_path = 0;
    select_obstacle(&self->doc, NG_NO_OBSTACLE);
    self->doc.has_lone_start = false;
    self->pointer.grip = GRIP_NONE;
    bool is_from_above = self->camera.is_from_above;
    self->camera = camera_make(self->camera.width, self->camera.height);
    self->camera.is_from_above = is_from_above;
    TRY(viewer_restage(self, error));
    self->doc.anchor = world_centre(&self->doc.world_info);
    self->doc.reach = round_for_saving(&self->doc, fmax(self->doc.world_info.size_x, self->doc.world_info.size_z) / 3);
    self->routes.nodes_per_second =
        has_cells(&self->doc) ? fmaxf(20, (float)self->doc.world_info.width * (float)self->doc.world_info.depth / 20)
                              : 200;
    self->tools = tools_for(&self->doc);
    /* Whoever names an algorithm wants to see it work. */
    ng_options options;
    uint32_t algorithm =
        get_selected_options(&self->doc, &options) ? ng_options_algorithm(&options) : NG_ALGORITHM_AUTO;
    self->layers[LAYER_SETS] = algorithm != NG_ALGORITHM_AUTO && has_cells(&self->doc);
    self->layers[LAYER_POLYGONS] = algorithm == NG_ALGORITHM_NAVMESH || !has_cells(&self->doc);
    viewer_frame_scene(self);
    return NG_OK;
}

static void mark_picture_stale(viewer *self) {
    self->obstacles.is_stale = true;
    self->walls.is_stale = true;
    self->cells.grid_is_stale = true;
    self->polygons.grid = NULL;
}

ng_status viewer_restage(viewer *self, ng_error *error) {
    document *doc = &self->doc;
    ng_status status = document_rebuild_stage(doc, error);
    if (status == NG_OK && self->timeline.has_begun) status = ng_stage_set_time(doc->stage, self->timeline.time, error);
    document_read_info(doc);
    self->camera.is_left_handed = !(doc->scene_info.flags & NG_SCENE_RIGHT_HANDED);
    if (!is_on_ground(doc)) self->camera.cut = INFINITY;
    if (status == NG_OK) status = cells_resize(&self->cells, &doc->world_info, error);
    if (status == NG_OK) status = routes_reset(&self->routes, doc, error);
    mark_picture_stale(self);
    viewer_requery(self);
    return status;
}

ng_status viewer_relist_paths(viewer *self, ng_error *error) {
    if (!self->doc.stage) return viewer_restage(self, error);
    document_read_info(&self->doc);
    ng_status status = routes_reset(&self->routes, &self->doc, error);
    viewer_requery(self);
    return status;
}

void viewer_requery(viewer *self) {
    ng_error error;
    const ng_grid *before = self->doc.grid;
    notice_check(&self->notice, document_choose_grid(&self->doc, &error), &error);
    if (self->doc.grid != before) {
        self->cells.grid_is_stale = true;
        self->polygons.grid = NULL;
        self->obstacles.is_stale = true;
    }
    cells_forget_field(&self->cells);
    routes_invalidate(&self->routes);
    self->is_commanding = self->is_commanding && is_crowd(&self->doc);
    timeline_renew_walkers(&self->timeline, &self->doc);
    /* A crowd is shown before it is played. */
    if (is_crowd(&self->doc) && !self->timeline.has_begun && self->doc.stage)
        notice_check(&self->notice, timeline_seek(&self->timeline, &self->doc, 0, &error), &error);
}

void viewer_select_path(viewer *self, uint32_t number) {
    if (number == self->doc.selected_path || number >= self->doc.scene_info.path_count) return;
    self->doc.selected_path = number;
    viewer_requery(self);
}

void viewer_set_reach(viewer *self, double cost) {
    self->doc.reach = cost;
    self->cells.tint_is_stale = true;
}

void viewer_resize(viewer *self, float width, float height) {
    width = fmaxf(width, 1);
    height = fmaxf(height, 1);
    if (width == self->camera.width && height == self->camera.height) return;
    self->camera.width = width;
    self->camera.height = height;
    if (self->camera.is_framed) viewer_frame_scene(self);
}

void viewer_build_solids(viewer *self) {
    if (self->obstacles.selection_revision != self->doc.also_selected.revision) self->obstacles.is_stale = true;
    if (self->obstacles.is_stale) obstacles_build(&self->obstacles, &self->shapes, &self->doc);
    if (self->walls.is_stale) walls_build(&self->walls, &self->shapes, &self->doc);
}

void viewer_frame_scene(viewer *self) {
    viewer_build_solids(self);
    picture_sources from = viewer_sources(self);
    frame_scene(&self->camera, &from, &self->shapes, &self->obstacles, &self->walls);
}

picture_sources viewer_sources(const viewer *self) {
    return (picture_sources){.doc = &self->doc,
                             .routes = &self->routes,
                             .timeline = &self->timeline,
                             .camera = &self->camera,
                             .pointer = &self->pointer,
                             .layers = self->layers,
                             .clock = self->clock};
}

gizmo viewer_gizmo(const viewer *self) {
    return gizmo_make(&self->doc, &self->obstacles, &self->camera, self->tools.chosen, self->interface_scale);
}

legend describe_colours(const viewer *self) {
    picture_sources from = viewer_sources(self);
    return legend_make(&from, &self->shapes, &self->obstacles.paints);
}

obstacle_hit viewer_pick(const viewer *self, shape_group group, sight_ray ray) {
    bool is_shown = self->layers[LAYER_OBSTACLES] || group == GROUP_GROUND;
    if (!is_shown) return (obstacle_hit){.number = NG_NO_OBSTACLE, .distance = INFINITY};
    return obstacles_pick(&self->obstacles, &self->shapes, &self->doc, group, ray);
}
