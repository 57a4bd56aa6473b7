/* A glTF's meshes as they stand at rest: morphed by their default weights, and following their joints. */
#ifndef NG_IMPORT_MODEL_GLTF_MESHES_H
#define NG_IMPORT_MODEL_GLTF_MESHES_H

#include "scene/import/model/gltf/draco.h"

/* What a node does to its mesh. */
typedef struct gltf_pose {
    const json_t *weights;   /* In place of the mesh's own, or NULL. */
    const placement *joints; /* Each takes a point of the mesh into the model's space. */
    size_t joint_count;      /* 0 if there is no skin. */
    const placement *node;
} gltf_pose;

ng_status ng_gltf_read_mesh(gltf_file *file, const draco_set *draco, const gltf_item *mesh, const gltf_pose *pose,
                            mesh_range *made);

#endif
