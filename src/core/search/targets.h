/* The cells at which a path may end when it cannot end at its goal. One search then finds the cheapest of them. */
#ifndef NG_SEARCH_TARGETS_H
#define NG_SEARCH_TARGETS_H

#include "core/cells/run_flood.h"
#include "core/queries/nearest.h"
#include "core/search/search.h"

typedef struct target_request {
    const ng_grid *grid;
    table_cell start;
    const region_set *regions; /* That the start can reach. */
    ng_vec3 goal;
    uint32_t diagonals;
    const ng_allocator *allocator;
    run_flood *scratch;
} target_request;

/* Each appends to `targets`, and returns false when there is no memory. */

/* Settling the ends of a query: where its path may end, or why it has none. */

/* Fills in the start, the goals' ends, the targets and the outcome. False when there is no memory. */
bool ng_settle_ends(ng_search *search);

#endif
