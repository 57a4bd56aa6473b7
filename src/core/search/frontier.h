/* The frontier of a sparse grid: the polygons that lead on into tiles that are not loaded. */
#ifndef NG_SEARCH_FRONTIER_H
#define NG_SEARCH_FRONTIER_H

#include "core/polygons/polygons.h"
#include "core/queries/ends.h"

/* Whether a way through those could lead to a goal, or to within some cells of it. */
bool ng_may_lie_beyond_loaded(const ng_grid *grid, query_end goal, double within);

/* Appends the polygons of some regions. False when there is no memory. */
bool ng_list_frontier(const ng_grid *grid, const region_set *wanted, cell_list *found, const ng_allocator *allocator);

/* Where a way between two points best leaves a polygon of the frontier. */
vec2 ng_way_out_of_loaded(const ng_grid *grid, const mesh_polygon *polygon, vec2 from, vec2 to);
/* A guess at the length from there on. What is loaded does not lead on, so it counts twice. */
double ng_length_beyond_loaded(const ng_grid *grid, vec2 way_out, vec2 to);

#endif
