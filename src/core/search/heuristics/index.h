/* A prepared grid's index, as edits put it out of use and back in. */
#ifndef NG_SEARCH_HEURISTICS_INDEX_H
#define NG_SEARCH_HEURISTICS_INDEX_H

#include "core/grid/grid.h"
#include "core/search/heuristics/landmarks.h"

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
    return (grid_index *)grid->derived[DERIVED_INDEX];
}

#endif
