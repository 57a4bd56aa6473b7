/* What the mouse does in the 3D view. */
#include "model/viewer.h"

#include <cglm/struct.h>

/* A press that moves less than this is a click. */
#define CLICK_SLACK 4.0f
#define DEGREES_PER_PIXEL 0.5

double round_for_saving(const viewer *self, double length) {
    double parts = pow(10, ceil(log10(20 / self->world_info.cell_size)));
    return round(length * parts) / parts;
}

bool pointer_on_grid_plane(const viewer *self, ng_vec3 *point) {
    vec3s hit;
    float level = to_local(self, self->world_info.origin).y;
    if (!self->pointer.is_inside || !ray_meets_level(camera_ray(&self->camera, self->pointer.at), level, &hit))
        return false;
    *point = to_world(self, hit);
    return true;
}

bool pointer_cell(const viewer *self, ng_cell *cell) {
    ng_vec3 point;
    return pointer_on_grid_plane(self, &point) && ng_world_cell_at(ng_stage_world(self->stage), point, cell);
}

static bool grip_end_of(viewer *self, uint32_t number, sight_ray ray) {
    ng_scene_path path;
    if (ng_scene_get_path(scene_of(self), number, &path, sizeof path, NULL) != NG_OK) return false;
    for (grip_kind end = GRIP_GOAL; end >= GRIP_START; end--) {
        instance marker = end_marker(self, number, end);
        marker.half_size.x *= 1.3f;
        if (isinf(instance_hit(&marker, MESH_ROUND, ray))) continue;
        if (!ray_meets_level(ray, marker.position.y, &self->pointer.held)) continue;
        viewer_select_path(self, number);
        self->pointer.grip = end;
        self->pointer.original_end = end == GRIP_START ? path.start : path.goal;
        return true;
    }
    return false;
}

/* Ends show through obstacles, so they are gripped first. */
static bool grip_end(viewer *self, sight_ray ray) {
    bool is_gripped = grip_end_of(self, self->selected_path, ray);
    for (uint32_t n = 0; !is_gripped && n < self->scene_info.path_count; n++) is_gripped = grip_end_of(self, n, ray);
    return is_gripped;
}

/* See-through shapes can cover much of the view, so one is dragged only after a click has selected it. */
static bool grip_obstacle(viewer *self, sight_ray ray) {
    float distance;
    uint32_t number = obstacles_pick(self, GROUP_SOLIDS, ray, &distance);
    if (number == NG_NO_OBSTACLE) {
        number = obstacles_pick(self, GROUP_SEE_THROUGH, ray, &distance);
        if (number != self->selected_obstacle || number == NG_NO_OBSTACLE) return false;
    }
    self->selected_obstacle = number;
    self->pointer.grip = GRIP_OBSTACLE;
    self->pointer.held = glms_vec3_add(ray.origin, glms_vec3_scale(ray.direction, distance));
    return get_selected_obstacle(self, &self->pointer.original);
}

void pointer_press(viewer *self, pointer_button button, bool is_shifted) {
    pointer_state *pointer = &self->pointer;
    if (pointer->grip != GRIP_NONE) return;
    history_end_gesture(&self->history);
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
    vec3s now, held = self->pointer.held;
    if (!ray_meets_level(camera_ray(&self->camera, self->pointer.at), held.y, &now)) return false;
    point->x = round_for_saving(self, point->x + (now.x - held.x));
    point->z = round_for_saving(self, point->z + (now.z - held.z));
    return true;
}

static double scaled(const viewer *self, double length, double factor) {
    double tidy = round_for_saving(self, length * factor);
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
        shape.position.y = round_for_saving(self, shape.position.y - moved.y * camera_pixel_size(&self->camera));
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
        edit_path_end(self, pointer->grip, end);
}

static void click_on_nothing_solid(viewer *self) {
    float distance;
    ng_vec3 point;
    ng_cell cell;
    uint32_t see_through =
        obstacles_pick(self, GROUP_SEE_THROUGH, camera_ray(&self->camera, self->pointer.at), &distance);
    if (!self->pointer.is_shifted && (see_through != NG_NO_OBSTACLE || self->selected_obstacle != NG_NO_OBSTACLE))
        self->selected_obstacle = see_through;
    else if (pointer_cell(self, &cell) && pointer_on_grid_plane(self, &point))
        edit_path_end(self, self->pointer.is_shifted ? GRIP_START : GRIP_GOAL, point);
}

void pointer_release(viewer *self, pointer_button button) {
    pointer_state *pointer = &self->pointer;
    if (pointer->grip == GRIP_NONE || button != pointer->button) return;
    bool held_the_camera = pointer->grip == GRIP_ORBIT || pointer->grip == GRIP_PAN;
    if (button == BUTTON_LEFT && held_the_camera && !pointer->has_moved) click_on_nothing_solid(self);
    pointer->grip = GRIP_NONE;
    history_end_gesture(&self->history);
}
