/*
 * A flood: Dijkstra's search from some cells to all that they reach. Fields and landmarks are made of floods.
 *
 * Of the steps that enter a cell at its least cost, the flood keeps the one with the lowest direction. So its answer
 * depends on the cells alone, and one that is repaired after an edit equals a fresh one.
 */
#ifndef NG_SEARCH_PARTS_FLOOD_H
#define NG_SEARCH_PARTS_FLOOD_H

#include "core/search/parts/buckets.h"
#include "core/search/parts/costs.h"
#include "core/search/parts/nodes.h"
#include "core/search/parts/successors.h"
#include "core/world/changes.h"

/* Set the first group, and leave the rest zero. */
typedef struct flood {
    const ng_allocator *allocator;
    const cell_map *map;
    uint32_t diagonals;
    uint64_t limit; /* Cells that cost this much stay unseen. */
    search_way way;
    bool link_edges_both_ways;
    cell_list *reached; /* If not NULL, each cell is added when it is first seen. */

    nodes nodes; /* The answer: each cell's cost, and the step that enters it. */
    buckets open;
    successor_table successors;
} flood;

/* Each of these returns false when there is no memory. */

/* Floods afresh from walkable `sources`. */
bool ng_flood_run(flood *self, const cell_list *sources);
/* The same in slices. Each cell that it takes up costs one of the allowance, so it is done when some is left over. */
bool ng_flood_begin(flood *self, const cell_list *sources);
bool ng_flood_spread_some(flood *self, uint64_t *allowance);
/* Gives a walkable cell this mark, if that is an improvement. */
bool ng_flood_offer(flood *self, table_cell cell, uint64_t mark);
void ng_flood_destroy(flood *self);

/* For a cost in cells. A cell at exactly that cost is within it, whatever rounding it has been through. */
static inline uint64_t flood_limit_for(double cost) {
    double limit = cost * STRAIGHT_COST * (1 + 1e-6) + 1;
    return limit < (double)UNREACHED ? (uint64_t)limit : UNREACHED;
}

/*
 * Repairing a flood after edits. Cells whose cost no neighbour bears out any more are forgotten, and the flood then
 * spreads again from around them and from the cells that changed.
 */

typedef struct flood_repair {
    cell_list doubtful;  /* Yet to be checked. */
    cell_list forgotten; /* These and the changed cells are offered new marks. */
} flood_repair;

/*
 * `dropped` were sources and may be no longer. Returns false, with the flood in need of a fresh run, when there is no
 * memory or that would be quicker.
 */
bool ng_flood_repair(flood *self, flood_repair *scratch, change_iterator changes, const cell_list *dropped,
                     const cell_list *sources);

#endif
