/*
 * Steering: for a walker that cannot keep exactly to its route, because it turns and speeds up only so fast, or because
 * something else moves it. It heads for its next corner, and the walls keep it at its radius.
 */
#ifndef NG_WALK_STEERING_H
#define NG_WALK_STEERING_H

#include "core/walk/walker_state.h"

/* In cells a second, where it stands. */
double ng_walker_pace(const ng_walker *walker);
/* The most at which it can still slow down in time for each corner ahead, and for where it must stop. */
double ng_safe_pace(const ng_walker *walker, vec2 heading, double pace, double seconds);
/* Returns the share of its pace that it can keep up while it turns, without circling a point `distance` away. */
double ng_turn_towards(ng_walker *walker, vec2 heading, double distance, double pace, double seconds);
/* The velocity that is as near to `wanted` as it can reach in `seconds`. */
vec2 ng_accelerate(const ng_walker *walker, vec2 wanted, double seconds);
/* The velocity that it wants for the next `seconds`, within its limits. It turns to face that way. */
vec2 ng_steer(ng_walker *walker, double seconds);
/* Moves it to where it has got in `seconds`. Within `tolerance` of where it must stop, it counts as there. */
void ng_follow_loosely(ng_walker *walker, ng_vec3 position, double seconds, double tolerance);

#endif
