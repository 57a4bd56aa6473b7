/* What a tile keeps of its floors' heights: bounds along its borders and, in a sparse world, a tree for each chart. */
#ifndef NG_NAVMESH_RELIEF_H
#define NG_NAVMESH_RELIEF_H

#include "core/navmesh/patches.h"

typedef NG_ARRAY(cell_bounds) bounds_list;

/* Both add to the picture's tile, for the chart that it shows, and return false when there is no memory. */
bool ng_add_borders(const chart_picture *picture, uint32_t polygon, uint32_t corner);
bool ng_add_height_tree(const chart_picture *picture, cell_bounds cells, bounds_list *scratch);

#endif
