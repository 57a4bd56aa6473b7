/*
 * A window: a small world with cells, which holds what lies round one rectangle of a sparse world's tile. It is mapped
 * as any other world is, gives up its polygons, and is thrown away.
 */
#ifndef NG_SPARSE_WINDOW_H
#define NG_SPARSE_WINDOW_H

#include "core/navmesh/tile.h"
#include "core/sparse/inputs.h"

/* Adds the polygons, the boundary and the drops of some of a tile's cells to its draft. */
ng_status ng_map_window(mesh_tile *draft, const tile_inputs *inputs, cell_bounds cells, int32_t border,
                        tile_builder *builder, ng_error *error);

#endif
