/*
 * Levels of detail, without which an open world is millions of triangles. What is out of sight is left out, a model
 * that is small on screen is a box, and a large heightmap is cut into patches that have fewer triangles from afar.
 */
#ifndef NG_VIEWER_MODEL_SHAPES_DETAIL_H
#define NG_VIEWER_MODEL_SHAPES_DETAIL_H

#include "viewer/model/shapes/camera.h"
#include "viewer/model/shapes/models.h"

/* What a camera sees, and the ball in which things cast shadows that it may see. */
typedef struct view_volume {
    const orbit_camera *camera;
    vec4s planes[6];
    vec3s eye;
} view_volume;

view_volume view_volume_of(const orbit_camera *camera);

/* Whether a batch of this model is worth sorting. */
bool has_many_instances(const model_shape *model, const batch *all);
/* Adds each instance that may be seen to `near`, or its box to `boxes`. */
void sort_instances(const view_volume *view, const model_shape *model, const batch *all, batch *near, batch *boxes);

/* Some vertices of a model. */
typedef struct vertex_range {
    int32_t first, count;
} vertex_range;

typedef struct terrain_patch {
    vec3s least, most; /* From the pivot. */
    vertex_range fine, coarse;
} terrain_patch;

typedef struct patch_list {
    terrain_patch *items; /* The caller frees them. */
    size_t count;
    model_vertex *vertices; /* And these. */
    size_t vertex_count;
} patch_list;

bool is_large_terrain(const model_shape *model);
/* False without memory. */
bool cut_into_patches(const model_shape *model, patch_list *made);
/* It is empty for a patch that is out of sight. */
vertex_range range_to_draw(const view_volume *view, const terrain_patch *patch, const instance *placed);

#endif
