/* An obstacle's true shape in 3D, in cells. */
#ifndef NG_GEOMETRY_SOLID_H
#define NG_GEOMETRY_SOLID_H

#include "core/geometry/lattice.h"
#include "core/geometry/mesh.h"

/* A box of `half` extents, padded by `radius`. A sphere's box is a point and a capsule's is a segment along y. A mesh's
 * is the box around it. */
typedef struct solid {
    uint32_t shape;
    ng_vec3 center;
    ng_vec3 axes[3];
    double half[3];
    double radius;
} solid;

void ng_quat_axes(ng_quat rotation, ng_vec3 *axes);

/* Reads and checks a caller's obstacle. */
ng_status ng_obstacle_import(ng_obstacle *ours, const ng_obstacle *theirs, ng_error *error);

/* Corner `n` of a box has bit a of n set when it lies on the positive side of axis a. */
ng_vec3 ng_solid_corner(const solid *self, int n);
/* The axis of a box that points straight up or down, or -1. */
int ng_solid_upright_axis(const solid *self);

static inline void solid_fit_to_mesh(solid *self, const ng_obstacle *obstacle, double scale) {
    bounding_box bounds = obstacle->mesh->bounds;
    const double lows[3] = {bounds.low.x * obstacle->size.x, bounds.low.y * obstacle->size.y,
                            bounds.low.z * obstacle->size.z};
    const double highs[3] = {bounds.high.x * obstacle->size.x, bounds.high.y * obstacle->size.y,
                             bounds.high.z * obstacle->size.z};
    for (int axis = 0; axis < 3; axis++) {
        self->center = vec3_along(self->center, self->axes[axis], (lows[axis] + highs[axis]) / 2 * scale);
        self->half[axis] = fabs(highs[axis] - lows[axis]) / 2 * scale;
    }
}

static inline void solid_init(solid *made, const ng_obstacle *obstacle, const lattice *on) {
    double scale = on->cells_per_unit;
    *made = (solid){obstacle->shape,
                    vec3_scale(vec3_along(obstacle->position, on->origin, -1), scale),
                    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                    {0, 0, 0},
                    0};
    if (obstacle->shape != NG_SHAPE_SPHERE) ng_quat_axes(obstacle->rotation, made->axes);
    if (obstacle->shape == NG_SHAPE_BOX) {
        made->half[0] = obstacle->size.x / 2 * scale;
        made->half[1] = obstacle->size.y / 2 * scale;
        made->half[2] = obstacle->size.z / 2 * scale;
        return;
    }
    if (NG_UNLIKELY(obstacle->mesh)) {
        solid_fit_to_mesh(made, obstacle, scale);
        return;
    }
    made->radius = obstacle->radius * scale;
    if (obstacle->shape == NG_SHAPE_CAPSULE) made->half[1] = NG_MAX(obstacle->height / 2 - obstacle->radius, 0) * scale;
}

/* Half the extents of the upright box around it. */
static inline ng_vec3 solid_reach(const solid *self) {
    ng_vec3 reach = {self->radius, self->radius, self->radius};
    for (int axis = 0; axis < 3; axis++) {
        ng_vec3 along = self->axes[axis];
        reach = vec3_along(reach, (ng_vec3){fabs(along.x), fabs(along.y), fabs(along.z)}, self->half[axis]);
    }
    return reach;
}

static inline bool solid_is_within(const solid *self, ng_vec3 point, double distance) {
    ng_vec3 offset = vec3_sub(point, self->center);
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double beyond = NG_MAX(fabs(vec3_dot(offset, self->axes[axis])) - self->half[axis], 0);
        squared += beyond * beyond;
    }
    return squared <= (self->radius + distance) * (self->radius + distance);
}

#endif
