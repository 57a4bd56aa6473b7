/* A flood: Dijkstra's search from some cells to all that they reach. Fields and landmarks are made of floods. */
#ifndef NG_SEARCH_PARTS_FLOOD_H
#define NG_SEARCH_PARTS_FLOOD_H

#include "search/parts/buckets.h"
#include "search/parts/costs.h"
#include "search/parts/nodes.h"
#include "search/parts/successors.h"

/* All zero is a flood that has not run. */
typedef struct flood {
    nodes nodes; /* The answer: each cell's cost, and the step that enters it. */
    buckets open;
    successor_table successors;
} flood;

/* Floods from walkable `sources` to every cell that costs less than `limit`. False when there is no memory. */
bool ng_flood_run(flood *self, const ng_allocator *allocator, const cell_map *map, uint32_t diagonals,
                  const cell_list *sources, uint64_t limit);
void ng_flood_destroy(flood *self, const ng_allocator *allocator);

#endif
