/* Building a tile of a sparse world. It is cut into rectangles, and only those that hold something are mapped. */
#ifndef NG_SPARSE_PIECES_H
#define NG_SPARSE_PIECES_H

#include "core/sparse/inputs.h"

/* Writes NULL for a tile that has no polygons. It reads nothing but its inputs, so any thread may call it. */
ng_status ng_build_sparse_tile(const tile_inputs *inputs, mesh_tile **tile, ng_error *error);

#endif
