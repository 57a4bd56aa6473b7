/*
 * Following a route loosely. A member heads for its next corner from wherever the others have put it, takes the one
 * after as soon as it can see that, and gives a corner a berth if others are rounding it on the inside.
 */
#ifndef NG_CROWD_WAYS_COURSE_H
#define NG_CROWD_WAYS_COURSE_H

#include "core/crowd/crowd_state.h"

/* In radii. */
#define WIDEST_BERTH 24

/* For a member that has a leg to walk. Passes the corners that it is done with, and returns the point to head for. */
vec2 ng_keep_course(member *own, ng_walker *walker, uint32_t number);

#endif
