/* The parts of a walker's step. */
#ifndef NG_WALK_STEP_H
#define NG_WALK_STEP_H

#include "core/walk/walker_state.h"

void ng_walker_settle_on_ground(ng_walker *walker);
/* For the leap that is next on its route. */
void ng_begin_crossing(ng_walker *walker, const route_leap *taken);
/* Whether it is on a link, at the start of one, or on its way out from under something, where steering has no say. */
bool ng_walker_is_on_rails(const ng_walker *walker);
/* Moves it exactly along its route. */
void ng_walker_run_on_rails(ng_walker *walker, double seconds, bool stops_where_rails_end);
/* Notes whether it has arrived. */
void ng_walker_conclude(ng_walker *walker);

#endif
