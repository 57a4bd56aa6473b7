/* Quick passes over the cells under a line, which do not mind on which side of a corner it goes. */
#ifndef NG_CLEARANCE_COLUMNS_H
#define NG_CLEARANCE_COLUMNS_H

#include "cells/cell_map.h"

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

#endif
