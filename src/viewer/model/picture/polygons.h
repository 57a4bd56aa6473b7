/* The sides of the shown grid's navigation mesh. Of a sparse world, those in the tiles round the camera's target. */
#ifndef NG_VIEWER_MODEL_PICTURE_POLYGONS_H
#define NG_VIEWER_MODEL_PICTURE_POLYGONS_H

#include "viewer/model/picture/sources.h"
#include "viewer/model/shapes/shape_table.h"

#include <navgrid/navmesh.h>

enum { TILES_ACROSS = 7 };

/* The triangles over some cells that have a side to draw. */
typedef struct mesh_part {
    ng_rect cells; /* Empty until it is read. */
    ng_navmesh_triangle *triangles;
    size_t count;
} mesh_part;

/* All zero is ready for use. */
typedef struct polygon_sides {
    /* By a tile's column and row, each modulo TILES_ACROSS. A world with cells has all in the first. */
    mesh_part parts[TILES_ACROSS * TILES_ACROSS];
    const ng_grid *grid; /* Clear it when the grid is replaced. */
    uint64_t revision;
    float pixel_size; /* That the shapes were built for; 0 if they are stale. */
    bool is_pending;  /* Some tiles are left for a later frame. */
} polygon_sides;

/* It reads for about `milliseconds` at most, but at least one part. */
void polygons_update(polygon_sides *self, shape_table *shapes, const picture_sources *from, double milliseconds);
void polygons_free(polygon_sides *self);

#endif
