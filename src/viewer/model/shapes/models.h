/* Models: the meshes and heightmaps of the scene, each with the instances of the obstacles that share it. */
#ifndef NG_VIEWER_MODEL_SHAPES_MODELS_H
#define NG_VIEWER_MODEL_SHAPES_MODELS_H

#include "viewer/model/shapes/batch.h"

#include <navgrid/mesh.h>

/* Laid out as shape.vert reads it. The normal is on the side from which its triangle runs anticlockwise. */
typedef struct model_vertex {
    vec3s corner; /* From the pivot. */
    vec3s normal;
} model_vertex;

typedef struct model_shape {
    ng_mesh *mesh; /* A share is held, so that no other mesh can take its address. */
    ng_mesh_info info;
    ng_vec3 pivot; /* A point of the mesh, so that floats suffice for one that lies far from its own origin. */
} model_shape;

model_shape model_shape_make(ng_mesh *mesh);
void model_shape_free(model_shape *self);
/* Writes three for each triangle, and reads none back. False without memory. */
bool model_write_vertices(const model_shape *self, model_vertex *vertices);

/* From an obstacle's position to where it has the pivot. */
ng_vec3 model_pivot_offset(const model_shape *self, const ng_obstacle *obstacle);
/* The box around an instance of the model, turned as that is. */
instance model_box(const model_shape *self, const instance *placed);

#endif
