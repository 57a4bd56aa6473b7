/* Raising the blocked cells of a raster map into walls, as few boxes as a greedy sweep finds. */
#ifndef NG_VIEWER_MODEL_PICTURE_WALLS_H
#define NG_VIEWER_MODEL_PICTURE_WALLS_H

#include "viewer/model/scene/document.h"
#include "viewer/model/shapes/shape_table.h"

typedef struct map_walls {
    ng_rect walkable_rect; /* The bounds of the map's walkable cells; empty without a map. */
    bool is_stale;
} map_walls;

void walls_build(map_walls *self, shape_table *shapes, const document *doc);

#endif
