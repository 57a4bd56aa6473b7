/* Cutting a face of a model into triangles that keep its winding. */
#ifndef NG_IMPORT_MODEL_POLYGON_H
#define NG_IMPORT_MODEL_POLYGON_H

#include "core/base/base.h"

/* A corner as seen along the face's normal, in the ring of those that are not cut off yet. */
typedef struct polygon_corner {
    double u, v;
    uint32_t point;
    uint32_t before, after;
    bool is_ear;
} polygon_corner;

typedef struct polygon {
    polygon_corner *corners; /* The caller sets each `point`. */
    uint32_t count;          /* At least 3. */
} polygon;

/* Fills in the rest of each corner, and tells whether the face is convex. */
bool ng_polygon_flatten(polygon face, const ng_vec3 *points);
/* Writes the indices of count - 2 triangles of a flattened face, in a time that goes with the square of the count. */
void ng_polygon_cut_ears(polygon face, uint32_t *indices);

#endif
