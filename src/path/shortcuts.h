/* Dropping the points of a line that a straight line can skip. */
#ifndef NG_PATH_SHORTCUTS_H
#define NG_PATH_SHORTCUTS_H

#include "path/smoother.h"

/* Every new line is clear, and costs no more than what it replaces. */
void ng_take_shortcuts(smoother *self);
double ng_polyline_cost(const ng_grid *grid, const polyline *line);

#endif
