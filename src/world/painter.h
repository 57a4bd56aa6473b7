/* Finding the cells that one obstacle blocks or, if it is a cost area, covers. */
#ifndef NG_WORLD_PAINTER_H
#define NG_WORLD_PAINTER_H

#include "geometry/coverage.h"
#include "world/probe.h"

/* Goes through the rows of one shape, COVERAGE_ROWS at a time. */
typedef struct painter {
    solid shape;
    footprint outline;
    bool from_above;
    double padding;
    cell_bounds cells;
    coverage rows; /* The answer for the rows at hand. */
} painter;

void ng_painter_begin(painter *made, const probe *tested_by, const lattice *on, const ng_obstacle *obstacle,
                      cell_bounds cells, bool wide_vectors);
/* False after the last rows. */
bool ng_paint_more_rows(painter *self);
/* Whether this obstacle alone would block the cell. */
bool ng_obstacle_blocks(const probe *tested_by, const lattice *on, const ng_obstacle *obstacle, ng_cell cell);

#endif
