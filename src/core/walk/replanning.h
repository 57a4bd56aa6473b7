/* When a walker changes its route, and finding it one from exactly where it stands. */
#ifndef NG_WALK_REPLANNING_H
#define NG_WALK_REPLANNING_H

#include "core/plan/planner.h"
#include "core/plan/route.h"
#include "core/queries/depenetration.h"
#include "core/walk/walker.h"

#include <navgrid/search.h>

/* Works out walker->candidate. One that has nowhere to go gets only a way out, and only if it needs one. */
ng_status ng_walker_plan(ng_walker *walker, ng_search *search, ng_error *error);

/* The same in parts, for a crowd, which finds journeys in its own way. A journey sets out from the candidate's end. */
ng_status ng_begin_candidate(ng_walker *walker, ng_search *search, bool *needs_journey, ng_error *error);
/* The answer leads to `goal`, or along the walker's field. False when there is no memory. */
bool ng_add_journey(ng_walker *walker, answer *found, ng_vec3 goal);
void ng_end_candidate(ng_walker *walker);

/*
 * Takes note of edits and of a moving goal, and raises its reason to plan. `stride` is how far it
 * is about to walk, in cells. False when there is no memory.
 */
bool ng_walker_review(ng_walker *walker, double stride);
/* The part of that which is about edits. */
void ng_walker_notice_edits(ng_walker *walker);
/* After it has planned: takes up the candidate, if that is called for. */
void ng_walker_weigh_candidate(ng_walker *walker);

#endif
