/* Preparing a grid: making its index. */
#ifndef NG_SEARCH_HEURISTICS_PREPARE_H
#define NG_SEARCH_HEURISTICS_PREPARE_H

#include "core/grid/grid.h"
#include "core/search/heuristics/landmarks.h"
#include "core/search/parts/flood.h"

/* A prepared grid's index, as edits put it out of use and back in. */

typedef struct grid_index {
    derived base;
    ng_prepare_options options;
    landmarks *landmarks; /* NULL after an edit of the ground, as its map knows nothing of new floors. */
} grid_index;

/* False, with the grid as it was, when there is no memory. */
bool ng_index_keep(ng_grid *grid, landmarks *measured, const ng_prepare_options *options, bool may_be_stale);
/* NULL unless the grid has some that can still guide a search. */
const landmarks *ng_landmarks_in_use(const ng_grid *grid);

/* NULL unless it is prepared. */
static inline grid_index *index_of(const ng_grid *grid) {
    return (grid_index *)grid_derived(grid, DERIVED_INDEX);
}

/* Placing landmarks, and measuring from each to every sample. */

/* Making an index for a grid, in two stages. */

/* Its map is all blocked. NULL when there is no memory. */
landmarks *ng_index_create(const ng_grid *grid, bool has_factors);
/* Does the rest, once its options are set and its map has its walkable bits, factors and forward link edges. */
ng_status ng_index_measure(landmarks *index, const ng_grid *grid, int64_t max_bytes, ng_error *error);

#endif
