/* Following a goal that moves, with as few searches as will do. */
#ifndef NG_WALK_CHASE_H
#define NG_WALK_CHASE_H

#include "core/walk/walker_state.h"

/* Whether a goal is so near the walker's last that its route is worth keeping. */
bool ng_goal_moves_little(const ng_walker *walker, ng_vec3 goal);
/* Whether its options or its field have `within`. */
bool ng_walker_has_range(const ng_walker *walker);
bool ng_walker_is_within_range(const ng_walker *walker);
/* Leads the end of the route on to the goal, or notes that it lags. False when there is no memory. */
bool ng_mend_route(ng_walker *walker);
/* Whether the goal has moved so far that a search may find a clearly better way. */
bool ng_chase_needs_search(const ng_walker *walker);

#endif
