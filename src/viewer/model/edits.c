/* Changes to the scene, and keeping the stage in step with them. */
#include "model/viewer.h"

#include <math.h>

static bool prepare(viewer *self) {
    ng_error error;
    return viewer_accepts(self, history_prepare(&self->history, &error), &error);
}

static bool commit(viewer *self, ng_status status, const ng_error *error) {
    if (!viewer_accepts(self, status, error)) return false;
    history_commit(&self->history);
    if (self->notice_is_fault) self->notice[0] = '\0';
    return true;
}

static void restage(viewer *self) {
    ng_error error;
    viewer_accepts(self, viewer_restage(self, &error), &error);
}

void edit_obstacle(viewer *self, const ng_obstacle *changed) {
    ng_error error;
    uint32_t number = self->selected_obstacle;
    if (!prepare(self) || !commit(self, ng_scene_set_obstacle(scene_of(self), number, changed, &error), &error)) return;
    viewer_accepts(self, ng_stage_refresh_obstacle(self->stage, number, &error), &error);
    obstacles_refresh(self, number);
    routes_invalidate(self);
}

static void add_and_select(viewer *self, const ng_obstacle *added) {
    ng_error error;
    if (!commit(self, ng_scene_add_obstacle(scene_of(self), NULL, added, &error), &error)) return;
    self->selected_obstacle = self->scene_info.obstacle_count;
    restage(self);
}

/* A new obstacle should block, so it goes on the first layer that does. */
static uint32_t blocking_layer(const viewer *self) {
    for (uint32_t layer = 0; layer < self->scene_info.layer_count; layer++) {
        if (self->world_info.unwalkable >> layer & 1) return layer;
    }
    return 0;
}

static ng_vec3 place_for_new_things(const viewer *self) {
    ng_vec3 point;
    if (!pointer_on_grid_plane(self, &point)) point = to_world(self, self->camera.target);
    return (ng_vec3){round_for_saving(self, point.x), self->world_info.origin.y, round_for_saving(self, point.z)};
}

/* Large enough to grip at the present zoom. */
static double size_for_new_things(const viewer *self) {
    double cell = self->world_info.cell_size;
    return cell * fmax(1, round(50 * camera_pixel_size(&self->camera) / cell));
}

void edit_add_obstacle(viewer *self, uint32_t shape, bool is_cost_area) {
    double size = size_for_new_things(self);
    ng_obstacle added;
    ng_obstacle_init(&added, sizeof added);
    added.shape = shape;
    added.layer = blocking_layer(self);
    added.position = place_for_new_things(self);
    added.size = is_cost_area ? (ng_vec3){2 * size, size / 5, 2 * size} : (ng_vec3){size, size, size};
    added.radius = size / 2;
    added.height = 2 * size;
    if (is_cost_area)
        added.flags = NG_OBSTACLE_COST_AREA, added.cost = 3;
    else
        added.position.y += shape == NG_SHAPE_CAPSULE ? size : size / 2;
    if (prepare(self)) add_and_select(self, &added);
}

void edit_duplicate_obstacle(viewer *self) {
    ng_obstacle copy;
    if (!get_selected_obstacle(self, &copy) || !prepare(self)) return;
    copy.position.x += size_for_new_things(self);
    copy.position.z += size_for_new_things(self);
    add_and_select(self, &copy);
}

void edit_delete_obstacle(viewer *self) {
    ng_error error;
    if (self->selected_obstacle == NG_NO_OBSTACLE || !prepare(self)) return;
    if (!commit(self, ng_scene_remove_obstacle(scene_of(self), self->selected_obstacle, &error), &error)) return;
    self->selected_obstacle = NG_NO_OBSTACLE;
    restage(self);
}

void edit_world(viewer *self, const ng_world_desc *changed) {
    ng_error error;
    if (!viewer_accepts(self, viewer_check_world(self, changed, &error), &error) || !prepare(self)) return;
    if (commit(self, ng_scene_set_world(scene_of(self), changed, &error), &error)) restage(self);
}

void edit_path(viewer *self, const ng_scene_path *changed) {
    ng_error error;
    if (prepare(self) && commit(self, ng_scene_set_path(scene_of(self), self->selected_path, changed, &error), &error))
        viewer_requery(self);
}

static void add_path_between(viewer *self, ng_vec3 start, ng_vec3 goal) {
    ng_error error;
    ng_scene_path added;
    ng_scene_path_init(&added, sizeof added);
    added.start = start;
    added.goal = goal;
    added.agent = self->agent;
    if (!prepare(self) || !commit(self, ng_scene_add_path(scene_of(self), NULL, &added, &error), &error)) return;
    self->selected_path = self->scene_info.path_count;
    restage(self);
}

void edit_path_end(viewer *self, grip_kind end, ng_vec3 point) {
    ng_scene_path path;
    point = (ng_vec3){round_for_saving(self, point.x), self->world_info.origin.y, round_for_saving(self, point.z)};
    if (!get_selected_path(self, &path)) {
        add_path_between(self, point, point);
        return;
    }
    *(end == GRIP_START ? &path.start : &path.goal) = point;
    edit_path(self, &path);
}

void edit_add_path(viewer *self) {
    ng_vec3 start = place_for_new_things(self), goal = start;
    start.x -= 2 * size_for_new_things(self);
    goal.x += 2 * size_for_new_things(self);
    add_path_between(self, start, goal);
}

void edit_delete_path(viewer *self) {
    ng_error error;
    if (prepare(self) && commit(self, ng_scene_remove_path(scene_of(self), self->selected_path, &error), &error))
        restage(self);
}

void edit_options(viewer *self, const ng_options *changed) {
    ng_error error;
    /* Checked against the grid too, so that a saved scene is never one that the command line refuses. */
    if (!viewer_accepts(self, ng_options_check(changed, self->grid, &error), &error) || !prepare(self)) return;
    if (commit(self, ng_scene_set_path_options(scene_of(self), self->selected_path, changed, &error), &error))
        viewer_requery(self);
}

void edit_agent(viewer *self, const ng_agent *changed) {
    ng_error error;
    if (prepare(self) && commit(self, ng_scene_set_agent(scene_of(self), self->agent, changed, &error), &error))
        viewer_requery(self);
}

void edit_add_agent(viewer *self) {
    ng_error error;
    ng_scene_path path;
    ng_agent added;
    ng_agent_init(&added, sizeof added);
    added.radius = self->world_info.cell_size;
    if (!get_selected_path(self, &path) || !prepare(self)) return;
    if (!commit(self, ng_scene_add_agent(scene_of(self), NULL, &added, &path.agent, &error), &error)) return;
    self->scene_info.agent_count++;
    edit_path(self, &path);
}

void edit_undo(viewer *self) {
    if (history_undo(&self->history)) restage(self);
}

void edit_redo(viewer *self) {
    if (history_redo(&self->history)) restage(self);
}
