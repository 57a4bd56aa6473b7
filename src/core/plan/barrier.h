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

#endif
