/*
 * Giving members their routes, each in its turn and within the budget. A crowd has one search or flood pending, which
 * it runs in slices. A route that has been searched for is shared with the neighbours who have its goal. If many others
 * still do, one flood from the goal serves them all.
 */
#ifndef NG_CROWD_PLANNING_H
#define NG_CROWD_PLANNING_H

#include "core/crowd/crowd.h"

enum { MOST_RESTARTS = 32 };

/* Begins the pending search that the planner describes. */
ng_status ng_begin_pending(crowd_planner *self, ng_error *error);
/* Takes up at most so many more cells. */
ng_status ng_advance_pending(crowd_planner *self, uint64_t cells, bool *is_done, ng_error *error);

ng_status ng_plan_for_crowd(ng_crowd *crowd, ng_error *error);

#endif
