/* The edits that the grids have yet to follow: all those of a batch, or else the one at hand. */
#ifndef NG_WORLD_EDITS_H
#define NG_WORLD_EDITS_H

#include "core/world/world.h"

/* Takes the memory for an edit, before anything is changed. */
ng_status ng_reserve_edit(ng_world *world, bool with_costs, ng_error *error);

#endif
