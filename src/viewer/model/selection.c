#include "viewer/model/selection.h"

#include "viewer/model/editing.h"
#include "viewer/model/edits.h"
#include "viewer/model/scene/ground.h"

#include <cglm/struct.h>

#include <stdlib.h>

static bool is_seen_in_box(const viewer *self, vec3s point, vec2s least, vec2s most) {
    vec2s at;
    return camera_project(&self->camera, point, &at) && at.x >= least.x && at.x <= most.x && at.y >= least.y &&
           at.y <= most.y;
}

void selection_add_box(viewer *self, vec2s corner, vec2s opposite) {
    vec2s least = glms_vec2_minv(corner, opposite);
    vec2s most = glms_vec2_maxv(corner, opposite);
    viewer_build_solids(self);
    for (uint32_t n = 0; n < self->obstacles.slot_count; n++) {
        const shape_slot *slot = &self->obstacles.slots[n];
        bool is_in = slot->holder && slot->bounds.least.y <= self->camera.cut &&
                     is_seen_in_box(self, glms_vec3_center(slot->bounds.least, slot->bounds.most), least, most);
        for (int each = 0; each < 8 && slot->group <= GROUP_GROUND; each++)
            is_in = is_in && is_seen_in_box(self, corner_of_box(slot->bounds, each), least, most);
        if (is_in) select_also(&self->doc, n);
    }
}

void selection_add_all(viewer *self) {
    for (uint32_t n = 0; n < obstacle_total(&self->doc); n++) select_also(&self->doc, n);
}

static ng_vec3 plus(ng_vec3 point, ng_vec3 way, double times) {
    return (ng_vec3){point.x + times * way.x, point.y + times * way.y, point.z + times * way.z};
}

static double dot(ng_vec3 a, ng_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* NaN if there is none. It looks from a little above the point, which for a cost area lies in the ground. */
static double ground_under(const document *doc, ng_vec3 point) {
    if (!is_on_ground(doc)) return doc->world_info.origin.y;
    sight_ray down = {to_local(doc, point), {{0, -1, 0}}};
    down.origin.y += (float)doc->body.height / 2;
    return sight_meets_ground(doc, down, &point) ? point.y : NAN;
}

static bool is_ground(const document *doc, const ng_obstacle *shape) {
    return (doc->world_info.ground >> shape->layer & 1) && !(shape->flags & NG_OBSTACLE_COST_AREA);
}

static held_obstacle hold_one(const document *doc, uint32_t number) {
    held_obstacle made = {.number = number};
    ng_scene_get_obstacle(scene_of(doc), number, &made.shape, sizeof made.shape, NULL);
    ng_obstacle_bounds(&made.shape, &made.low, &made.high, NULL);
    made.middle = plus(made.low, plus(made.high, made.low, -1), 0.5);
    made.ground = is_ground(doc, &made.shape) ? made.low.y : ground_under(doc, made.middle);
    return made;
}

void selection_hold(viewer *self) {
    const document *doc = &self->doc;
    held_selection *held = &self->held;
    free(held->items);
    *held = (held_selection){.items = calloc((size_t)selected_count(doc) + 1, sizeof *held->items)};
    ng_vec3 low = {INFINITY, INFINITY, INFINITY};
    ng_vec3 high = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t n = next_selected(doc, 0); held->items && n != NG_NO_OBSTACLE; n = next_selected(doc, n + 1)) {
        held_obstacle own = hold_one(doc, n);
        held->items[held->count++] = own;
        low = (ng_vec3){fmin(low.x, own.low.x), fmin(low.y, own.low.y), fmin(low.z, own.low.z)};
        high = (ng_vec3){fmax(high.x, own.high.x), fmax(high.y, own.high.y), fmax(high.z, own.high.z)};
    }
    held->pivot = plus(low, plus(high, low, -1), 0.5);
}

/* A coordinate that has not changed keeps all its digits. */
static ng_vec3 tidied(const document *doc, ng_vec3 point, ng_vec3 before) {
    const double hair = 1e-9;
    return (ng_vec3){fabs(point.x - before.x) < hair ? before.x : round_for_saving(doc, point.x),
                     fabs(point.y - before.y) < hair ? before.y : round_for_saving(doc, point.y),
                     fabs(point.z - before.z) < hair ? before.z : round_for_saving(doc, point.z)};
}

static ng_obstacle moved_by(const document *doc, const held_obstacle *own, ng_vec3 by) {
    ng_obstacle shape = own->shape;
    double rise = by.y == 0 && !is_ground(doc, &shape) ? ground_under(doc, plus(own->middle, by, 1)) - own->ground : 0;
    if (!isnan(rise)) by.y += rise;
    shape.position = tidied(doc, plus(shape.position, by, 1), shape.position);
    return shape;
}

static bool holds_ground(const viewer *self) {
    for (uint32_t n = 0; n < self->held.count; n++) {
        if (is_ground(&self->doc, &self->held.items[n].shape)) return true;
    }
    return false;
}

void selection_move(viewer *self, ng_vec3 by) {
    /* Things that go along with their floor must not step off it. */
    bool is_rigid = holds_ground(self);
    for (uint32_t n = 0; n < self->held.count; n++) {
        held_obstacle own = self->held.items[n];
        if (is_rigid) own.ground = NAN;
        ng_obstacle shape = moved_by(&self->doc, &own, by);
        edit_obstacle_at(self, own.number, &shape);
    }
}

static void put_down(viewer *self, const held_obstacle *own, ng_obstacle shape, bool stays_upright) {
    const document *doc = &self->doc;
    bool was_resting = fabs(own->low.y - own->ground) < doc->world_info.cell_size / 10;
    ng_vec3 low;
    ng_vec3 high;
    if (was_resting && (self->held.count == 1 || stays_upright) &&
        ng_obstacle_bounds(&shape, &low, &high, NULL) == NG_OK)
        shape.position.y += own->low.y - low.y;
    shape.position = tidied(doc, shape.position, own->shape.position);
    edit_obstacle_at(self, own->number, &shape);
}

void selection_turn(viewer *self, ng_vec3 axis, double degrees) {
    ng_quat turn = ng_quat_from_euler((ng_vec3){axis.x * degrees, axis.y * degrees, axis.z * degrees});
    ng_vec3 pivot = self->held.pivot;
    for (uint32_t n = 0; n < self->held.count; n++) {
        const held_obstacle *own = &self->held.items[n];
        ng_obstacle shape = own->shape;
        shape.rotation = ng_quat_multiply(turn, shape.rotation);
        shape.position = plus(pivot, ng_quat_rotate(turn, plus(shape.position, pivot, -1)), 1);
        put_down(self, own, shape, axis.y != 0);
    }
}

static double to_four_digits(double value) {
    double parts = pow(10, 3 - floor(log10(fabs(value))));
    return round(value * parts) / parts;
}

/* A mesh's scale is no length, so the cell size says nothing about how to round it. */
static void scale_length(const document *doc, const ng_obstacle *shape, double *length, double factor) {
    double tidy =
        shape->shape == NG_SHAPE_MESH ? to_four_digits(*length * factor) : round_for_saving(doc, *length * factor);
    *length = tidy != 0 ? tidy : *length * factor;
}

/* Along whichever of its own axes is nearest to `axis`. */
static void stretch(const document *doc, ng_obstacle *shape, ng_vec3 axis, double factor) {
    ng_quat back = {-shape->rotation.x, -shape->rotation.y, -shape->rotation.z, shape->rotation.w};
    ng_vec3 own = ng_quat_rotate(back, axis);
    bool is_whole = dot(axis, axis) == 0;
    bool is_along_y = fabs(own.y) > fmax(fabs(own.x), fabs(own.z));
    bool is_along_x = !is_along_y && fabs(own.x) > fabs(own.z);
    if (shape->shape == NG_SHAPE_BOX || shape->shape == NG_SHAPE_MESH) {
        if (is_whole || is_along_x) scale_length(doc, shape, &shape->size.x, factor);
        if (is_whole || is_along_y) scale_length(doc, shape, &shape->size.y, factor);
        if (is_whole || !(is_along_x || is_along_y)) scale_length(doc, shape, &shape->size.z, factor);
        return;
    }
    if (!is_along_y || shape->shape == NG_SHAPE_SPHERE) scale_length(doc, shape, &shape->radius, factor);
    if (shape->shape == NG_SHAPE_SPHERE) return;
    if (is_whole || is_along_y) scale_length(doc, shape, &shape->height, factor);
    shape->height = fmax(shape->height, 2 * shape->radius);
}

void selection_resize(viewer *self, ng_vec3 axis, double factor) {
    for (uint32_t n = 0; n < self->held.count; n++) {
        const held_obstacle *own = &self->held.items[n];
        ng_obstacle shape = own->shape;
        ng_vec3 offset = plus(shape.position, self->held.pivot, -1);
        stretch(&self->doc, &shape, axis, factor);
        shape.position = dot(axis, axis) == 0 ? plus(shape.position, offset, factor - 1)
                                              : plus(shape.position, axis, (factor - 1) * dot(offset, axis));
        put_down(self, own, shape, true);
    }
}

void selection_duplicate(viewer *self) {
    document *doc = &self->doc;
    double aside =
        fmax(snapped_length(&self->tools, size_for_new_things(self)), self->tools.snaps ? self->tools.snap_step : 0);
    selection_hold(self);
    if (self->held.count == 0 || !begin_edit(self)) return;
    bool is_rigid = holds_ground(self);
    select_obstacle(doc, NG_NO_OBSTACLE);
    for (uint32_t n = 0; n < self->held.count; n++) {
        ng_error error;
        if (is_rigid) self->held.items[n].ground = NAN;
        ng_obstacle copy = moved_by(doc, &self->held.items[n], (ng_vec3){aside, 0, aside});
        if (!commit_edit(self, ng_scene_add_obstacle(scene_of(doc), NULL, &copy, &error), &error)) break;
        select_also(doc, doc->scene_info.obstacle_count + n);
    }
    restage_after_edit(self);
}

void selection_delete(viewer *self) {
    document *doc = &self->doc;
    ng_error error;
    if (selected_count(doc) == 0 || !begin_edit(self)) return;
    /* From the last, as later ones move up a number. */
    for (uint32_t n = obstacle_total(doc); n-- > 0;) {
        if (is_selected(doc, n)) commit_edit(self, ng_scene_remove_obstacle(scene_of(doc), n, &error), &error);
    }
    select_obstacle(doc, NG_NO_OBSTACLE);
    restage_after_edit(self);
}
