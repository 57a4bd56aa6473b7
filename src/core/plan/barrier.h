/* Why there is no path. */
#ifndef NG_PLAN_BARRIER_H
#define NG_PLAN_BARRIER_H

#include "core/grid/grid.h"

#include <navgrid/barrier.h>
#include <navgrid/path.h>

typedef struct side_cells {
    table_cell start, goal;
    uint32_t diagonals;
} side_cells;

/*
 * Fills in `before` and `beyond`, where an abler body's `way` leaves the start's side. If that is NULL they are where
 * the sides come nearest. If the barrier has no kind yet, it gets that of what lies between. False when there is no
 * memory.
 */
bool ng_place_barrier(const ng_grid *grid, side_cells ends, const ng_path *way, ng_barrier *found);

#endif
