/* Making a grid. */
#ifndef NG_WORLD_CREATE_H
#define NG_WORLD_CREATE_H

#include "ground/dealing.h"
#include "world/grid.h"

/* `past` is NULL but for a grid on ground that is being restored. */
ng_status ng_world_add_grid(ng_world *world, const ng_agent *agent, const past_dealing *past, ng_grid **grid,
                            ng_error *error);

#endif
