/* Preparing a grid: making its index. */
#ifndef NG_SEARCH_HEURISTICS_PREPARE_H
#define NG_SEARCH_HEURISTICS_PREPARE_H

#include "core/grid/grid.h"
#include "core/search/heuristics/index.h"
#include "core/search/heuristics/landmarks.h"
#include "core/search/parts/flood.h"

/* Placing landmarks, and measuring from each to every sample. */

/* Making an index for a grid, in two stages. */

/* Its map is all blocked. NULL when there is no memory. */
landmarks *ng_index_create(const ng_grid *grid, bool has_factors);
/* Does the rest, once its options are set and its map has its walkable bits, factors and forward link edges. */
ng_status ng_index_measure(landmarks *index, const ng_grid *grid, int64_t max_bytes, ng_error *error);

#endif
