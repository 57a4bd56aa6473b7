/* Walking a line through every cell that it crosses. */
#ifndef NG_CLEARANCE_LINE_CELLS_H
#define NG_CLEARANCE_LINE_CELLS_H

#include "world/grid.h"

/* How near to a cell's corner a line must come to count as passing through it. */
#define EXACT_CORNER 1e-7

typedef struct sight_rule {
    uint32_t diagonals; /* Decides on passing through a corner. */
    double corner;
    bool through_walls; /* Only the cost is wanted. */
} sight_rule;

/* The sum of each cell's factor times the line's length in it, or infinity if it is blocked. Symmetric. */
double ng_line_cost(const ng_grid *grid, vec2 from, vec2 to, sight_rule rule);

#endif
