/* Members who share a goal: how much room they will take there, and where in that each should stop. */
#ifndef NG_CROWD_WAYS_GATHERINGS_H
#define NG_CROWD_WAYS_GATHERINGS_H

#include "core/crowd/crowd_state.h"

/* Tells each who has company how large its gathering is, and where it is in that. */
void ng_tally_gatherings(ng_crowd *crowd);
/* For one who is on its last leg: moves its place to where it is in the gathering, as far as it can go there. */
void ng_choose_place(gathering *own, const ng_walker *walker);
/* The same for one who has set out again, and whose place is the nearest free room. */
void ng_head_for_room(gathering *own, const ng_walker *walker);

#endif
