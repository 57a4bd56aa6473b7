/* Solids that come and go: keeping out of the way of those that move steadily, and waiting for a door that swings. */
#ifndef NG_CROWD_TRAFFIC_H
#define NG_CROWD_TRAFFIC_H

#include "core/crowd/encounter.h"

/* Before a step: learns which solids move, and how. Both return false when there is no memory. */
bool ng_watch_traffic(ng_crowd *crowd);
/* Adds a solid to those that are watched, unless it is among them. It is looked for from `hint` on. */
bool ng_add_mover(ng_crowd *crowd, ng_obstacle_id id, size_t *hint);
/* The velocity nearest to the wanted one that keeps it from being run into. */
vec2 ng_keep_clear_of_traffic(const onlooker *viewer, vec2 wanted);

/* Takes note of edits, and keeps its route if what blocks that will soon be gone. */
void ng_await_blockage(const ng_crowd *crowd, member *own, ng_walker *walker);
/* For one who has just taken a better route: remembers the opening since `looked` that has made it so. */
void ng_remember_door(member *own, const ng_walker *walker, change_cursor looked);
/* For one who awaits a blockage: whether it has come up to that. */
bool ng_halts_at_blockage(const member *own, const ng_walker *walker);

#endif
