/* Routes that need no search: a straight line, or the route of a neighbour who is going to the same place. */
#ifndef NG_CROWD_ROUTE_SHARING_H
#define NG_CROWD_ROUTE_SHARING_H

#include "core/crowd/crowd.h"

typedef enum attempt { ATTEMPT_FAILED, ATTEMPT_WORKED, ATTEMPT_NO_MEMORY } attempt;

/* Both add the journey to a candidate that has been begun, or leave it as it is. They add their cost to `work`. */
attempt ng_try_straight_journey(ng_walker *walker, uint64_t *work);
attempt ng_try_lent_journey(ng_walker *walker, const ng_walker *lender, uint64_t *work);

/* From how far off a route may be borrowed. The further it leads, the less a few steps at its start can matter. */
double ng_sharing_distance(const ng_walker *lender);
/* Whether two members are under way to one place, by the same rules. */
bool ng_share_goal(const ng_crowd *crowd, uint32_t number, uint32_t other);

#endif
