/*
 * Queues at gates. Nothing needs marking: one who is held up looks for the narrowest place ahead. The wait there is
 * worked out from the width and from who is coming, and not measured, so it does not lag behind those who change queue.
 */
#ifndef NG_CROWD_QUEUES_H
#define NG_CROWD_QUEUES_H

#include "core/crowd/encounter.h"

/* Finds new queues, forgets old ones, works out the waits, and lists the waiters. False when there is no memory. */
bool ng_review_queues(ng_crowd *crowd);
/* The first on a route of the walker's. Those that `other` passes too do not count, unless it is NULL. */
queue_place ng_place_in_queue(const ng_crowd *crowd, const ng_walker *walker, const walked_route *way,
                              const walked_route *other);
/* Adds a queue at the narrowest place of a route within `distance`, unless `other` passes there too. False when there
 * is no memory. */
bool ng_open_queue(ng_crowd *crowd, const ng_walker *walker, const walked_route *way, const walked_route *other,
                   double distance);
/* Seconds: for a member that has this place, and for one who would join there. */
double ng_wait_in_queue(const ng_crowd *crowd, uint32_t number, queue_place place);
double ng_wait_of_newcomer(queue_place place);
/* With -1 it leaves. */
void ng_join_queue(const ng_crowd *crowd, uint32_t number, queue_place place, int sign);

/* For one who waits for its side's turn: whether it must halt; and its way out from before the gate, as a share of its
 * pace. */
bool ng_is_near_gate(const ng_crowd *crowd, const member *own, const ng_walker *walker);
vec2 ng_way_clear_of_gate(const onlooker *viewer);

/* For one who spreads over a gate: the point to head for, in place of `aim`. */
vec2 ng_aim_in_gate(const ng_crowd *crowd, member *own, const ng_walker *walker, bool glances, vec2 aim);
/*
 * One who is jostled right before a narrow gate heads through it. Its route would lead it to a corner beside it, and so
 * head on into one who comes round the other jamb. False if it is not there.
 */
bool ng_aim_from_mouth_of_gate(const ng_crowd *crowd, const member *own, const ng_walker *walker, vec2 *aim);

static inline bool route_passes(const walked_route *way, const ng_walker *walker, const gate *wanted) {
    size_t after;
    return way && isfinite(ng_distance_to_gate(way, walker->position, wanted, &after));
}

static inline bool is_on_storey_of_gate(const gate *across, double height) {
    return height >= across->heights.low && height <= across->heights.high;
}

#endif
