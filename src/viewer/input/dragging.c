#include "viewer/input/dragging.h"

#include "viewer/model/edits.h"
#include "viewer/model/scene/ground.h"
#include "viewer/model/selection.h"

#include <cglm/struct.h>

#include <stdio.h>

#define DEGREES_PER_PIXEL 0.5
#define LEAST_FACTOR 0.02
/* The share of a body's height from which a hidden foot looks for its floor: above any stair, under any ceiling. */
#define HIDDEN_FOOT_HEADROOM 0.9f

static void take_by_foot(viewer *self, vec3s foot) {
    gripped_foot *taken = &self->pointer.foot;
    vec2s on_screen;
    if (!camera_project(&self->camera, foot, &on_screen)) return;
    sight_ray ray = camera_sight(&self->camera, on_screen);
    *taken = (gripped_foot){.is_taken = true,
                            .is_hidden = is_out_of_sight(&self->doc, ray, self->doc.world_info.ground, foot),
                            .is_above_cut = foot.y > self->camera.cut,
                            .from_pointer = glms_vec2_sub(on_screen, self->pointer.at),
                            .first = foot,
                            .last = foot};
}

void take_end_by_foot(viewer *self) {
    const document *doc = &self->doc;
    if (is_on_ground(doc)) take_by_foot(self, to_local(doc, place_at(doc, self->pointer.original_end).point));
}

void take_obstacle_by_foot(viewer *self) {
    const document *doc = &self->doc;
    uint32_t number = doc->selected_obstacle;
    ng_vec3 foot;
    if (!is_on_ground(doc) || obstacle_is_in_group(&self->obstacles, number, GROUP_GROUND)) return;
    /* From a little above its middle, which for a cost area lies in the ground. */
    local_box bounds = self->obstacles.slots[number].bounds;
    sight_ray down = {glms_vec3_center(bounds.least, bounds.most), {{0, -1, 0}}};
    down.origin.y += (float)doc->body.height / 2;
    if (sight_meets_ground(doc, down, &foot)) take_by_foot(self, to_local(doc, foot));
}

/* A foot in plain sight goes to the ground under the pointer. Any other keeps to its storey. */
static bool move_foot(viewer *self) {
    const document *doc = &self->doc;
    gripped_foot *foot = &self->pointer.foot;
    bool keeps_storey = foot->is_hidden || foot->is_above_cut;
    float ceiling = keeps_storey ? foot->last.y + HIDDEN_FOOT_HEADROOM * (float)doc->body.height : self->camera.cut;
    sight_ray ray = camera_ray(&self->camera, glms_vec2_add(self->pointer.at, foot->from_pointer));
    ng_vec3 point;
    if (!sight_meets_ground(doc, ray_below(ray, ceiling), &point)) return false;
    foot->last = to_local(doc, place_at(doc, point).point);
    return true;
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

/* Takes `point` as far as the foot has gone, or slides it if there is none. */
static bool carry(viewer *self, ng_vec3 *point) {
    if (!self->pointer.foot.is_taken) return slide(self, point);
    if (!move_foot(self)) return false;
    vec3s moved = glms_vec3_sub(self->pointer.foot.last, self->pointer.foot.first);
    point->x = round_for_saving(&self->doc, point->x + moved.x);
    point->y = round_for_saving(&self->doc, point->y + moved.y);
    point->z = round_for_saving(&self->doc, point->z + moved.z);
    return true;
}

void drag_end(viewer *self) {
    ng_vec3 end = self->pointer.original_end;
    if (!carry(self, &end)) return;
    if (self->pointer.foot.is_taken) end.y = to_world(&self->doc, self->pointer.foot.last).y;
    if (self->pointer.grip == GRIP_LINK_END)
        edit_link_end(self, self->pointer.end, end);
    else
        edit_path_end(self, self->pointer.end, end);
}

/* A middle that is half a step off the grid has its sides on it, and stays so. */
static double snapped_shift(const viewer *self, double from_origin, double shift) {
    if (!self->tools.snaps) return shift;
    double half_step = self->tools.snap_step / 2;
    double onto_grid = half_step * round(from_origin / half_step) - from_origin;
    return onto_grid + snapped_length(&self->tools, shift - onto_grid);
}

static void move_held(viewer *self, ng_vec3 by) {
    ng_vec3 pivot = self->held.pivot;
    ng_vec3 origin = self->doc.world_info.origin;
    if (by.x != 0) by.x = snapped_shift(self, pivot.x - origin.x, by.x);
    if (by.z != 0) by.z = snapped_shift(self, pivot.z - origin.z, by.z);
    selection_move(self, by);
    ng_obstacle now;
    if (!get_selected_obstacle(&self->doc, &now)) return;
    snprintf(self->pointer.readout, sizeof self->pointer.readout, "x %.5g  y %.5g  z %.5g", now.position.x,
             now.position.y, now.position.z);
}

static void lift_held(viewer *self, double by) {
    move_held(self, (ng_vec3){0, snapped_length(&self->tools, by), 0});
}

static void turn_held(viewer *self, int axis, double degrees) {
    double step = self->tools.snaps ? SNAP_DEGREES : 1;
    degrees = step * round(degrees / step) + 0.0;
    selection_turn(self, (ng_vec3){axis == 0, axis == 1, axis == 2}, degrees);
    snprintf(self->pointer.readout, sizeof self->pointer.readout, "%g degrees about %c", degrees, "xyz"[axis]);
}

/* Of the obstacle that the panel shows, along one of its own axes. For a mesh it is its scale. */
static double extent_of(const ng_obstacle *shape, int axis) {
    if (shape->shape == NG_SHAPE_CAPSULE && axis == 1) return shape->height;
    if (shape->shape == NG_SHAPE_SPHERE || shape->shape == NG_SHAPE_CAPSULE) return 2 * shape->radius;
    return fabs((double[]){shape->size.x, shape->size.y, shape->size.z}[axis]);
}

static void resize_held(viewer *self, int axis, double factor) {
    const ng_obstacle *before = &self->pointer.original;
    vec3s along = axis == NO_AXIS ? glms_vec3_zero() : self->held.handles.handles[axis].axis;
    bool has_lengths = axis != NO_AXIS && before->shape != NG_SHAPE_MESH;
    factor = fmax(factor, LEAST_FACTOR);
    if (self->tools.snaps && has_lengths)
        factor = fmax(snapped_length(&self->tools, factor * extent_of(before, axis)), self->tools.snap_step / 2) /
                 extent_of(before, axis);
    else if (self->tools.snaps)
        factor = fmax(round(10 * factor), 1) / 10;
    selection_resize(self, (ng_vec3){along.x, along.y, along.z}, factor);
    ng_obstacle now;
    if (has_lengths && get_selected_obstacle(&self->doc, &now))
        snprintf(self->pointer.readout, sizeof self->pointer.readout, "size %c %.5g", "xyz"[axis],
                 extent_of(&now, axis));
    else
        snprintf(self->pointer.readout, sizeof self->pointer.readout, "%.3g times the size", factor);
}

void drag_obstacle(viewer *self) {
    const pointer_state *pointer = &self->pointer;
    vec2s moved = glms_vec2_sub(pointer->at, pointer->pressed_at);
    ng_vec3 from = pointer->original.position;
    ng_vec3 to = from;
    if (pointer->is_shifted)
        lift_held(self, -moved.y * camera_pixel_size(&self->camera));
    else if (self->tools.chosen == TOOL_TURN)
        turn_held(self, 1, moved.x * DEGREES_PER_PIXEL * (self->camera.is_left_handed ? -1 : 1));
    else if (self->tools.chosen == TOOL_RESIZE)
        resize_held(self, NO_AXIS, exp2f((moved.x - moved.y) / 150));
    else if (carry(self, &to))
        move_held(self, (ng_vec3){to.x - from.x, fabs(to.y - from.y) > self->doc.body.step ? to.y - from.y : 0,
                                  to.z - from.z});
}

/* How far from the pivot an axis comes nearest to the line of sight through a point of the screen. */
static float place_on_axis(const viewer *self, vec3s axis, vec2s at) {
    sight_ray ray = camera_ray(&self->camera, at);
    vec3s offset = glms_vec3_sub(ray.origin, self->held.handles.pivot);
    float cosine = glms_vec3_dot(axis, ray.direction);
    return (glms_vec3_dot(offset, axis) - cosine * glms_vec3_dot(offset, ray.direction)) /
           fmaxf(1 - cosine * cosine, 1e-3f);
}

/* From the pivot to where that line meets the plane of a ring. */
static vec3s spoke_to(const viewer *self, vec3s axis, vec2s at) {
    sight_ray ray = camera_ray(&self->camera, at);
    vec3s offset = glms_vec3_sub(ray.origin, self->held.handles.pivot);
    float facing = glms_vec3_dot(axis, ray.direction);
    float distance = fabsf(glms_vec3_dot(offset, axis)) / fmaxf(fabsf(facing), 1e-3f);
    return glms_vec3_add(offset, glms_vec3_scale(ray.direction, distance));
}

void drag_handle(viewer *self) {
    const pointer_state *pointer = &self->pointer;
    vec3s axis = self->held.handles.handles[pointer->axis].axis;
    if (self->tools.chosen == TOOL_TURN) {
        vec3s from = spoke_to(self, axis, pointer->pressed_at);
        vec3s to = spoke_to(self, axis, pointer->at);
        float sine = glms_vec3_dot(glms_vec3_cross(from, to), axis);
        turn_held(self, pointer->axis, glm_deg(atan2f(sine, glms_vec3_dot(from, to))));
        return;
    }
    double shift = place_on_axis(self, axis, pointer->at) - place_on_axis(self, axis, pointer->pressed_at);
    if (self->tools.chosen == TOOL_RESIZE)
        resize_held(self, pointer->axis, 1 + shift / self->held.handles.length);
    else if (pointer->axis == 1)
        lift_held(self, shift);
    else
        move_held(self, (ng_vec3){shift * axis.x, 0, shift * axis.z});
}
