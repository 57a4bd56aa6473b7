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

/* The vertices of a heightmap, row by row. */
typedef struct sample_grid {
    model_vertex *items; /* The caller frees them. NULL without memory. */
    size_t columns, rows;
    uint8_t square[6]; /* The corners of a square's two triangles: 1 for the next column, plus 2 for the next row. */
} sample_grid;

sample_grid model_samples(const model_shape *self);
/* From an obstacle's position to where it has the pivot. */
ng_vec3 model_pivot_offset(const model_shape *self, const ng_obstacle *obstacle);
/* The box around an instance of the model, turned as that is. */
instance model_box(const model_shape *self, const instance *placed);

/* The same for a part of it, whose bounds count from the pivot. */
instance box_of_part(vec3s least, vec3s most, const instance *placed);

#endif
