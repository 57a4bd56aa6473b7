/* A model: the tests' own record of a mesh's triangles. */
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include "../core/fixture.h"
#include "../support/block.h"

typedef struct triangle {
    ng_vec3 corners[3];
    int part; /* An upright line is inside a part from the lowest of its triangles that it meets to the highest. */
} triangle;

/* All zero is an empty one. */
typedef struct model {
    triangle *triangles;
    int count;
    int part_count;
} model;

void model_free(model *self);
/* It joins the last part. */
void model_add_triangle(model *self, ng_vec3 a, ng_vec3 b, ng_vec3 c);
void model_add_block(model *self, block shape);

model model_of_block(block shape);
/* Of side 1, about the origin. */
model model_of_cube(void);
/* Treads that lead from the west top of `flight` to its east top, in equal rises. */
model model_of_stairs(block flight, int treads);

void flip_triangle(triangle *self);
/* No two triangles share an index, as in an STL file. The caller releases it. */
ng_mesh *mesh_of_model(const model *shape);

#endif
