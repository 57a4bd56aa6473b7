#include "viewer/model/roaming.h"

#include "viewer/model/picture/gizmo.h"
#include "viewer/model/scene/ground.h"

#include <cglm/struct.h>

/* In body heights: the least that it flies in a second, and the least distance of its target. */
#define SLOWEST_FLIGHT 2.0f
#define NEAREST_TARGET 3.0f
#define HASTE 3.0f

void roam_hold_key(viewer *self, uint32_t way, bool is_held) {
    self->flying = is_held ? self->flying | way : self->flying & ~way;
    /* The right button is then held to look about, and letting it go is no click. */
    if (is_held && self->pointer.grip == GRIP_ORBIT) self->pointer.has_moved = true;
}

static float amount_of(const viewer *self, uint32_t forwards, uint32_t backwards) {
    return (float)(((self->flying & forwards) != 0) - ((self->flying & backwards) != 0));
}

static float height_over_floor(const viewer *self) {
    sight_ray down = {camera_eye(&self->camera), {{0, -1, 0}}};
    ng_vec3 floor;
    return down.origin.y -
           (sight_meets_ground(&self->doc, down, &floor) ? to_local(&self->doc, floor).y : grid_height(&self->doc));
}

/* Quickly from high up, and at a run just over a floor. */
void roam_advance(viewer *self, double seconds) {
    if (!self->flying) return;
    float body = (float)fmax(self->doc.body.height, self->doc.world_info.cell_size);
    float height = self->camera.is_from_above ? self->camera.distance / 2 : fabsf(height_over_floor(self));
    float length = fmaxf(SLOWEST_FLIGHT * body, height) * (float)seconds * (self->is_hasty ? HASTE : 1);
    vec3s way = {{amount_of(self, FLY_RIGHT, FLY_LEFT), amount_of(self, FLY_UP, FLY_DOWN),
                  amount_of(self, FLY_AHEAD, FLY_BACK)}};
    camera_fly(&self->camera, glms_vec3_scale_as(way, length), fmaxf(NEAREST_TARGET * body, 1.3f * height),
               (float)seconds);
}

static bool find_selected_bounds(const viewer *self, local_box *box) {
    ng_link link;
    if (!get_link(&self->doc, self->doc.selected_link, &link))
        return selection_bounds(&self->doc, &self->obstacles, box);
    vec3s from = underfoot(&self->doc, link.from);
    vec3s to = underfoot(&self->doc, link.to);
    *box = (local_box){glms_vec3_minv(from, to), glms_vec3_maxv(from, to)};
    return true;
}

void roam_focus(viewer *self) {
    local_box box;
    viewer_build_solids(self);
    if (!find_selected_bounds(self, &box)) {
        viewer_frame_scene(self);
        return;
    }
    vec3s middle = glms_vec3_center(box.least, box.most);
    float room = fmaxf(glms_vec3_distance(box.least, box.most) / 4, 2 * (float)self->doc.world_info.cell_size);
    vec3s points[9] = {middle};
    for (int corner = 0; corner < 8; corner++)
        points[corner + 1] =
            corner_of_box((local_box){glms_vec3_subs(box.least, room), glms_vec3_adds(box.most, room)}, corner);
    float scene_radius = self->camera.scene_radius;
    camera_frame(&self->camera, points, sizeof points / sizeof *points);
    self->camera.scene_radius = fmaxf(scene_radius, self->camera.scene_radius);
    self->camera.is_framed = false;
}
