/* Building one tile's polygons from its cells. They depend on nothing else, whatever the edits were. */
#ifndef NG_NAVMESH_TILE_H
#define NG_NAVMESH_TILE_H

#include "core/navmesh/partition.h"
#include "core/navmesh/relief.h"

/* Scratch. All zero is ready for use. */
typedef struct tile_builder {
    chart_set charts;
    chart_picture picture;
    contour_set contours;
    partition partition;
    bounds_list height_cells;
    mesh_tile draft;
    bool is_for_sparse; /* The cells will be gone, and the mesh gets no index. */
} tile_builder;

/* Leaves the polygons of some cells in self->draft, without portals and links. False when there is no memory. */
bool ng_draft_tile(tile_builder *self, const ng_grid *grid, cell_bounds cells);
void ng_tile_builder_destroy(tile_builder *self, const ng_allocator *allocator);

#endif
