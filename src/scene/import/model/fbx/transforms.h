/* Where an FBX node is: its pivots, the order of its turns, and how it takes on its parent's scale. */
#ifndef NG_IMPORT_MODEL_FBX_TRANSFORMS_H
#define NG_IMPORT_MODEL_FBX_TRANSFORMS_H

#include "scene/import/model/fbx/objects.h"

/* A node's properties. Turns are in degrees. */
typedef struct fbx_transform {
    double position[3], rotation[3], scale[3];
    double rotation_offset[3], rotation_pivot[3], scaling_offset[3], scaling_pivot[3];
    double pre_rotation[3], post_rotation[3];
    double mesh_position[3], mesh_rotation[3], mesh_scale[3];
    double order, uses_order, only_limits, inherit_type;
} fbx_transform;

/* A node in the model's space. */
typedef struct fbx_pose {
    placement whole;
    placement unscaled; /* The same, but for `scale`. */
    ng_vec3 scale;      /* Its own, times `taken`. */
    ng_vec3 taken;      /* What of its ancestors' scale it has along its own axes. */
} fbx_pose;

/* What a node has unless it says otherwise. */
fbx_transform ng_fbx_default_transform(const fbx_file *file);
void ng_fbx_read_transform(const fbx_file *file, const fbx_record *node, fbx_transform *transform);
fbx_pose ng_fbx_pose(const fbx_transform *own, const fbx_pose *parent);
/* Of the node's mesh, within the node. */
placement ng_fbx_place_mesh(const fbx_transform *own);
/* Of the node within its parent, as if each parent's scale were simply passed down. */
placement ng_fbx_place_locally(const fbx_transform *own);

#endif
