/* An instance for each obstacle of the world. */
#ifndef NG_VIEWER_MODEL_PICTURE_OBSTACLES_H
#define NG_VIEWER_MODEL_PICTURE_OBSTACLES_H

#include "model/scene/document.h"
#include "model/shapes/camera.h"
#include "model/shapes/shape_table.h"

/* Where an obstacle's instance is kept. */
typedef struct shape_slot {
    batch *holder; /* NULL while the obstacle is not in the world. */
    size_t index;
} shape_slot;

/* How the obstacles are coloured. Layers of solids take the tones in the order that the scene first uses them. */
typedef struct paint_usage {
    uint32_t used; /* A bit for each paint. */
    uint32_t layers[NG_MAX_LAYERS], layer_count;
} paint_usage;

typedef struct obstacle_shapes {
    shape_slot *slots; /* By obstacle number. */
    paint_usage paints;
    float tallest; /* Above the grid, of what stands on it. */
    bool is_stale;
} obstacle_shapes;

typedef struct obstacle_hit {
    uint32_t number; /* NG_NO_OBSTACLE for a miss. */
    float distance;  /* Along the ray. */
} obstacle_hit;

void obstacles_free(obstacle_shapes *self);
void obstacles_build(obstacle_shapes *self, shape_table *shapes, const document *doc);
/* Replaces one instance in place if it can, and otherwise marks all as stale. */
void obstacles_refresh(obstacle_shapes *self, shape_table *shapes, const document *doc, uint32_t number);
/* The nearest in the group along the ray. */
obstacle_hit obstacles_pick(const shape_table *shapes, const document *doc, shape_group group, sight_ray ray);

#endif
