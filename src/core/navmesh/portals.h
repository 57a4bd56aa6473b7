/* Joining a tile's polygons to each other and to those of its neighbours, by portals and links. */
#ifndef NG_NAVMESH_PORTALS_H
#define NG_NAVMESH_PORTALS_H

#include "core/grid/grid.h"
#include "core/navmesh/polygons.h"

/* Portals point into the tiles beside, so they must be made again whenever one of those is built. */
bool ng_make_portals(const tile_grid *tiles, mesh_tile *tile, const ng_allocator *allocator);
/* For a tile that has just been built. Both return false when there is no memory. */
bool ng_attach_link_edges(const tile_grid *tiles, mesh_tile *tile, const ng_grid *grid);
/* The same link edge, as it is at its other end. */
const mesh_link *ng_far_end_of(const tile_grid *tiles, const ng_grid *grid, const mesh_link *link);

/* NULL past the world's edge. */
static inline mesh_tile *tile_beside(const tile_grid *tiles, const mesh_tile *tile, int direction) {
    int32_t column = tile->cells.first_i / TILE_CELLS + step_i[direction];
    int32_t row = tile->cells.first_k / TILE_CELLS + step_k[direction];
    bool is_inside = column >= 0 && row >= 0 && column < tiles->columns && row < tiles->rows;
    return is_inside ? &tiles->items[row * tiles->columns + column] : NULL;
}

static inline const mesh_tile *tile_of_floor(const tile_grid *tiles, const ng_grid *grid, uint32_t packed) {
    return tile_at(tiles, lattice_cell_of(grid->map.stack, unpack_cell(packed)));
}

static inline const mesh_polygon *polygon_of_link(const tile_grid *tiles, const ng_grid *grid, const mesh_link *link) {
    return &tile_of_floor(tiles, grid, link->edge.near)->polygons.items[link->polygon];
}

#endif
