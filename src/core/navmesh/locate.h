/* Finding the polygon of a floor, or of a point on it. */
#ifndef NG_NAVMESH_LOCATE_H
#define NG_NAVMESH_LOCATE_H

#include "core/grid/grid.h"
#include "core/polygons/polygons.h"

enum { LONGEST_APPROACH = 8 };

typedef struct mesh_place {
    const mesh_polygon *polygon;
    vec2 anchor; /* In the polygon. */
    /* The centres by which the anchor is reached. There are none if it is the very point that was asked about, or can
     * be gone to straight from that. */
    uint32_t approach_length;
    table_cell approach[LONGEST_APPROACH];
} mesh_place;

/* For a walkable floor. If it can, it passes over polygons that lie under a cost area of the `shunned` layers. */
void ng_locate_floor(const tile_grid *tiles, const ng_grid *grid, table_cell floor, uint32_t shunned,
                     mesh_place *found);
/* For a point from which the floor's centre can be reached in a straight line. */
void ng_locate_point(const tile_grid *tiles, const ng_grid *grid, table_cell floor, vec2 point, uint32_t shunned,
                     mesh_place *found);
/* In a sparse world, for a point from which a polygon can be reached in a straight line. */
void ng_locate_in_polygon(const ng_grid *grid, const mesh_polygon *polygon, ng_vec3 point, uint32_t shunned,
                          mesh_place *found);

/* Whether a floor is walkable, and its centre lies in a polygon. */
bool ng_polygon_holds_floor(const tile_grid *tiles, const ng_grid *grid, const mesh_polygon *polygon, table_cell floor);

#endif
