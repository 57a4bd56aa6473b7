/* Attaching a grid's link edges to the polygons that their cells are in. */
#ifndef NG_NAVMESH_LINK_ENDS_H
#define NG_NAVMESH_LINK_ENDS_H

#include "core/polygons/polygons.h"

/* For a tile that has just been built. False when there is no memory. */
bool ng_attach_link_edges(const tile_grid *tiles, mesh_tile *tile, const ng_grid *grid);

/* Where a link leads to. */
mesh_end ng_landing_of(const tile_grid *tiles, const ng_grid *grid, const mesh_link *link);

#endif
