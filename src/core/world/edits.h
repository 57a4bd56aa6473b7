/* The edits that the grids have yet to follow: all those of a batch, or else the one at hand. */
#ifndef NG_WORLD_EDITS_H
#define NG_WORLD_EDITS_H

#include "core/grid/grid.h"

/* Takes the memory for an edit, before anything is changed. */
ng_status ng_reserve_edit(ng_world *world, bool with_costs, ng_error *error);
void ng_record_edit(ng_world *world, edit place);
/* Records an edit's last place and, outside a batch, brings the grids up to date. */
ng_status ng_finish_edit(ng_world *world, edit place, ng_error *error);
/* Maps the places of a failed edit again, once the world is as it was. Returns `status`. */
ng_status ng_take_back_edit(ng_world *world, ng_status status);

#endif
