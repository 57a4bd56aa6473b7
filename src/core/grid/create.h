/* Making a grid. */
#ifndef NG_GRID_CREATE_H
#define NG_GRID_CREATE_H

#include "core/grid/grid.h"
#include "core/mapping/ground/assign_sheets.h"

/* For an agent. It is not mapped yet. */
ng_status ng_grid_attach_body(ng_world *world, const ng_agent *agent, ng_grid **grid, ng_error *error);

/* In a world with cells. `past` is NULL but for a grid on ground that is being restored. */
ng_status ng_world_add_grid(ng_world *world, const ng_agent *agent, const sheet_assignment *past, ng_grid **grid,
                            ng_error *error);

#endif
