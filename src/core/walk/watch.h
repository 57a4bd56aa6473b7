/* When a walker changes its route. */
#ifndef NG_WALK_WATCH_H
#define NG_WALK_WATCH_H

#include "core/walk/walker_state.h"

/* Why a walker would plan, from the weakest reason up. */
typedef enum plan_reason {
    NO_PLAN,
    PLAN_TO_COMPARE, /* It changes its route only for a clearly better one. */
    PLAN_AFRESH,     /* It changes to any that has a path. */
    PLAN_NEEDED
} plan_reason;

/*
 * Takes note of edits and of a moving goal, and tells whether it must plan or would gain by it. `stride` is how far it
 * is about to walk, in cells. False when there is no memory.
 */
bool ng_walker_review(ng_walker *walker, double stride, plan_reason *reason);
/* After it has planned: takes up the candidate, if that is called for. */
void ng_walker_weigh_candidate(ng_walker *walker, plan_reason reason);

#endif
