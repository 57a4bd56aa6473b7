/* Building one tile's polygons from its cells. They depend on nothing else, whatever the edits were. */
#ifndef NG_NAVMESH_TILE_H
#define NG_NAVMESH_TILE_H

#include "core/navmesh/partition.h"

/* Scratch. All zero is ready for use. */
typedef struct tile_builder {
    chart_set charts;
    chart_picture picture;
    contour_set contours;
    partition partition;
    mesh_tile draft;
} tile_builder;

/* Leaves it without portals and links. False when there is no memory. */
bool ng_build_tile(tile_builder *self, const ng_grid *grid, mesh_tile *tile);
void ng_tile_builder_destroy(tile_builder *self, const ng_allocator *allocator);
/* Leaves only its place and its marks. */
void ng_tile_clear(mesh_tile *self, const ng_allocator *allocator);
size_t ng_tile_bytes(const mesh_tile *self);

/* Negative if `a` comes first. */
static inline int compare_openings(const opening_name *a, const opening_name *b) {
    if (a->axis != b->axis) return a->axis - b->axis;
    if (a->first.k != b->first.k) return a->first.k - b->first.k;
    return a->first.i != b->first.i ? a->first.i - b->first.i : (a->height > b->height) - (a->height < b->height);
}

#endif
