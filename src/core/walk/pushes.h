/* Moves that a walker does not make of its own accord: the ground carries it, or the game pushes it. */
#ifndef NG_WALK_PUSHES_H
#define NG_WALK_PUSHES_H

#include "core/walk/walker.h"

/* After edits: goes along with the ground under it, and begins its route from there. */
void ng_walker_follow_ground(ng_walker *walker);

#endif
