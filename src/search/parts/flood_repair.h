/*
 * Repairing a flood after edits. Cells whose cost no neighbour bears out any more are forgotten, and the flood then
 * spreads again from around them and from the cells that changed.
 */
#ifndef NG_SEARCH_PARTS_FLOOD_REPAIR_H
#define NG_SEARCH_PARTS_FLOOD_REPAIR_H

#include "search/parts/flood.h"
#include "world/changes.h"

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
