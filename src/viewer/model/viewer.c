/* The viewer's life, its stage, and the order of a frame's work. */
#include "model/viewer.h"

#include "arguments.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

viewer *viewer_create(void) {
    viewer *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->camera = camera_make(1280, 800);
    self->largest_side = NG_MAX_SIDE;
    self->timeline.speed = 1;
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
    ng_stage_destroy(self->stage);
    history_reset(&self->history, NULL);
    for (int group = 0; group < GROUP_COUNT; group++) {
        for (int mesh = 0; mesh < MESH_COUNT; mesh++) free(self->batches[group][mesh].items);
    }
    free(self->slots);
    free(self);
}

ng_status viewer_check_world(const viewer *self, const ng_world_desc *world, ng_error *error) {
    ng_world_info info;
    TRY(ng_world_desc_check(world, &info, sizeof info, error));
    if (info.width <= self->largest_side && info.depth <= self->largest_side) return NG_OK;
    return REFUSE(error, "the grid has %d x %d cells, but this OpenGL can draw %d a side; use a larger node radius",
                  info.width, info.depth, self->largest_side);
}

static ng_vec3 world_centre(const ng_world_info *world) {
    return (ng_vec3){world->origin.x + world->size_x / 2, world->origin.y, world->origin.z + world->size_z / 2};
}

ng_status viewer_show(viewer *self, ng_scene *scene, uint32_t agent, ng_error *error) {
    history_reset(&self->history, scene);
    timeline_free(&self->timeline);
    self->default_agent = agent;
    self->selected_path = 0;
    self->selected_obstacle = NG_NO_OBSTACLE;
    self->pointer.grip = GRIP_NONE;
    TRY(viewer_restage(self, error));
    self->anchor = world_centre(&self->world_info);
    self->routes.nodes_per_second = fmaxf(20, (float)self->world_info.width * (float)self->world_info.depth / 20);
    /* Whoever names an algorithm wants to see it work. */
    ng_options options;
    self->layers[LAYER_SETS] = get_selected_options(self, &options) && options.algorithm != NG_ALGORITHM_AUTO;
    viewer_frame_scene(self);
    return NG_OK;
}

ng_status viewer_restage(viewer *self, ng_error *error) {
    ng_stage_destroy(self->stage);
    self->stage = NULL;
    ng_status status = ng_stage_create(scene_of(self), &self->stage, error);
    if (status == NG_OK && self->timeline.has_begun)
        status = ng_stage_set_time(self->stage, self->timeline.time, error);
    ng_scene_get_info(scene_of(self), &self->scene_info, sizeof self->scene_info);
    ng_world_get_info(ng_stage_world(self->stage), &self->world_info, sizeof self->world_info);
    self->camera.is_left_handed = !(self->scene_info.flags & NG_SCENE_RIGHT_HANDED);
    if (self->selected_obstacle >= self->scene_info.obstacle_count + self->scene_info.added_obstacle_count)
        self->selected_obstacle = NG_NO_OBSTACLE;
    if (self->selected_path >= self->scene_info.path_count) self->selected_path = 0;
    if (self->default_agent >= self->scene_info.agent_count) self->default_agent = NG_NO_AGENT;
    if (status == NG_OK) status = cells_resize(&self->cells, self->world_info.width, self->world_info.depth, error);
    if (status == NG_OK) status = routes_reset(self, error);
    self->stale = (stale_parts){true, true, true, true, true, true};
    viewer_requery(self);
    return status;
}

void viewer_requery(viewer *self) {
    ng_scene_path path;
    ng_error error;
    ng_grid *before = self->grid;
    self->agent = get_selected_path(self, &path) ? path.agent : self->default_agent;
    self->grid = ng_world_grid(ng_stage_world(self->stage));
    if (self->stage) viewer_accepts(self, ng_stage_grid(self->stage, self->agent, &self->grid, &error), &error);
    if (self->grid != before) self->stale.cells = self->stale.obstacles = true;
    ng_field_destroy(self->cells.field);
    self->cells.field = NULL;
    self->stale.tint = true;
    routes_invalidate(self);
    timeline_renew_walkers(self);
}

void viewer_select_path(viewer *self, uint32_t number) {
    if (number == self->selected_path || number >= self->scene_info.path_count) return;
    self->selected_path = number;
    viewer_requery(self);
}

void viewer_resize(viewer *self, float width, float height) {
    width = fmaxf(width, 1), height = fmaxf(height, 1);
    if (width == self->camera.width && height == self->camera.height) return;
    self->camera.width = width;
    self->camera.height = height;
    if (self->camera.is_framed) viewer_frame_scene(self);
}

void viewer_update(viewer *self, double seconds, double search_ms) {
    self->clock += seconds;
    if (self->clock > self->notice_ends) self->notice[0] = '\0';
    timeline_play(self, seconds);
    routes_play(self, seconds);
    routes_work(self, search_ms);
    cells_update(self);
    if (self->stale.obstacles) obstacles_build(self);
    if (self->stale.walls) walls_build(self);
    if (self->stale.routes || self->routes_pixel_size != camera_pixel_size(&self->camera)) markers_build_routes(self);
    markers_build_walkers(self);
    overlays_build(self);
}

bool viewer_is_busy(const viewer *self) {
    return self->timeline.is_playing || self->routes.is_playing || routes_are_pending(self) ||
           self->cells.flash_count > 0;
}

void viewer_tell(viewer *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(self->notice, sizeof self->notice, format, values);
    va_end(values);
    self->notice_is_fault = false;
    self->notice_ends = self->clock + 8;
}

bool viewer_accepts(viewer *self, ng_status status, const ng_error *error) {
    if (status == NG_OK) return true;
    viewer_tell(self, "%s", error->message);
    self->notice_is_fault = true;
    return false;
}

double milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

ng_scene *scene_of(const viewer *self) {
    return self->history.now.scene;
}

vec3s to_local(const viewer *self, ng_vec3 point) {
    ng_vec3 anchor = self->anchor;
    return (vec3s){{(float)(point.x - anchor.x), (float)(point.y - anchor.y), (float)(point.z - anchor.z)}};
}

ng_vec3 to_world(const viewer *self, vec3s point) {
    return (ng_vec3){self->anchor.x + point.x, self->anchor.y + point.y, self->anchor.z + point.z};
}

vec3s on_grid_plane(const viewer *self, ng_vec3 point) {
    return to_local(self, (ng_vec3){point.x, self->world_info.origin.y, point.z});
}

vec3s cell_centre(const viewer *self, ng_cell cell) {
    return to_local(self, ng_world_cell_center(ng_stage_world(self->stage), cell));
}

bool get_selected_path(const viewer *self, ng_scene_path *path) {
    return ng_scene_get_path(scene_of(self), self->selected_path, path, sizeof *path, NULL) == NG_OK;
}

bool get_selected_options(const viewer *self, ng_options *options) {
    return ng_scene_get_path_options(scene_of(self), self->selected_path, options, sizeof *options, NULL) == NG_OK;
}

bool get_selected_obstacle(const viewer *self, ng_obstacle *obstacle) {
    return ng_scene_get_obstacle(scene_of(self), self->selected_obstacle, obstacle, sizeof *obstacle, NULL) == NG_OK;
}

bool get_agent(const viewer *self, uint32_t number, ng_agent *agent) {
    return ng_scene_get_agent(scene_of(self), number, agent, sizeof *agent, NULL) == NG_OK;
}
