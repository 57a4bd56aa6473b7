#include "scene/import/model/fbx/transforms.h"

/* A parent's scale acts along the child's axes, along its own, or not at all. */
enum { INHERITS_ALONG_OWN_AXES = 0, INHERITS_PLAINLY = 1, INHERITS_NO_SCALE = 2 };

#define FIELD(name) sizeof((fbx_transform *)0)->name / sizeof(double), offsetof(fbx_transform, name)

/* NOLINTBEGIN(bugprone-sizeof-expression): some fields are one double. */
static const fbx_property properties[] = {{"Lcl Translation", FIELD(position)},
                                          {"Lcl Rotation", FIELD(rotation)},
                                          {"Lcl Scaling", FIELD(scale)},
                                          {"RotationOffset", FIELD(rotation_offset)},
                                          {"RotationPivot", FIELD(rotation_pivot)},
                                          {"ScalingOffset", FIELD(scaling_offset)},
                                          {"ScalingPivot", FIELD(scaling_pivot)},
                                          {"PreRotation", FIELD(pre_rotation)},
                                          {"PostRotation", FIELD(post_rotation)},
                                          {"GeometricTranslation", FIELD(mesh_position)},
                                          {"GeometricRotation", FIELD(mesh_rotation)},
                                          {"GeometricScaling", FIELD(mesh_scale)},
                                          {"RotationOrder", FIELD(order)},
                                          {"RotationActive", FIELD(uses_order)},
                                          {"RotationSpaceForLimitOnly", FIELD(only_limits)},
                                          {"InheritType", FIELD(inherit_type)}};
/* NOLINTEND(bugprone-sizeof-expression) */

void ng_fbx_read_transform(const fbx_file *file, const fbx_record *node, fbx_transform *transform) {
    ng_fbx_read_properties(file, node, properties, NG_COUNT(properties), transform);
}

fbx_transform ng_fbx_default_transform(const fbx_file *file) {
    fbx_transform made = {
        .scale = {1, 1, 1}, .mesh_scale = {1, 1, 1}, .uses_order = 1, .inherit_type = INHERITS_PLAINLY};
    const fbx_record *definitions = ng_fbx_next(file, file->records.items, NULL, "Definitions");
    for (const fbx_record *each = NULL; (each = ng_fbx_next(file, definitions, each, "ObjectType"));) {
        fbx_value type;
        ng_fbx_values(file, each, &type, 1);
        if (fbx_is(type, "Model"))
            ng_fbx_read_transform(file, ng_fbx_next(file, each, NULL, "PropertyTemplate"), &made);
    }
    return made;
}

static ng_quat turn_in_order(const double degrees[3], double order) {
    static const char orders[][4] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    const char *axes = orders[order >= 0 && order <= 5 ? (int)order : 0];
    ng_quat turn = NO_TURN;
    for (; *axes; axes++)
        turn = ng_quat_multiply(
            ng_turn_about((ng_vec3){*axes == 'x', *axes == 'y', *axes == 'z'}, degrees[*axes - 'x']), turn);
    return turn;
}

static ng_quat rotation_of(const fbx_transform *own) {
    if (own->uses_order == 0 || own->only_limits != 0) return turn_in_order(own->rotation, 0);
    ng_quat after = turn_in_order(own->post_rotation, 0);
    after.w = -after.w;
    return ng_quat_multiply(
        ng_quat_multiply(turn_in_order(own->pre_rotation, 0), turn_in_order(own->rotation, own->order)), after);
}

/* Where the pivots leave the node's origin. */
static ng_vec3 position_of(const fbx_transform *own, ng_quat rotation) {
    double outer[3], inner[3];
    for (int n = 0; n < 3; n++) {
        outer[n] = own->position[n] + own->rotation_offset[n] + own->rotation_pivot[n];
        inner[n] = own->scaling_offset[n] - own->rotation_pivot[n] + own->scaling_pivot[n] * (1 - own->scale[n]);
    }
    placement turned = ng_place_at(vec3_of(outer), rotation, NO_SCALE);
    return place_point(&turned, vec3_of(inner));
}

static ng_vec3 times(ng_vec3 a, ng_vec3 b) {
    return (ng_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

fbx_pose ng_fbx_pose(const fbx_transform *own, const fbx_pose *parent) {
    ng_quat rotation = rotation_of(own);
    ng_vec3 position = position_of(own, rotation);
    fbx_pose made = {.taken = NO_SCALE};
    if (own->inherit_type == INHERITS_ALONG_OWN_AXES || own->inherit_type == INHERITS_NO_SCALE) {
        made.taken = own->inherit_type == INHERITS_NO_SCALE ? parent->taken : parent->scale;
        made.unscaled =
            ng_place_within(&parent->unscaled, ng_place_at(times(position, parent->scale), rotation, NO_SCALE));
    } else {
        made.unscaled = ng_place_within(&parent->whole, ng_place_at(position, rotation, NO_SCALE));
    }
    made.scale = times(vec3_of(own->scale), made.taken);
    made.whole = ng_place_within(&made.unscaled, ng_place_at(NO_SHIFT, NO_TURN, made.scale));
    return made;
}

placement ng_fbx_place_mesh(const fbx_transform *own) {
    return ng_place_at(vec3_of(own->mesh_position), turn_in_order(own->mesh_rotation, 0), vec3_of(own->mesh_scale));
}

placement ng_fbx_place_locally(const fbx_transform *own) {
    ng_quat rotation = rotation_of(own);
    return ng_place_at(position_of(own, rotation), rotation, vec3_of(own->scale));
}
