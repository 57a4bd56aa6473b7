/* Passages: finding the next one on a member's route, and taking turns at it. */
#ifndef NG_CROWD_PASSAGES_H
#define NG_CROWD_PASSAGES_H

#include "core/crowd/crowd.h"

/* Looks again if it is time to. `widest` is the largest radius in the crowd. */
void ng_scan_for_passage(member *own, const ng_walker *walker, uint32_t number, double widest, double clock);

/*
 * Taking turns at passages. A member gets its turn when nobody who has one would meet it head on. A stream keeps the
 * passage for as long as it flows, until someone at the other end has waited too long.
 */

/* Judges the claims that have just been made or renewed. */
void ng_grant_turns(ng_crowd *crowd);

#endif
