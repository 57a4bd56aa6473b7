/* Ground that moves or turns carries those who stand on it, and their goals if those are on it too. */
#ifndef NG_WALK_RIDING_H
#define NG_WALK_RIDING_H

#include "core/walk/walker_state.h"

/* After edits: goes along with the ground under it, and begins its route from there. */
void ng_walker_follow_ground(ng_walker *walker);

#endif
