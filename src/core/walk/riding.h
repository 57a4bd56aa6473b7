/* Ground that moves or turns carries those who stand on it, and their goals if those are on it too. */
#ifndef NG_WALK_RIDING_H
#define NG_WALK_RIDING_H

#include "core/walk/walker_state.h"

/* Allows for the moves since the last call, and returns whether it was carried. It writes to the struct alone. */
bool ng_ride_ground(ng_walker *walker);
/* After edits: goes along with the ground under it, and begins its route from there. */
void ng_walker_follow_ground(ng_walker *walker);

#endif
