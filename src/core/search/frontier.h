/* The frontier of a sparse grid: the polygons that lead on into tiles that are not loaded. */
#ifndef NG_SEARCH_FRONTIER_H
#define NG_SEARCH_FRONTIER_H

#include "core/queries/ends.h"

/* Whether a way through those could lead to a goal, or to within some cells of it. */
bool ng_may_lie_beyond_loaded(const ng_grid *grid, query_end goal, double within);

/* Appends the polygons of some regions. False when there is no memory. */
bool ng_list_frontier(const ng_grid *grid, const region_set *wanted, cell_list *found, const ng_allocator *allocator);

#endif
