#include "viewer/model/edits.h"

#include "viewer/model/editing.h"
#include "viewer/model/scene/ground.h"

#include <math.h>

static void relist_paths(viewer *self) {
    ng_error error;
    notice_check(&self->notice, viewer_relist_paths(self, &error), &error);
}

void edit_obstacle_at(viewer *self, uint32_t number, const ng_obstacle *changed) {
    ng_error error;
    if (!begin_edit(self) ||
        !commit_edit(self, ng_scene_set_obstacle(scene_of(&self->doc), number, changed, &error), &error))
        return;
    notice_check(&self->notice, ng_stage_refresh_obstacle(self->doc.stage, number, &error), &error);
    obstacles_refresh(&self->obstacles, &self->shapes, &self->doc, number);
    routes_invalidate(&self->routes);
}

void edit_obstacle(viewer *self, const ng_obstacle *changed) {
    edit_obstacle_at(self, self->doc.selected_obstacle, changed);
}

static ng_vec3 middle_of_view(const viewer *self) {
    const orbit_camera *camera = &self->camera;
    sight_ray ray = camera_sight(camera, (vec2s){{camera->width / 2, camera->height / 2}});
    ng_vec3 point;
    if (is_on_ground(&self->doc) && sight_meets_ground(&self->doc, ray, &point)) return point;
    return to_world(&self->doc, camera->target);
}

static ng_vec3 place_for_new_things(const viewer *self) {
    ng_vec3 point;
    if (!pointer_on_ground(&self->pointer, &self->camera, &self->doc, &point)) point = middle_of_view(self);
    return settled_for_saving(&self->doc, snapped_point(&self->tools, &self->doc, point));
}

void edit_add_obstacle(viewer *self, uint32_t shape, bool is_cost_area) {
    double size = size_for_new_things(self);
    ng_obstacle added;
    ng_obstacle_init(&added, sizeof added);
    added.shape = shape;
    added.layer = layer_for_new_solids(self);
    added.position = place_for_new_things(self);
    /* A cost area covers the floors inside it, so on ground it must reach up and down a slope. */
    double area_height = is_on_ground(&self->doc) ? fmin(2 * size, self->doc.body.height) : size / 5;
    added.size = is_cost_area ? (ng_vec3){2 * size, area_height, 2 * size} : (ng_vec3){size, size, size};
    added.radius = size / 2;
    added.height = 2 * size;
    if (is_cost_area) {
        added.flags = NG_OBSTACLE_COST_AREA;
        added.cost = 3;
    } else {
        added.position.y += shape == NG_SHAPE_CAPSULE ? size : size / 2;
    }
    if (begin_edit(self)) add_and_select(self, NULL, &added);
}

void edit_link(viewer *self, const ng_link *changed) {
    ng_error error;
    uint32_t number = self->doc.selected_link;
    if (!begin_edit(self) ||
        !commit_edit(self, ng_scene_set_link(scene_of(&self->doc), number, changed, &error), &error))
        return;
    notice_check(&self->notice, ng_stage_refresh_link(self->doc.stage, number, &error), &error);
    routes_invalidate(&self->routes);
}

void edit_link_end(viewer *self, path_end end, ng_vec3 point) {
    ng_link link;
    if (!get_link(&self->doc, self->doc.selected_link, &link)) return;
    if (end == END_START)
        link.from = settled_for_saving(&self->doc, point);
    else
        link.to = settled_for_saving(&self->doc, point);
    edit_link(self, &link);
}

/* A new link should be of use to the selected path's agent. */
static uint32_t link_layer(const viewer *self) {
    for (uint32_t layer = 0; layer < self->doc.scene_info.layer_count; layer++) {
        if (self->doc.body.links >> layer & 1) return layer;
    }
    return 0;
}

void edit_add_link(viewer *self) {
    ng_error error;
    ng_link added;
    ng_link_init(&added, sizeof added);
    added.layer = link_layer(self);
    added.from = added.to = place_for_new_things(self);
    added.to.x += 2 * size_for_new_things(self);
    added.to = settled_for_saving(&self->doc, added.to);
    if (!begin_edit(self) || !commit_edit(self, ng_scene_add_link(scene_of(&self->doc), NULL, &added, &error), &error))
        return;
    select_link(&self->doc, self->doc.scene_info.link_count);
    restage_after_edit(self);
}

void edit_delete_link(viewer *self) {
    ng_error error;
    if (self->doc.selected_link == NG_NO_LINK || !begin_edit(self)) return;
    if (!commit_edit(self, ng_scene_remove_link(scene_of(&self->doc), self->doc.selected_link, &error), &error)) return;
    select_link(&self->doc, NG_NO_LINK);
    restage_after_edit(self);
}

void edit_world(viewer *self, const ng_world_desc *changed) {
    ng_error error;
    if (!notice_check(&self->notice, viewer_check_world(self, changed, &error), &error) || !begin_edit(self)) return;
    if (commit_edit(self, ng_scene_set_world(scene_of(&self->doc), changed, &error), &error)) restage_after_edit(self);
}

void edit_path(viewer *self, const ng_scene_path *changed) {
    ng_error error;
    if (begin_edit(self) &&
        commit_edit(self, ng_scene_set_path(scene_of(&self->doc), self->doc.selected_path, changed, &error), &error))
        viewer_requery(self);
}

static void add_path_between(viewer *self, ng_vec3 start, ng_vec3 goal, uint32_t count) {
    ng_error error;
    ng_scene_path added;
    ng_scene_path_init(&added, sizeof added);
    added.start = start;
    added.goal = goal;
    added.agent = self->doc.agent;
    added.count = count;
    if (!begin_edit(self) || !commit_edit(self, ng_scene_add_path(scene_of(&self->doc), NULL, &added, &error), &error))
        return;
    self->doc.selected_path = self->doc.scene_info.path_count;
    relist_paths(self);
}

static void set_lone_start(viewer *self, bool is_there, ng_vec3 point) {
    self->doc.has_lone_start = is_there;
    self->doc.lone_start = point;
    self->routes.has_new_answers = true;
}

static void place_end_of_first_path(viewer *self, path_end end, ng_vec3 point) {
    if (self->doc.has_lone_start && end == END_GOAL)
        add_path_between(self, self->doc.lone_start, point, 1);
    else
        set_lone_start(self, true, point);
}

void edit_path_end(viewer *self, path_end end, ng_vec3 point) {
    ng_scene_path path;
    point = settled_for_saving(&self->doc, point);
    if (!get_selected_path(&self->doc, &path)) {
        place_end_of_first_path(self, end, point);
        return;
    }
    if (end == END_START)
        path.start = point;
    else
        path.goal = point;
    /* A chaser that is given a goal chases no longer. */
    if (end == END_GOAL) path.flags &= ~(uint32_t)NG_SCENE_PATH_FOLLOWS;
    path.flags &= ~(uint32_t)(end == END_START ? NG_SCENE_PATH_START_ON_LOWEST : NG_SCENE_PATH_GOAL_ON_LOWEST);
    edit_path(self, &path);
}

void edit_add_path(viewer *self) {
    ng_vec3 start = place_for_new_things(self);
    ng_vec3 goal = start;
    start.x -= 2 * size_for_new_things(self);
    goal.x += 2 * size_for_new_things(self);
    if (is_on_ground(&self->doc)) {
        start = settled_for_saving(&self->doc, start);
        goal = settled_for_saving(&self->doc, goal);
    }
    add_path_between(self, start, goal, 1);
}

void edit_add_group(viewer *self, ng_vec3 point) {
    point = settled_for_saving(&self->doc, point);
    add_path_between(self, point, point, self->group_size);
}

void edit_crowd(viewer *self, bool is_wanted) {
    ng_error error;
    if (begin_edit(self) && commit_edit(self, ng_scene_set_crowd(scene_of(&self->doc), is_wanted, &error), &error))
        relist_paths(self);
}

void edit_delete_path(viewer *self) {
    ng_error error;
    if (begin_edit(self) &&
        commit_edit(self, ng_scene_remove_path(scene_of(&self->doc), self->doc.selected_path, &error), &error))
        relist_paths(self);
}

void edit_options(viewer *self, const ng_options *changed) {
    ng_error error;
    /* Checked against the grid too, so that a saved scene is never one that the command line refuses. */
    if (!notice_check(&self->notice, ng_options_check(changed, self->doc.grid, &error), &error) || !begin_edit(self))
        return;
    ng_options before;
    bool had_mesh = get_selected_options(&self->doc, &before) && ng_options_algorithm(&before) == NG_ALGORITHM_NAVMESH;
    if (!had_mesh && ng_options_algorithm(changed) == NG_ALGORITHM_NAVMESH) self->layers[LAYER_POLYGONS] = true;
    if (commit_edit(self, ng_scene_set_path_options(scene_of(&self->doc), self->doc.selected_path, changed, &error),
                    &error))
        viewer_requery(self);
}

void edit_agent(viewer *self, const ng_agent *changed) {
    ng_error error;
    if (begin_edit(self) &&
        commit_edit(self, ng_scene_set_agent(scene_of(&self->doc), self->doc.agent, changed, &error), &error))
        viewer_requery(self);
}

void edit_add_agent(viewer *self) {
    ng_error error;
    ng_scene_path path;
    ng_agent added;
    ng_agent_init(&added, sizeof added);
    added.radius = self->doc.world_info.cell_size;
    if (is_on_ground(&self->doc)) added = self->doc.body;
    if (!get_selected_path(&self->doc, &path) || !begin_edit(self)) return;
    if (!commit_edit(self, ng_scene_add_agent(scene_of(&self->doc), NULL, &added, &path.agent, &error), &error)) return;
    self->doc.scene_info.agent_count++;
    edit_path(self, &path);
}

void edit_undo(viewer *self) {
    if (self->doc.has_lone_start)
        set_lone_start(self, false, self->doc.lone_start);
    else if (history_undo(&self->doc.history))
        restage_after_edit(self);
}

void edit_redo(viewer *self) {
    if (history_redo(&self->doc.history)) restage_after_edit(self);
}
