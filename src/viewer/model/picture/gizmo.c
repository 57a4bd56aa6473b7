#include "viewer/model/picture/gizmo.h"

#include <cglm/struct.h>

/* In pixels. An arm starts a little way out, so that the middle of a small obstacle can still be gripped. */
#define ARM_PIXELS 84.0f
#define SHORTEST_ARM_PIXELS 20.0f
#define GRIP_PIXELS 8.0f
#define ARM_START 0.25f
/* The least cosine between the line of sight and the axis of a ring. */
#define LEAST_FACING 0.12f

bool selection_bounds(const document *doc, const obstacle_shapes *obstacles, local_box *box) {
    *box = (local_box){glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY)};
    for (uint32_t n = next_selected(doc, 0); n < obstacles->slot_count; n = next_selected(doc, n + 1)) {
        const shape_slot *slot = &obstacles->slots[n];
        if (slot->holder)
            *box = (local_box){glms_vec3_minv(box->least, slot->bounds.least),
                               glms_vec3_maxv(box->most, slot->bounds.most)};
    }
    return box->least.x <= box->most.x;
}

/* An obstacle is resized along its own axes. */
static vec3s axis_of(const document *doc, drag_tool tool, int number) {
    ng_vec3 axis = {number == 0, number == 1, number == 2};
    ng_obstacle shape;
    if (tool == TOOL_RESIZE && get_selected_obstacle(doc, &shape)) axis = ng_quat_rotate(shape.rotation, axis);
    return glms_vec3_normalize((vec3s){{(float)axis.x, (float)axis.y, (float)axis.z}});
}

static void lay_arm(const gizmo *self, gizmo_handle *arm, const orbit_camera *camera, float scale) {
    sight_ray along = {self->pivot, arm->axis};
    if (camera_project(camera, point_along(along, ARM_START * self->length), &arm->points[0]) &&
        camera_project(camera, point_along(along, self->length), &arm->points[1]) &&
        glms_vec2_distance(arm->points[0], arm->points[1]) > SHORTEST_ARM_PIXELS * scale)
        arm->count = 2;
}

static void lay_ring(const gizmo *self, gizmo_handle *ring, const orbit_camera *camera, vec2s middle) {
    if (fabsf(glms_vec3_dot(camera_ray(camera, middle).direction, ring->axis)) < LEAST_FACING) return;
    vec3s across = {{ring->axis.y, ring->axis.z, ring->axis.x}};
    for (size_t n = 0; n < MOST_HANDLE_POINTS; n++) {
        sight_ray spoke = {self->pivot,
                           glms_vec3_rotate(across, 2 * GLM_PIf * (float)n / (MOST_HANDLE_POINTS - 1), ring->axis)};
        if (!camera_project(camera, point_along(spoke, self->length), &ring->points[n])) return;
    }
    ring->count = MOST_HANDLE_POINTS;
}

gizmo gizmo_make(const document *doc, const obstacle_shapes *obstacles, const orbit_camera *camera, drag_tool tool,
                 float scale) {
    gizmo made = {.length = 0};
    local_box box;
    vec2s middle;
    if (!tool_has_gizmo(tool) || !selection_bounds(doc, obstacles, &box)) return made;
    made.pivot = glms_vec3_center(box.least, box.most);
    if (!camera_project(camera, made.pivot, &middle)) return made;
    float nearness = camera_view_of(camera, glms_vec3_sub(made.pivot, camera->target)).z / camera->distance;
    made.length = ARM_PIXELS * scale * camera_pixel_size(camera) * (camera->is_from_above ? 1 : 1 - nearness);
    for (int n = 0; n < 3; n++) {
        made.handles[n].axis = axis_of(doc, tool, n);
        if (tool == TOOL_TURN)
            lay_ring(&made, &made.handles[n], camera, middle);
        else
            lay_arm(&made, &made.handles[n], camera, scale);
    }
    return made;
}

static float distance_to_piece(vec2s point, const vec2s ends[2]) {
    vec2s along = glms_vec2_sub(ends[1], ends[0]);
    float share = glms_vec2_dot(glms_vec2_sub(point, ends[0]), along) / fmaxf(glms_vec2_norm2(along), 1e-6f);
    return glms_vec2_distance(point, glms_vec2_lerp(ends[0], ends[1], glm_clamp(share, 0, 1)));
}

int gizmo_pick(const gizmo *self, vec2s at, float scale) {
    int nearest = NO_AXIS;
    float least = GRIP_PIXELS * scale;
    for (int axis = 0; axis < 3; axis++) {
        const gizmo_handle *handle = &self->handles[axis];
        for (size_t n = 0; n + 1 < handle->count; n++) {
            float distance = distance_to_piece(at, handle->points + n);
            if (distance >= least) continue;
            least = distance;
            nearest = axis;
        }
    }
    return nearest;
}
