/* Where the ends of a link join a grid. */
#ifndef NG_WORLD_JOINS_H
#define NG_WORLD_JOINS_H

#include "world/grid.h"

/* Unless it is NULL, `supposed` is taken to be in the world too. */
join ng_join_link(const ng_grid *grid, const link_slot *slot, const ng_obstacle *supposed);

#endif
