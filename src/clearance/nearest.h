/* Finding the walkable cells that are nearest to a point. */
#ifndef NG_CLEARANCE_NEAREST_H
#define NG_CLEARANCE_NEAREST_H

#include "world/grid.h"

enum { MAX_TIES = 128 };

typedef struct nearest_cells {
    ng_cell cells[MAX_TIES]; /* All equally near. */
    int count;
} nearest_cells;

typedef struct nearest_scan {
    const ng_grid *grid;
    vec2 point;
    bool (*accepts)(const struct nearest_scan *self, ng_cell cell); /* NULL takes any walkable cell. */
    bool by_runs;                                                   /* Refusing a cell refuses its whole run. */
    uint32_t region, diagonals;
    double limit; /* How far to look, which shrinks to the best so far. */
    nearest_cells *found;
} nearest_scan;

bool ng_nearest_cells(nearest_scan *self, double distance);
bool ng_nearest_cell(nearest_scan query, double distance, ng_cell *cell);

#endif
