/* Where a walker is to go, and following a goal that moves. */
#ifndef NG_WALK_GOALS_H
#define NG_WALK_GOALS_H

#include "core/walk/walker.h"

/* Whether a goal is so near the walker's last that its route is worth keeping. */
bool ng_goal_moves_little(const ng_walker *walker, ng_vec3 goal);
/* Whether its options or its field have `within`. */
bool ng_walker_has_range(const ng_walker *walker);
bool ng_walker_is_within_range(const ng_walker *walker);
/* Leads the end of the route on to the goal, or notes that it lags. False when there is no memory. */
bool ng_mend_route(ng_walker *walker);
/* Whether the goal has moved so far that a search may find a clearly better way. */
bool ng_chase_needs_search(const ng_walker *walker);

/* In all that bears on a route. */
bool ng_are_same_options(const ng_options *a, const ng_options *b);
/* Sets out afresh if its field has other goals than when it last looked. */
void ng_walker_heed_field(ng_walker *walker);

#endif
