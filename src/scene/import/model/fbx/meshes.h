/* An FBX mesh as it stands at rest: blended by its shapes' weights, and following its joints. */
#ifndef NG_IMPORT_MODEL_FBX_MESHES_H
#define NG_IMPORT_MODEL_FBX_MESHES_H

#include "scene/import/model/fbx/objects.h"

/* Where the nodes are, in the model's space. */
typedef struct fbx_stance {
    const placement *nodes; /* By their numbers, which count from 1. */
    placement mesh;
    placement within_node; /* The mesh's place there. */
} fbx_stance;

bool ng_fbx_is_skinned(const fbx_graph *graph, const fbx_object *mesh);
/* A skinned one is then in the model's space. With no `stance` it is as it was modelled. */
ng_status ng_fbx_read_mesh(const fbx_graph *graph, const fbx_object *mesh, const fbx_stance *stance, mesh_range *made);

#endif
