/*
 * Taking turns at passages. A member gets its turn when nobody who has one would meet it head on. A stream keeps the
 * passage for as long as it flows, until someone at the other end has waited too long.
 */
#ifndef NG_CROWD_WAYS_TURNS_H
#define NG_CROWD_WAYS_TURNS_H

#include "core/crowd/crowd_state.h"

/* Judges the claims that have just been made or renewed. */
void ng_grant_turns(ng_crowd *crowd);

#endif
