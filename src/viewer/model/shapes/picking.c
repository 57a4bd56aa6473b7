#include "viewer/model/shapes/picking.h"

#include <cglm/struct.h>

vec3s instance_extent(const instance *self, mesh_kind mesh) {
    mat3s turn = glms_quat_mat3(instance_rotation(self));
    vec3s core = mesh == MESH_BOX ? self->half_size : (vec3s){{0, self->stretch, 0}};
    vec3s extent = mesh == MESH_BOX ? glms_vec3_zero() : self->half_size;
    for (int axis = 0; axis < 3; axis++)
        extent = glms_vec3_add(extent, glms_vec3_scale(glms_vec3_abs(turn.col[axis]), core.raw[axis]));
    return extent;
}

static float hit_box(vec3s half_size, sight_ray ray) {
    float enters = -INFINITY;
    float leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float at = ray.origin.raw[axis];
        float speed = ray.direction.raw[axis];
        float half = half_size.raw[axis];
        if (speed == 0 && fabsf(at) > half) return INFINITY;
        if (speed == 0) continue;
        enters = fmaxf(enters, (-copysignf(half, speed) - at) / speed);
        leaves = fminf(leaves, (copysignf(half, speed) - at) / speed);
    }
    return enters <= leaves && enters >= 0 ? enters : INFINITY;
}

/* Goes by the ray's nearest point to the centre, which keeps a small far ball within a float's precision. */
static float hit_ball(vec3s origin, vec3s direction, float radius) {
    float speed_squared = glms_vec3_norm2(direction);
    if (speed_squared == 0) return INFINITY;
    float nearest = -glms_vec3_dot(origin, direction) / speed_squared;
    float room = radius * radius - glms_vec3_norm2(glms_vec3_add(origin, glms_vec3_scale(direction, nearest)));
    if (room < 0) return INFINITY;
    float enters = nearest - sqrtf(room / speed_squared);
    return enters >= 0 ? enters : INFINITY;
}

static float hit_capsule(float radius, float stretch, sight_ray ray) {
    vec3s level = {{1, 0, 1}};
    vec3s end = {{0, stretch, 0}};
    float side = hit_ball(glms_vec3_mul(ray.origin, level), glms_vec3_mul(ray.direction, level), radius);
    if (isfinite(side) && fabsf(ray.origin.y + side * ray.direction.y) <= stretch) return side;
    return fminf(hit_ball(glms_vec3_sub(ray.origin, end), ray.direction, radius),
                 hit_ball(glms_vec3_add(ray.origin, end), ray.direction, radius));
}

float instance_hit(const instance *self, mesh_kind mesh, sight_ray ray) {
    versors undo = glms_quat_conjugate(instance_rotation(self));
    sight_ray local = {glms_quat_rotatev(undo, glms_vec3_sub(ray.origin, self->position)),
                       glms_quat_rotatev(undo, ray.direction)};
    return mesh == MESH_BOX ? hit_box(self->half_size, local) : hit_capsule(self->half_size.x, self->stretch, local);
}
