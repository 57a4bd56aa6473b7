/* Bringing one grid up to date after an edit of the ground. */
#ifndef NG_GRID_REGROUND_H
#define NG_GRID_REGROUND_H

#include "core/grid/grid.h"
#include "core/mapping/ground/assign_sheets.h"

/*
 * Finds the floors around `edited` again, and maps what differs. A grid with no tables yet gets them. It takes all
 * its memory first, so a failure leaves the grid as it was. `past` is NULL but for a grid that is being restored.
 */
ng_status ng_grid_reground(ng_grid *grid, cell_bounds edited, const sheet_assignment *past, ng_error *error);

/* How many cells beyond a piece of ground it may change the floors. */
int32_t ng_grid_ground_reach(const ng_grid *grid);

/* False when there is no memory. */
bool ng_grid_recall_assignment(const ng_grid *grid, sheet_assignment *made);

#endif
