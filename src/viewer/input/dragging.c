#include "input/dragging.h"

#include "model/edits.h"
#include "model/scene/ground.h"

#include <cglm/struct.h>

#define DEGREES_PER_PIXEL 0.5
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

static double to_four_digits(double value) {
    double parts = pow(10, 3 - floor(log10(fabs(value))));
    return round(value * parts) / parts;
}

/* A mesh's scale is no length, so the cell size says nothing about how to round it. */
static void rescale(ng_obstacle *mesh, double factor) {
    mesh->size = (ng_vec3){to_four_digits(mesh->size.x * factor), to_four_digits(mesh->size.y * factor),
                           to_four_digits(mesh->size.z * factor)};
}

void drag_obstacle(viewer *self) {
    const pointer_state *pointer = &self->pointer;
    ng_obstacle shape = pointer->original;
    vec2s moved = glms_vec2_sub(pointer->at, pointer->pressed_at);
    drag_tool tool = pointer->is_shifted ? TOOL_LIFT : self->tool;
    if (tool == TOOL_MOVE && !carry(self, &shape.position)) return;
    if (tool == TOOL_LIFT)
        shape.position.y = round_for_saving(&self->doc, shape.position.y - moved.y * camera_pixel_size(&self->camera));
    if (tool == TOOL_TURN) {
        double degrees = round(moved.x * DEGREES_PER_PIXEL) * (self->camera.is_left_handed ? -1 : 1);
        shape.rotation = ng_quat_multiply(ng_quat_from_euler((ng_vec3){0, degrees, 0}), shape.rotation);
    }
    double factor = exp2f((moved.x - moved.y) / 150);
    if (tool == TOOL_RESIZE && shape.shape == NG_SHAPE_MESH) rescale(&shape, factor);
    if (tool == TOOL_RESIZE && shape.shape != NG_SHAPE_MESH) resize(self, &shape, factor);
    edit_obstacle(self, &shape);
}
