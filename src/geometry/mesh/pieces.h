/* Finding a mesh's rims, and which of its pieces are solid inside. */
#ifndef NG_GEOMETRY_MESH_PIECES_H
#define NG_GEOMETRY_MESH_PIECES_H

#include "geometry/mesh/mesh.h"

/* Fills in `rims`, `flats`, `bounds_solid` and `has_solid`. False when there is no memory. */
bool ng_mesh_find_pieces(ng_mesh *self);

#endif
