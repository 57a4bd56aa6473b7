/* Every instance in the picture, in one batch for each group and mesh. */
#ifndef NG_VIEWER_MODEL_SHAPES_SHAPE_TABLE_H
#define NG_VIEWER_MODEL_SHAPES_SHAPE_TABLE_H

#include "viewer/model/shapes/batch.h"
#include "viewer/model/shapes/models.h"

/* Shapes that are drawn alike and rebuilt together. */
typedef enum shape_group {
    GROUP_FLOORS, /* Of a flat world. Drawn behind the grid, so that they cannot hide it. */
    GROUP_GROUND, /* The cells are painted on these. */
    GROUP_SOLIDS,
    GROUP_SEE_THROUGH, /* Cost areas, roofs and obstacles that block nothing. */
    GROUP_WALLS,
    GROUP_ROUTES,
    GROUP_BODY, /* The strip that an agent sweeps. On ground, volumes: what lies inside them is tinted. */
    GROUP_WALKERS,
    GROUP_DECALS,   /* Flat marks on cells. */
    GROUP_POLYGONS, /* The sides of the navigation mesh. */
    GROUP_PROBE,
    GROUP_CUT, /* A sheet at the cut, which closes the solids that it passes through. */
    GROUP_COUNT
} shape_group;

/* The first groups hold the obstacles. */
enum { OBSTACLE_GROUPS = GROUP_SEE_THROUGH + 1 };

typedef struct model_batches {
    model_shape shape;
    uint64_t serial; /* Rises along the list, and is never used twice, so that the GPU can tell what it holds. */
    batch batches[OBSTACLE_GROUPS];
    struct model_batches *next;
} model_batches;

typedef struct shape_table {
    batch batches[GROUP_COUNT][MESH_COUNT];
    model_batches *models;
    uint64_t last_serial;
} shape_table;

/* Without memory the shape goes undrawn. */
void shapes_add(shape_table *self, shape_group group, mesh_kind mesh, instance added);
void shapes_clear(shape_table *self, shape_group group);
void shapes_free(shape_table *self);
/* Finds the mesh's model, or adds it. NULL without memory. */
model_batches *shapes_model_of(shape_table *self, ng_mesh *mesh);
void shapes_drop_unused_models(shape_table *self);

#endif
