/* Making a grid, in a world of either kind. */
#ifndef NG_SPARSE_GRIDS_H
#define NG_SPARSE_GRIDS_H

#include "core/grid/grid.h"

/* None of its tiles is loaded. */
ng_status ng_world_add_sparse_grid(ng_world *world, const ng_agent *agent, ng_grid **grid, ng_error *error);

#endif
