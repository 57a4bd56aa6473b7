/* The sides of the shown grid's navigation mesh. */
#ifndef NG_VIEWER_MODEL_PICTURE_POLYGONS_H
#define NG_VIEWER_MODEL_PICTURE_POLYGONS_H

#include "viewer/model/picture/sources.h"
#include "viewer/model/shapes/shape_table.h"

#include <navgrid/navmesh.h>

/* All zero is ready for use. */
typedef struct polygon_sides {
    ng_navmesh_triangle *triangles;
    size_t count;
    bool is_read; /* Clear it when the grid is replaced. */
    const ng_grid *grid;
    uint64_t revision;
    float pixel_size; /* That the shapes were built for; 0 if there are none. */
} polygon_sides;

void polygons_update(polygon_sides *self, shape_table *shapes, const picture_sources *from);
void polygons_free(polygon_sides *self);

#endif
