/* An instance for each obstacle of the world. */
#ifndef NG_VIEWER_MODEL_PICTURE_OBSTACLES_H
#define NG_VIEWER_MODEL_PICTURE_OBSTACLES_H

#include "viewer/model/scene/document.h"
#include "viewer/model/shapes/picking.h"
#include "viewer/model/shapes/shape_table.h"

typedef struct local_box {
    vec3s least, most;
} local_box;

/* From 0 to 7, with a bit for each axis. */
static inline vec3s corner_of_box(local_box box, int corner) {
    vec3s made;
    for (int axis = 0; axis < 3; axis++) made.raw[axis] = corner >> axis & 1 ? box.most.raw[axis] : box.least.raw[axis];
    return made;
}

/* Where an obstacle's instance is kept. */
typedef struct shape_slot {
    batch *holder; /* NULL while the obstacle is not in the world. */
    size_t index;
    shape_group group;
    local_box bounds;
} shape_slot;

/* How the obstacles are coloured. Layers of solids take the tones in the order that the scene first uses them. */
typedef struct paint_usage {
    uint32_t used; /* A bit for each paint. */
    uint32_t layers[NG_MAX_LAYERS], layer_count;
} paint_usage;

typedef struct obstacle_shapes {
    shape_slot *slots; /* By obstacle number. */
    uint32_t slot_count;
    paint_usage paints;
    float tallest;               /* Above the grid, of what stands on it. */
    local_box level;             /* On ground: holds the ground and the solids, as far as they are over the grid. */
    uint64_t selection_revision; /* Of the others that are selected, which are tinted here and not by the shader. */
    bool is_stale;
} obstacle_shapes;

void obstacles_free(obstacle_shapes *self);
void obstacles_build(obstacle_shapes *self, shape_table *shapes, const document *doc);
/* Replaces one instance in place if it can, and otherwise marks all as stale. */
void obstacles_refresh(obstacle_shapes *self, shape_table *shapes, const document *doc, uint32_t number);
bool obstacle_is_in_group(const obstacle_shapes *self, uint32_t number, shape_group group);
/* Cuts a box down to what is over the grid. False if none of it is. */
bool clip_to_grid(const document *doc, local_box *box);

/* Which obstacle a line of sight meets. */

typedef struct obstacle_hit {
    uint32_t number; /* NG_NO_OBSTACLE for a miss. */
    float distance;  /* Along the ray. */
} obstacle_hit;

/* The nearest in the group along the ray. What lies behind the ground cannot be seen, so it is never hit. */
obstacle_hit obstacles_pick(const obstacle_shapes *self, const shape_table *shapes, const document *doc,
                            shape_group group, sight_ray ray);

#endif
