/* Instances of the few meshes that everything is drawn with. */
#ifndef NG_VIEWER_MODEL_SHAPES_BATCH_H
#define NG_VIEWER_MODEL_SHAPES_BATCH_H

#include "viewer/model/shapes/palette.h"

#include <cglm/types-struct.h>
#include <navgrid/stage.h>

#include <stdbool.h>
#include <stddef.h>

/* A bead is a round shape with fewer triangles. An arrow lies flat and points along +z. */
typedef enum mesh_kind { MESH_BOX, MESH_ROUND, MESH_BEAD, MESH_ARROW, MESH_COUNT } mesh_kind;

/* Laid out as shape.vert reads it. */
typedef struct instance {
    vec3s position;
    float rotation[4];
    vec3s half_size; /* For a model, its scale. */
    float stretch;   /* Moves the halves of a round mesh this far along y each way, which makes a capsule. */
    rgba colour;
    uint32_t obstacle; /* Its number, or NG_NO_OBSTACLE for any other shape. */
} instance;

typedef struct batch {
    instance *items;
    size_t count, capacity;
    size_t dirty_from, dirty_to; /* What the GPU has not seen; empty if nothing. */
} batch;

/* Without memory it returns false, and the shape goes undrawn. */
bool batch_add(batch *self, instance added);
void batch_replace(batch *self, size_t index, instance changed);
void batch_clear(batch *self);

versors instance_rotation(const instance *self);

instance make_ball(vec3s centre, float radius, rgba colour);
instance make_rod(vec3s from, vec3s to, float radius, rgba colour);
/* Flat shapes: a box or an arrow that runs between two points, and a round one. */
instance make_strip(vec3s from, vec3s to, float half_width, rgba colour);
instance make_disc(vec3s centre, float radius, rgba colour);
/* A box that runs between two points at any slope, and stays level from side to side. */
instance make_beam(vec3s from, vec3s to, float half_width, float half_height, rgba colour);

#endif
