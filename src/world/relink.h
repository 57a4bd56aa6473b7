/* Bringing the leaps of one grid up to date after its cells have been. */
#ifndef NG_WORLD_RELINK_H
#define NG_WORLD_RELINK_H

#include "world/grid.h"

/* Makes room for every slot of the world's links. */
bool ng_grid_reserve_links(ng_grid *grid);
/* It can fail only after an edit of the ground, and may then be called again. */
bool ng_grid_relink(ng_grid *grid, const edit *places, size_t count);

#endif
