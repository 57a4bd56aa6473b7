/* How the world's links, and the drops, lie on one grid. */
#ifndef NG_GRID_LINKS_H
#define NG_GRID_LINKS_H

#include "core/grid/grid.h"

/* Where the ends of a link join a grid. */

/* Unless it is NULL, `supposed` is taken to be in the world too. */
link_attachment ng_attach_link(const ng_grid *grid, const link_slot *slot, const ng_obstacle *extra_obstacle);

/* Bringing the link edges of one grid up to date after its cells have been. */

bool ng_grid_reserve_links(ng_grid *grid);
/* It can fail only after an edit of the ground, and may then be called again. */
bool ng_grid_relink(ng_grid *grid, const edit *places, size_t count);

#endif
