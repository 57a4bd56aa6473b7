/*
 * Following a route loosely, for a lone walker that is steered and for a member of a crowd alike. It heads for its next
 * corner from wherever it has got to, and takes the one after as soon as it can see that.
 */
#ifndef NG_WALK_FOLLOWER_H
#define NG_WALK_FOLLOWER_H

#include "core/walk/walker.h"

/* How widely it rounds its next corner, so as to leave the inside to those beside it. */
typedef struct corner_offset {
    double side; /* 1 if the route turns left there, -1 if right, and 0 if it does not turn. */
    double width;
    double room; /* The most that the width can be; negative until that is measured. */
    vec2 corner;
} corner_offset;

/*
 * For one with a leg to walk. Passes the corners that it is done with, but by no short cut through a closed gate. Now
 * and then it glances along its route, and returns true; with `may_replan` it then asks for another if it has stalled
 * out of sight of its corner.
 */
bool ng_follow_route(ng_walker *walker, corner_offset wide, gate_list closed, bool may_replan);
/* After a move. One that does not try to get anywhere is not stalled. */
void ng_note_headway(ng_walker *walker, bool tries, double pace, double seconds);
/* How near it must come to where it stops. Sliding keeps a hair more room from a wall than a goal may have. */
double ng_stop_tolerance(const ng_walker *walker);
/* For one whose next point is its end or the start of a link. Returns whether it is there, and then passes it. */
bool ng_reach_stop(ng_walker *walker, double tolerance);
/* Notes whether it has arrived. */
void ng_walker_conclude(ng_walker *walker);

static inline bool is_stalled(const ng_walker *walker) {
    return walker->stalled_for > LONGEST_STALL_ON_ROUTE;
}

/* It does not stride past its aim, which could carry it into the wall beyond. */
static inline double pace_towards(const ng_walker *walker, double pace, double distance, bool stops_there,
                                  double seconds) {
    return NG_MIN(pace, (distance + (stops_there ? 0 : body_radius_of(walker) * CORNER_LEEWAY)) / seconds);
}

#endif
