/* The cells round the walls of whatever a point is inside. */
#ifndef NG_CLEARANCE_WALLS_AROUND_H
#define NG_CLEARANCE_WALLS_AROUND_H

#include "world/grid.h"

/* Appends each walkable cell that is the first on a straight line from the point. False when there is no memory. */
bool ng_list_cells_around_walls(const ng_grid *grid, ng_vec3 point, cell_list *found, const ng_allocator *allocator);

#endif
