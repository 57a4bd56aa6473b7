/* Walking a line through every cell that it crosses. */
#ifndef NG_CLEARANCE_LINE_CELLS_H
#define NG_CLEARANCE_LINE_CELLS_H

#include "world/grid.h"

/* How near to a cell's corner a line must come to count as passing through it. */
#define EXACT_CORNER 1e-7

typedef struct sight_rule {
    uint32_t diagonals; /* Decides on passing through a corner. */
    double corner;

} sight_rule;

/* Whether the line stays on walkable cells. Exact, and the same both ways. */
bool ng_line_is_on_walkable(const ng_grid *grid, vec2 from, vec2 to, sight_rule rule);

#endif
