/* How the world's links, and the tiles' drops, lie on the mesh of a sparse world. */
#ifndef NG_SPARSE_LINKS_H
#define NG_SPARSE_LINKS_H

#include "core/polygons/sparse_mesh.h"

/* For a tile that has been replaced. Nothing may read the mesh until the next call. */
void ng_unlink_around(ng_grid *grid, uint32_t number);

/* Follows those, and the edits of links. Without memory some are left out, and a later call mends that. */
bool ng_relink_mesh(ng_grid *grid);

#endif
