#include "world/solid.h"

static const ng_obstacle default_obstacle = {.struct_size = sizeof(ng_obstacle),
                                             .rotation = {0, 0, 0, 1},
                                             .size = {1, 1, 1},
                                             .radius = 0.5,
                                             .height = 2,
                                             .cost = 1};

void ng_obstacle_init(ng_obstacle *obstacle, size_t size) {
    ng_struct_export(obstacle, size, &default_obstacle, sizeof default_obstacle);
}

static ng_status check_dimensions(const ng_obstacle *obstacle, ng_error *error) {
    if (obstacle->shape == NG_SHAPE_BOX) {
        NG_TRY(ng_check_positive(obstacle->size.x, NG_MAX_LENGTH, "size.x", error));
        NG_TRY(ng_check_positive(obstacle->size.y, NG_MAX_LENGTH, "size.y", error));
        return ng_check_positive(obstacle->size.z, NG_MAX_LENGTH, "size.z", error);
    }
    if (obstacle->shape == NG_SHAPE_CAPSULE)
        NG_TRY(ng_check_positive(obstacle->height, NG_MAX_LENGTH, "height", error));
    return ng_check_positive(obstacle->radius, NG_MAX_LENGTH, "radius", error);
}

ng_status ng_obstacle_import(ng_obstacle *ours, const ng_obstacle *theirs, ng_error *error) {
    *ours = default_obstacle;
    NG_TRY(ng_struct_import(ours, sizeof *ours, theirs, "obstacle", error));
    NG_TRY(ng_check_choice(ours->shape, NG_SHAPE_CAPSULE, "shape", error));
    NG_TRY(ng_check_flags(ours->flags, NG_OBSTACLE_DYNAMIC | NG_OBSTACLE_COST_AREA, "flags", error));
    NG_TRY(ng_check_choice(ours->layer, NG_MAX_LAYERS - 1, "layer", error));
    NG_TRY(ng_check_point(ours->position, NG_MAX_LENGTH, "position", error));
    double turn = fabs(ours->rotation.x) + fabs(ours->rotation.y) + fabs(ours->rotation.z) + fabs(ours->rotation.w);
    if (!isfinite(turn) || turn == 0)
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "rotation must be a finite quaternion that is not all zero");
    NG_TRY(ng_check_range(ours->cost, NG_MIN_COST, NG_MAX_COST, "cost", error));
    if (ours->cost != 1 && !(ours->flags & NG_OBSTACLE_COST_AREA))
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "cost is %g, but flags lacks NG_OBSTACLE_COST_AREA", ours->cost);
    return check_dimensions(ours, error);
}

ng_status ng_obstacle_check(const ng_obstacle *obstacle, ng_error *error) {
    ng_obstacle ours;
    return ng_obstacle_import(&ours, obstacle, error);
}

void ng_solid_init(solid *made, const ng_obstacle *obstacle, const lattice *on) {
    double scale = 1 / on->cell_size;
    *made = (solid){.shape = obstacle->shape,
                    .center = vec3_scale(vec3_along(obstacle->position, on->origin, -1), scale),
                    .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (obstacle->shape != NG_SHAPE_SPHERE) ng_quat_axes(obstacle->rotation, made->axes);
    if (obstacle->shape == NG_SHAPE_BOX) {
        made->half[0] = obstacle->size.x / 2 * scale;
        made->half[1] = obstacle->size.y / 2 * scale;
        made->half[2] = obstacle->size.z / 2 * scale;
        return;
    }
    made->radius = obstacle->radius * scale;
    if (obstacle->shape == NG_SHAPE_CAPSULE) made->half[1] = NG_MAX(obstacle->height / 2 - obstacle->radius, 0) * scale;
}

ng_vec3 ng_solid_reach(const solid *self) {
    ng_vec3 reach = {self->radius, self->radius, self->radius};
    for (int axis = 0; axis < 3; axis++) {
        ng_vec3 along = self->axes[axis];
        reach = vec3_along(reach, (ng_vec3){fabs(along.x), fabs(along.y), fabs(along.z)}, self->half[axis]);
    }
    return reach;
}

ng_vec3 ng_solid_corner(const solid *self, int n) {
    ng_vec3 corner = self->center;
    for (int axis = 0; axis < 3; axis++)
        corner = vec3_along(corner, self->axes[axis], n >> axis & 1 ? self->half[axis] : -self->half[axis]);
    return corner;
}

double ng_solid_distance(const solid *self, vec2 point) {
    ng_vec3 offset = vec3_along((ng_vec3){point.x, 0, point.z}, self->center, -1);
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double beyond = fabs(vec3_dot(offset, self->axes[axis])) - self->half[axis];
        if (beyond > 0) squared += beyond * beyond;
    }
    return NG_MAX(sqrt(squared) - self->radius, 0);
}

int ng_solid_upright_axis(const solid *self) {
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(self->axes[axis].x) + fabs(self->axes[axis].z) < 1e-14) return axis;
    }
    return -1;
}
