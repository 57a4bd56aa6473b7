/* Putting a walker where it has not walked: where it is made or set, where a push takes it, or where ground carries it.
 */
#ifndef NG_WALK_PLACING_H
#define NG_WALK_PLACING_H

#include "core/walk/walker.h"

/* After edits: goes along with the ground under it, and begins its route from there. */
void ng_walker_follow_ground(ng_walker *walker);

#endif
