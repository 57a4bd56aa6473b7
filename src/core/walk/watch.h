/* When a walker changes its route. */
#ifndef NG_WALK_WATCH_H
#define NG_WALK_WATCH_H

#include "core/walk/walker_state.h"

/*
 * Takes note of edits and of a moving goal, and raises its reason to plan. `stride` is how far it
 * is about to walk, in cells. False when there is no memory.
 */
bool ng_walker_review(ng_walker *walker, double stride);
/* After it has planned: takes up the candidate, if that is called for. */
void ng_walker_weigh_candidate(ng_walker *walker);

#endif
