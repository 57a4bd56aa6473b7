/* Every instance in the picture, in one batch for each group and mesh. */
#ifndef NG_VIEWER_MODEL_SHAPES_SHAPE_TABLE_H
#define NG_VIEWER_MODEL_SHAPES_SHAPE_TABLE_H

#include "model/shapes/batch.h"

/* Shapes that are drawn alike and rebuilt together. */
typedef enum shape_group {
    GROUP_FLOORS, /* Drawn behind the grid, so that they cannot hide it. */
    GROUP_SOLIDS,
    GROUP_SEE_THROUGH, /* Cost areas, roofs and obstacles that block nothing. */
    GROUP_WALLS,
    GROUP_ROUTES,
    GROUP_BODY, /* The strip that an agent sweeps. */
    GROUP_WALKERS,
    GROUP_DECALS, /* Flat marks on cells. */
    GROUP_PROBE,
    GROUP_COUNT
} shape_group;

typedef struct shape_table {
    batch batches[GROUP_COUNT][MESH_COUNT];
} shape_table;

/* Without memory the shape goes undrawn. */
void shapes_add(shape_table *self, shape_group group, mesh_kind mesh, instance added);
void shapes_clear(shape_table *self, shape_group group);
void shapes_free(shape_table *self);

#endif
