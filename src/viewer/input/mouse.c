#include "input/mouse.h"

#include "model/edits.h"
#include "model/picture/markers.h"
#include "model/shapes/picking.h"

#include <cglm/struct.h>

/* A press that moves less than this is a click. */
#define CLICK_SLACK 4.0f
/* The end of a path can be gripped a little outside its ball. */
#define GRIP_RADIUS_FACTOR 1.3f
#define DEGREES_PER_PIXEL 0.5

static bool grip_marker(viewer *self, uint32_t number, path_end end, sight_ray ray) {
    picture_sources from = viewer_sources(self);
    ng_scene_path path;
    if (!get_path(&self->doc, number, &path)) return false;
    instance marker = end_marker(&from, number, end);
    marker.half_size.x *= GRIP_RADIUS_FACTOR;
    if (isinf(instance_hit(&marker, MESH_ROUND, ray))) return false;
    if (!ray_meets_level(ray, marker.position.y, &self->pointer.held)) return false;
    viewer_select_path(self, number);
    self->pointer.grip = GRIP_PATH_END;
    self->pointer.end = end;
    self->pointer.original_end = end == END_START ? path.start : path.goal;
    return true;
}

static bool grip_end_of(viewer *self, uint32_t number, sight_ray ray) {
    return grip_marker(self, number, END_GOAL, ray) || grip_marker(self, number, END_START, ray);
}

/* Ends show through obstacles, so they are gripped first. */
static bool grip_end(viewer *self, sight_ray ray) {
    bool is_gripped = grip_end_of(self, self->doc.selected_path, ray);
    for (uint32_t n = 0; !is_gripped && n < self->doc.scene_info.path_count; n++)
        is_gripped = grip_end_of(self, n, ray);
    return is_gripped;
}

/* See-through shapes can cover much of the view, so one is dragged only after a click has selected it. */
static bool grip_obstacle(viewer *self, sight_ray ray) {
    obstacle_hit hit = viewer_pick(self, GROUP_SOLIDS, ray);
    if (hit.number == NG_NO_OBSTACLE) {
        hit = viewer_pick(self, GROUP_SEE_THROUGH, ray);
        if (hit.number != self->doc.selected_obstacle || hit.number == NG_NO_OBSTACLE) return false;
    }
    self->doc.selected_obstacle = hit.number;
    self->pointer.grip = GRIP_OBSTACLE;
    self->pointer.held = glms_vec3_add(ray.origin, glms_vec3_scale(ray.direction, hit.distance));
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
    sight_ray ray = camera_ray(&self->camera, pointer->at);
    if (button == BUTTON_LEFT && (grip_end(self, ray) || grip_obstacle(self, ray))) return;
    pointer->grip = button == BUTTON_MIDDLE || is_shifted ? GRIP_PAN : GRIP_ORBIT;
}

/* Slides `point` as far as the held spot has gone at its own height. */
static bool slide(const viewer *self, ng_vec3 *point) {
    vec3s now;
    vec3s held = self->pointer.held;
    if (!ray_meets_level(camera_ray(&self->camera, self->pointer.at), held.y, &now)) return false;
    point->x = round_for_saving(&self->doc, point->x + (now.x - held.x));
    point->z = round_for_saving(&self->doc, point->z + (now.z - held.z));
    return true;
}

static double scaled(const viewer *self, double length, double factor) {
    double tidy = round_for_saving(&self->doc, length * factor);
    return tidy > 0 ? tidy : length * factor;
}

static void resize(const viewer *self, ng_obstacle *shape, double factor) {
    shape->size = (ng_vec3){scaled(self, shape->size.x, factor), scaled(self, shape->size.y, factor),
                            scaled(self, shape->size.z, factor)};
    shape->radius = scaled(self, shape->radius, factor);
    shape->height = fmax(scaled(self, shape->height, factor), 2 * shape->radius);
}

static void drag_obstacle(viewer *self) {
    const pointer_state *pointer = &self->pointer;
    ng_obstacle shape = pointer->original;
    vec2s moved = glms_vec2_sub(pointer->at, pointer->pressed_at);
    drag_tool tool = pointer->is_shifted ? TOOL_LIFT : self->tool;
    if (tool == TOOL_MOVE && !slide(self, &shape.position)) return;
    if (tool == TOOL_LIFT)
        shape.position.y = round_for_saving(&self->doc, shape.position.y - moved.y * camera_pixel_size(&self->camera));
    if (tool == TOOL_TURN) {
        double degrees = round(moved.x * DEGREES_PER_PIXEL) * (self->camera.is_left_handed ? -1 : 1);
        shape.rotation = ng_quat_multiply(ng_quat_from_euler((ng_vec3){0, degrees, 0}), shape.rotation);
    }
    if (tool == TOOL_RESIZE) resize(self, &shape, exp2f((moved.x - moved.y) / 150));
    edit_obstacle(self, &shape);
}

void pointer_move(viewer *self, vec2s to) {
    pointer_state *pointer = &self->pointer;
    vec2s from = pointer->has_moved ? pointer->at : pointer->pressed_at;
    pointer->at = to;
    if (pointer->grip == GRIP_NONE || (!pointer->has_moved && glms_vec2_distance(from, to) < CLICK_SLACK)) return;
    pointer->has_moved = true;
    ng_vec3 end = pointer->original_end;
    if (pointer->grip == GRIP_ORBIT)
        camera_orbit(&self->camera, glms_vec2_sub(to, from));
    else if (pointer->grip == GRIP_PAN)
        camera_pan(&self->camera, from, to);
    else if (pointer->grip == GRIP_OBSTACLE)
        drag_obstacle(self);
    else if (slide(self, &end))
        edit_path_end(self, pointer->end, end);
}

static void click_on_nothing_solid(viewer *self) {
    ng_vec3 point;
    ng_cell cell;
    uint32_t see_through = viewer_pick(self, GROUP_SEE_THROUGH, camera_ray(&self->camera, self->pointer.at)).number;
    if (!self->pointer.is_shifted && (see_through != NG_NO_OBSTACLE || self->doc.selected_obstacle != NG_NO_OBSTACLE))
        self->doc.selected_obstacle = see_through;
    else if (pointer_cell(&self->pointer, &self->camera, &self->doc, &cell) &&
             pointer_on_grid_plane(&self->pointer, &self->camera, &self->doc, &point))
        edit_path_end(self, self->pointer.is_shifted ? END_START : END_GOAL, point);
}

void pointer_release(viewer *self, pointer_button button) {
    pointer_state *pointer = &self->pointer;
    if (pointer->grip == GRIP_NONE || button != pointer->button) return;
    bool held_the_camera = pointer->grip == GRIP_ORBIT || pointer->grip == GRIP_PAN;
    if (button == BUTTON_LEFT && held_the_camera && !pointer->has_moved) click_on_nothing_solid(self);
    pointer->grip = GRIP_NONE;
    history_end_gesture(&self->doc.history);
}
