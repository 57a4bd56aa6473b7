/* What queries need to know of a grid's link edges as a whole, so that none has to go through them all. */
#ifndef NG_GRID_LINK_SUMMARY_H
#define NG_GRID_LINK_SUMMARY_H

#include "core/grid/grid.h"

void ng_grid_begin_summary(ng_grid *grid);

/* For a grid that has no link edges any more. */
void ng_summary_clear(link_edge_summary *self);

/* Takes in a link whose edges have come or gone. */
void ng_summary_follow_link(ng_grid *grid, const link_attachment *changed, bool comes);

/* The lattice's cell at an end of a link edge. */
static inline cell_bounds place_of_end(const ng_grid *grid, uint32_t packed) {
    return bounds_of_cell(lattice_cell_of(grid->map.stack, unpack_cell(packed)));
}

#endif
