/* Bringing one grid up to date after an edit. */
#ifndef NG_GRID_REMAP_H
#define NG_GRID_REMAP_H

#include "core/grid/grid.h"

/* Paints the place of an edit afresh, and mends what follows from the cells that differ. It cannot fail. */
void ng_grid_remap(ng_grid *grid, edit place);

#endif
