/*
 * The mesh's index: the cost from each vertex to a few landmarks of its island (ALT), by taut lines, and
 * over links both ways.
 *
 * All that a search relies on is that two vertices' distances differ by little more than the way between them costs.
 * So after an edit it is enough to fill in the new tiles, and to lower what has become too high.
 */
#ifndef NG_NAVMESH_DISTANCES_H
#define NG_NAVMESH_DISTANCES_H

#include "core/grid/grid.h"
#include "core/polygons/polygons.h"

/* For the stale tiles. False when there is no memory. */
bool ng_measure_distances(navmesh *mesh, const ng_grid *grid);

#endif
