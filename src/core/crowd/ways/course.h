/*
 * Where a member heads: for its next corner, with a berth if others are rounding it on the inside, or for its place at
 * its goal.
 */
#ifndef NG_CROWD_WAYS_COURSE_H
#define NG_CROWD_WAYS_COURSE_H

#include "core/crowd/crowd_state.h"

/* For a member that has a leg to walk. Passes the corners that it is done with, and returns the point to head for. */
vec2 ng_keep_course(member *own, ng_walker *walker);

#endif
