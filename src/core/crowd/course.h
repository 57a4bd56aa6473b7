/* Where a member heads: for its next corner, or for its place among those who share its goal. */
#ifndef NG_CROWD_COURSE_H
#define NG_CROWD_COURSE_H

#include "core/crowd/crowd.h"

/* Tells each who has company how large its gathering is, and where it is in that. */
void ng_tally_gatherings(ng_crowd *crowd);

/*
 * For a member that has a leg to walk. Passes the corners that it is done with, and returns the point to head for. One
 * who knows its way does not plan again when it stalls.
 */
vec2 ng_keep_course(member *own, ng_walker *walker, bool knows_way);

#endif
