/*
 * The models of motion, which turn where a walker wants to go into where it gets. On rails it keeps exactly to its
 * route. Steered, it turns and speeds up only so fast, and the walls keep it at its radius.
 */
#ifndef NG_WALK_MOTION_H
#define NG_WALK_MOTION_H

#include "core/queries/contact/slide.h"
#include "core/walk/walker.h"

/* In cells a second, where it stands. */
double ng_walker_pace(const ng_walker *walker);

/* Whether it is on a link, at the start of one, or on its way out from under something, where steering has no say. */
bool ng_walker_is_on_rails(const ng_walker *walker);
void ng_walker_run_on_rails(ng_walker *walker, double seconds, bool stops_where_rails_end);
/* For the link that is next on its route. */
void ng_begin_crossing(ng_walker *walker, const route_link *taken);
void ng_walker_settle_on_ground(ng_walker *walker);

/* The next piece of a step of which so much is left, for a body that covers so many of its radii a second. */
double ng_substep_length(double left, double radii_a_second, int substeps_left);
/* As near to `wanted` as its limits allow, on its way to a point `distance` away. It turns to face that way. */
vec2 ng_limit_velocity(ng_walker *walker, vec2 wanted, double distance, double seconds);
/* The same for one that follows no route, as when it makes way. */
vec2 ng_limit_step_aside(ng_walker *walker, vec2 wanted, double seconds);
/* Keeps a move off the walls within `reach`. Returns whether there may be any, and then writes them. */
bool ng_confine_move(const ng_walker *walker, bool follows_route, double reach, vec2 *move, walls *around);
void ng_move_by(ng_walker *walker, vec2 move, double seconds);
/* For one that has got there by other means. */
void ng_move_to(ng_walker *walker, ng_vec3 position, double seconds);

#endif
