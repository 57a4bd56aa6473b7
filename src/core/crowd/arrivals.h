/*
 * Judging who has arrived. Members stop where they get no further, which proves nothing. So twice a second, and once
 * more when all are at rest, each is held to its goal. One who is short of it sets out again.
 */
#ifndef NG_CROWD_ARRIVALS_H
#define NG_CROWD_ARRIVALS_H

#include "core/crowd/crowd.h"

/* Does so if it is time to. False when there is no memory. */
bool ng_review_arrivals(ng_crowd *crowd, bool is_anyone_busy);

#endif
