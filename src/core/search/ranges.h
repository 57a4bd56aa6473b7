/* Floods from a point up to a cost, for the questions that need one. They leave a running query alone. */
#ifndef NG_SEARCH_RANGES_H
#define NG_SEARCH_RANGES_H

#include "core/search/search.h"

/* One of the search's floods, set for a grid and with an empty list. NULL when there is no memory. */
listed_flood *ng_search_flood(ng_search *search, int number, const ng_grid *grid, uint32_t diagonals);
/* Floods from a walkable cell, up to a cost in cells. NULL when there is no memory. */
listed_flood *ng_flood_range(ng_search *search, const ng_grid *grid, table_cell start, double cost, uint32_t diagonals);

/* UNREACHED if it is not. */
static inline uint64_t flooded_cost(const listed_flood *self, table_cell cell) {
    size_t index = map_index(self->flood.map, cell.i, cell.k);
    return nodes_have_seen(&self->flood.nodes, index) ? mark_cost(nodes_get(&self->flood.nodes, index)) : UNREACHED;
}

#endif
