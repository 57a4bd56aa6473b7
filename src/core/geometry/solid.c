#include "core/geometry/solid.h"

static const ng_obstacle default_obstacle = {.struct_size = sizeof(ng_obstacle),
                                             .rotation = {0, 0, 0, 1},
                                             .size = {1, 1, 1},
                                             .radius = 0.5,
                                             .height = 2,
                                             .cost = 1};

void ng_obstacle_init(ng_obstacle *obstacle, size_t size) {
    ng_struct_export(obstacle, size, &default_obstacle, sizeof default_obstacle);
}

static ng_status check_mesh(const ng_obstacle *obstacle, ng_error *error) {
    if (!obstacle->mesh) return NG_REFUSE(error, "shape is NG_SHAPE_MESH, but mesh is null");
    NG_TRY(ng_check_point(obstacle->size, NG_MAX_LENGTH, "size", error));
    if (obstacle->size.x == 0 || obstacle->size.y == 0 || obstacle->size.z == 0)
        return NG_REFUSE(error, "size, which scales a mesh, must not be 0 along any axis");
    if ((obstacle->flags & NG_OBSTACLE_COST_AREA) &&
        (!obstacle->mesh->has_solid || (obstacle->flags & NG_OBSTACLE_HOLLOW)))
        return NG_REFUSE(error, "mesh with a cost must be closed and solid, as the cost is for what is inside");
    return NG_OK;
}

static ng_status check_dimensions(const ng_obstacle *obstacle, ng_error *error) {
    if (obstacle->shape == NG_SHAPE_MESH) return check_mesh(obstacle, error);
    if (obstacle->mesh || (obstacle->flags & NG_OBSTACLE_HOLLOW))
        return NG_REFUSE(error, "mesh or NG_OBSTACLE_HOLLOW is set, but shape is not NG_SHAPE_MESH");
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
    bool is_this_version = theirs && theirs->struct_size == sizeof *ours;
    *ours = is_this_version ? *theirs : default_obstacle;
    if (!is_this_version) NG_TRY(ng_struct_import(ours, sizeof *ours, theirs, "obstacle", error));
    NG_TRY(ng_check_choice(ours->shape, NG_SHAPE_MESH, "shape", error));
    NG_TRY(
        ng_check_flags(ours->flags, NG_OBSTACLE_DYNAMIC | NG_OBSTACLE_COST_AREA | NG_OBSTACLE_HOLLOW, "flags", error));
    NG_TRY(ng_check_choice(ours->layer, NG_MAX_LAYERS - 1, "layer", error));
    NG_TRY(ng_check_point(ours->position, NG_MAX_LENGTH, "position", error));
    double turn = fabs(ours->rotation.x) + fabs(ours->rotation.y) + fabs(ours->rotation.z) + fabs(ours->rotation.w);
    if (!isfinite(turn) || turn == 0)
        return NG_REFUSE(error, "rotation must be a finite quaternion that is not all zero");
    NG_TRY(ng_check_flags(ours->reserved, 0, "reserved", error));
    if (ours->priority != 0 && !(ours->flags & NG_OBSTACLE_COST_AREA))
        return NG_REFUSE(error, "priority is %d, but flags lacks NG_OBSTACLE_COST_AREA", ours->priority);
    NG_TRY(ng_check_range(ours->cost, NG_MIN_COST, NG_MAX_COST, "cost", error));
    if (ours->cost != 1 && !(ours->flags & NG_OBSTACLE_COST_AREA))
        return NG_REFUSE(error, "cost is %g, but flags lacks NG_OBSTACLE_COST_AREA", ours->cost);
    return check_dimensions(ours, error);
}

ng_status ng_obstacle_check(const ng_obstacle *obstacle, ng_error *error) {
    ng_obstacle ours;
    return ng_obstacle_import(&ours, obstacle, error);
}

ng_vec3 ng_solid_corner(const solid *self, int n) {
    ng_vec3 corner = self->center;
    for (int axis = 0; axis < 3; axis++)
        corner = vec3_along(corner, self->axes[axis], n >> axis & 1 ? self->half[axis] : -self->half[axis]);
    return corner;
}

int ng_solid_upright_axis(const solid *self) {
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(self->axes[axis].x) + fabs(self->axes[axis].z) < 1e-14) return axis;
    }
    return -1;
}
