/* Lines over the cells of a flat world. */
#ifndef NG_QUERIES_FLAT_CELL_LINES_H
#define NG_QUERIES_FLAT_CELL_LINES_H

#include "core/cells/cell_map.h"
#include "core/grid/grid.h"

/* Walking a line through every cell that it crosses. */

/* How near to a cell's corner a line must come to count as passing through it. */
#define EXACT_CORNER 1e-7

typedef struct sight_rule {
    uint32_t diagonals; /* Decides on passing through a corner. */
    double corner;

} sight_rule;

/* Whether the line stays on walkable cells. Exact, and the same both ways. */
bool ng_line_is_on_walkable(const ng_grid *grid, vec2 from, vec2 to, sight_rule rule);

/* Quick passes over the cells under a line, which do not mind on which side of a corner it goes. */

/* The sum of each cell's factor times the line's length in it. */
double ng_line_cost(const cell_map *map, vec2 from, vec2 to);

/* A stretch of a line that passes next to a blocked cell or the edge. What lies outside all such is clear for any
 * probe. */
typedef struct doubtful_stretch {
    vec2 from, to;
    bool is_stranded; /* It crosses a cell that has no walkable neighbour. */
} doubtful_stretch;

/* Finds the first on the line from `from` to `to`. The next is on the line from its end, unless that is `to`. */
bool ng_find_doubtful_stretch(const cell_map *map, vec2 from, vec2 to, doubtful_stretch *found);

typedef bool stretch_test(const ng_grid *grid, vec2 from, vec2 to);

/* Whether every such stretch passes a test. */
bool ng_line_passes(const ng_grid *grid, vec2 from, vec2 to, stretch_test *passes);

#endif
