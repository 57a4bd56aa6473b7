/*
 * Drops: link edges off ledges. The body goes straight out along a row or a column until it is over a lower floor, and
 * falls. The ground decides which there are, and other obstacles only shut them.
 */
#ifndef NG_GRID_DROPS_H
#define NG_GRID_DROPS_H

#include "core/grid/grid.h"

/* How many cells a drop goes out at most. */
int32_t ng_longest_drop(const ng_grid *grid);
/* Appends those from some cells of the lattice, all open. False when there is no memory. */
bool ng_find_drops(const ng_grid *grid, cell_bounds cells, link_edge_list *found);
/* Whether both of its cells are walkable, and no obstacle or tile is in its way. */
bool ng_drop_is_open(const ng_grid *grid, link_edge drop);
/* Whether one obstacle, which need not be in the world, would shut it. */
bool ng_obstacle_shuts_drop(const ng_grid *grid, const ng_obstacle *obstacle, link_edge drop);

#endif
