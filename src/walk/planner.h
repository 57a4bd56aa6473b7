/* Finding a walker a route from exactly where it stands. */
#ifndef NG_WALK_PLANNER_H
#define NG_WALK_PLANNER_H

#include "walk/walker_state.h"

/* Works out walker->candidate. One that has nowhere to go gets only a way out, and only if it needs one. */
ng_status ng_walker_plan(ng_walker *walker, ng_search *search, ng_error *error);

/* Whether the way out that the walker is on is still open, and still needed. */
bool ng_way_out_still_serves(ng_walker *walker);

#endif
