/* Joining a tile's polygons to each other and to those of its neighbours. */
#ifndef NG_POLYGONS_PORTALS_H
#define NG_POLYGONS_PORTALS_H

#include "core/polygons/polygons.h"

/* The whole of a side that runs along a line between cells, at any height. It has no `first` beyond its `last`. */
chart_border ng_border_of_side(const mesh_tile *tile, uint32_t polygon, uint32_t corner);

/* Sorts a draft's borders, and makes its corners name them. */
void ng_order_borders(mesh_tile *draft);

/*
 * Portals point into the tiles beside, so they must be made again whenever one of those is built. False when there is
 * no memory, which cannot happen among the same tiles a second time.
 */
bool ng_make_portals(const tile_grid *tiles, mesh_tile *tile, const ng_allocator *allocator);

/*
 * On a chart's border, a side may have several portals. This is the first part of what is left of one, which ends at
 * `left`. It leads nowhere at a wall.
 */
portal ng_part_of_side(const mesh_polygon *polygon, const mesh_vertex *from, const mesh_vertex *to);

/* Whether a border leads out of its tile. */
static inline bool is_outer_border(const mesh_tile *tile, const chart_border *border) {
    ng_rect size = rect_of_bounds(tile->cells);
    return border->line == (border->outwards >= WEST ? 0 : border->outwards == EAST ? size.width : size.depth);
}

#endif
