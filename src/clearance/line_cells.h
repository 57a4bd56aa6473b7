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

/* What the cells under a line tell of it, without a look at any shape. */
typedef struct line_survey {
    double cost;
    /* Some of it is next to a blocked cell or the edge. All that is lies between these two points; the rest is clear.
     */
    bool is_near_wall;
    vec2 near_from, near_to;
    bool is_stranded; /* It crosses a cell that has no walkable neighbour. */
} line_survey;

/* It is quick, as it does not mind on which side of a corner the line passes. The ends must be in the world. */
line_survey ng_survey_line(const cell_map *map, vec2 from, vec2 to);

#endif
