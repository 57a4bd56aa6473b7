/* A grid's navigation mesh. It is made when it is first asked for, and from then on follows the edits. */
#ifndef NG_NAVMESH_NAVMESH_H
#define NG_NAVMESH_NAVMESH_H

#include "core/grid/grid.h"
#include "core/polygons/polygons.h"

/* Any number of threads may call this at once. NULL when there is no memory. */
const navmesh *ng_navmesh_of(const ng_grid *grid);
/* Makes the mesh if need be, and its index afresh. False when there is no memory. */
bool ng_navmesh_prepare(ng_grid *grid);
/* Refuses the CheckSphere grid, which has no body to make a mesh for. */
ng_status ng_navmesh_check_grid(const ng_grid *grid, const char *what, ng_error *error);

/* NULL if it has not been asked for. */
static inline const navmesh *navmesh_if_made(const ng_grid *grid) {
    return (const navmesh *)grid_derived(grid, DERIVED_NAVMESH);
}

#endif
