/* Finding a walker a route from exactly where it stands. */
#ifndef NG_WALK_PLANNER_H
#define NG_WALK_PLANNER_H

#include "core/plan/planner.h"
#include "core/walk/walker_state.h"

/* Works out walker->candidate. One that has nowhere to go gets only a way out, and only if it needs one. */
ng_status ng_walker_plan(ng_walker *walker, ng_search *search, ng_error *error);

/* The same in parts, for a crowd, which finds journeys in its own way. A journey sets out from the candidate's end. */
ng_status ng_begin_candidate(ng_walker *walker, ng_search *search, bool *needs_journey, ng_error *error);
/* The answer leads to `goal`, or along the walker's field. False when there is no memory. */
bool ng_add_journey(ng_walker *walker, answer *found, ng_vec3 goal);
void ng_end_candidate(ng_walker *walker);

/* Whether the way out that the walker is on is still open, and still needed. */
bool ng_way_out_still_serves(ng_walker *walker);

#endif
