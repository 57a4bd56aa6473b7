/* Making an index for a grid, in two stages. */
#ifndef NG_SEARCH_GUIDE_PREPARE_H
#define NG_SEARCH_GUIDE_PREPARE_H

#include "world/grid.h"

/* Its map is all blocked. NULL when there is no memory. */
landmarks *ng_index_create(const ng_grid *grid, bool has_factors);
/* Does the rest, once its options are set and its map has its walkable bits, factors and forward leaps. */
ng_status ng_index_measure(landmarks *index, const ng_grid *grid, ng_error *error);

#endif
