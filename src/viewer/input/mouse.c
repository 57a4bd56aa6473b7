#include "input/mouse.h"

#include "input/dragging.h"
#include "model/command.h"
#include "model/edits.h"
#include "model/picture/links.h"
#include "model/picture/markers.h"
#include "model/shapes/picking.h"

#include <cglm/struct.h>

/* A press that moves less than this is a click. */
#define CLICK_SLACK 4.0f
/* The end of a path can be gripped a little outside its ball. */
#define GRIP_RADIUS_FACTOR 1.3f

/* Sets where it is held, if the ray meets it. */
static bool hold_marker(viewer *self, instance marker, mesh_kind mesh, sight_ray ray) {
    marker.half_size = glms_vec3_scale(marker.half_size, GRIP_RADIUS_FACTOR);
    return !isinf(instance_hit(&marker, mesh, ray)) && ray_meets_level(ray, marker.position.y, &self->pointer.held);
}

static void take_end(viewer *self, grip_kind grip, path_end end, ng_vec3 point) {
    self->pointer.grip = grip;
    self->pointer.end = end;
    self->pointer.original_end = point;
    take_end_by_foot(self);
}

static bool grip_link_end(viewer *self, uint32_t number, path_end end, sight_ray ray) {
    picture_sources from = viewer_sources(self);
    ng_link link;
    instance marker;
    if (!get_link(&self->doc, number, &link) || !link_marker(&from, number, end, &marker)) return false;
    if (!hold_marker(self, marker, MESH_BOX, ray)) return false;
    select_link(&self->doc, number);
    take_end(self, GRIP_LINK_END, end, end == END_START ? link.from : link.to);
    return true;
}

static bool grip_link(viewer *self, uint32_t number, sight_ray ray) {
    return grip_link_end(self, number, END_GOAL, ray) || grip_link_end(self, number, END_START, ray);
}

static bool grip_marker(viewer *self, uint32_t number, path_end end, sight_ray ray) {
    picture_sources from = viewer_sources(self);
    ng_scene_path path;
    if (!get_placed_path(&self->doc, number, &path)) return false;
    /* A chaser's goal is another path's start. */
    if (end == END_GOAL && (path.flags & NG_SCENE_PATH_FOLLOWS)) return false;
    if (!hold_marker(self, end_marker(&from, number, end), MESH_ROUND, ray)) return false;
    viewer_select_path(self, number);
    take_end(self, GRIP_PATH_END, end, end == END_START ? path.start : path.goal);
    return true;
}

static bool grip_end_of(viewer *self, uint32_t number, sight_ray ray) {
    return grip_marker(self, number, END_GOAL, ray) || grip_marker(self, number, END_START, ray);
}

/* Ends show through obstacles, so they are gripped first. */
static bool grip_end(viewer *self, sight_ray ray) {
    bool is_gripped = grip_link(self, self->doc.selected_link, ray) || grip_end_of(self, self->doc.selected_path, ray);
    for (uint32_t n = 0; !is_gripped && n < self->doc.scene_info.path_count; n++)
        is_gripped = grip_end_of(self, n, ray);
    for (uint32_t n = 0; !is_gripped && n < self->doc.scene_info.link_count; n++) is_gripped = grip_link(self, n, ray);
    return is_gripped;
}

static obstacle_hit hit_on_selected(const viewer *self, shape_group group, sight_ray ray) {
    obstacle_hit hit = viewer_pick(self, group, ray);
    if (hit.number != self->doc.selected_obstacle) hit.number = NG_NO_OBSTACLE;
    return hit;
}

/* Ground and see-through shapes can cover much of the view, so one is dragged only after a click has selected it. */
static bool grip_obstacle(viewer *self, sight_ray ray) {
    obstacle_hit hit = viewer_pick(self, GROUP_SOLIDS, ray);
    if (hit.number == NG_NO_OBSTACLE) hit = hit_on_selected(self, GROUP_SEE_THROUGH, ray);
    if (hit.number == NG_NO_OBSTACLE) hit = hit_on_selected(self, GROUP_GROUND, ray);
    if (hit.number == NG_NO_OBSTACLE) return false;
    select_obstacle(&self->doc, hit.number);
    self->pointer.grip = GRIP_OBSTACLE;
    self->pointer.held = point_along(ray, hit.distance);
    take_obstacle_by_foot(self);
    return get_selected_obstacle(&self->doc, &self->pointer.original);
}

void pointer_press(viewer *self, pointer_button button, bool is_shifted) {
    pointer_state *pointer = &self->pointer;
    if (pointer->grip != GRIP_NONE) return;
    history_end_gesture(&self->doc.history);
    pointer->pressed_at = pointer->at;
    pointer->button = button;
    pointer->has_moved = false;
    pointer->is_shifted = is_shifted;
    pointer->foot.is_taken = false;
    if (button == BUTTON_LEFT && self->is_commanding) {
        pointer->grip = GRIP_BOX;
        return;
    }
    /* A key may have added an obstacle since the last frame. */
    viewer_build_solids(self);
    if (button == BUTTON_LEFT && grip_end(self, camera_ray(&self->camera, pointer->at))) return;
    if (button == BUTTON_LEFT && grip_obstacle(self, camera_sight(&self->camera, pointer->at))) return;
    pointer->grip = button == BUTTON_MIDDLE || is_shifted ? GRIP_PAN : GRIP_ORBIT;
}

void pointer_move(viewer *self, vec2s to) {
    pointer_state *pointer = &self->pointer;
    vec2s from = pointer->has_moved ? pointer->at : pointer->pressed_at;
    pointer->at = to;
    if (pointer->grip == GRIP_NONE || (!pointer->has_moved && glms_vec2_distance(from, to) < CLICK_SLACK)) return;
    pointer->has_moved = true;
    if (pointer->grip == GRIP_ORBIT)
        camera_orbit(&self->camera, glms_vec2_sub(to, from));
    else if (pointer->grip == GRIP_PAN)
        camera_pan(&self->camera, from, to);
    else if (pointer->grip == GRIP_OBSTACLE)
        drag_obstacle(self);
    else if (pointer->grip != GRIP_BOX)
        drag_end(self);
}

static void click_on_nothing_solid(viewer *self) {
    ng_vec3 point;
    ng_cell cell;
    uint32_t see_through = viewer_pick(self, GROUP_SEE_THROUGH, camera_sight(&self->camera, self->pointer.at)).number;
    bool has_selection = self->doc.selected_obstacle != NG_NO_OBSTACLE || self->doc.selected_link != NG_NO_LINK;
    if (!self->pointer.is_shifted && (see_through != NG_NO_OBSTACLE || has_selection))
        select_obstacle(&self->doc, see_through);
    else if (pointer_cell(&self->pointer, &self->camera, &self->doc, &cell) &&
             pointer_on_ground(&self->pointer, &self->camera, &self->doc, &point))
        edit_path_end(self, self->pointer.is_shifted ? END_START : END_GOAL, point);
}

static void select_under_pointer(viewer *self) {
    sight_ray ray = camera_sight(&self->camera, self->pointer.at);
    uint32_t solid = viewer_pick(self, GROUP_SOLIDS, ray).number;
    select_obstacle(&self->doc, solid != NG_NO_OBSTACLE ? solid : viewer_pick(self, GROUP_GROUND, ray).number);
}

static void click(viewer *self) {
    const pointer_state *pointer = &self->pointer;
    bool held_the_camera = pointer->grip == GRIP_ORBIT || pointer->grip == GRIP_PAN;
    /* Selected ground may fill the view, and leave nowhere else to click. */
    bool held_ground = pointer->grip == GRIP_OBSTACLE &&
                       obstacle_is_in_group(&self->obstacles, self->doc.selected_obstacle, GROUP_GROUND);
    if (pointer->button == BUTTON_LEFT && (held_the_camera || held_ground)) click_on_nothing_solid(self);
    if (pointer->grip == GRIP_BOX) command_click(self, pointer->is_shifted);
    if (pointer->button == BUTTON_RIGHT && is_on_ground(&self->doc)) select_under_pointer(self);
}

void pointer_release(viewer *self, pointer_button button) {
    pointer_state *pointer = &self->pointer;
    if (pointer->grip == GRIP_NONE || button != pointer->button) return;
    if (!pointer->has_moved) click(self);
    if (pointer->has_moved && pointer->grip == GRIP_BOX)
        command_select_box(self, pointer->pressed_at, pointer->at, pointer->is_shifted);
    pointer->grip = GRIP_NONE;
    history_end_gesture(&self->doc.history);
}

void pointer_zoom(viewer *self, float steps) {
    ng_vec3 point;
    if (is_on_ground(&self->doc) && pointer_on_ground(&self->pointer, &self->camera, &self->doc, &point))
        camera_zoom_towards(&self->camera, to_local(&self->doc, point), steps);
    else
        camera_zoom(&self->camera, self->pointer.at, steps);
}
