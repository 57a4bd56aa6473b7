/* The first phase of a substep: each member takes note of orders and edits, and shows the others where it means to go.
 */
#ifndef NG_CROWD_OBSERVING_H
#define NG_CROWD_OBSERVING_H

#include "core/crowd/crowd.h"

void ng_observe(ng_crowd *crowd, uint32_t number);
/* The second half of that, which is done again for one who has just got a route. */
void ng_take_snapshot(ng_crowd *crowd, uint32_t number);

#endif
