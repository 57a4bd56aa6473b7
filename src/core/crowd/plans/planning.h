/*
 * Giving members their routes, each in its turn and within the budget. A route that has been searched for is lent to
 * the neighbours who share its goal. If many others still do, one flood from the goal serves them all.
 */
#ifndef NG_CROWD_PLANS_PLANNING_H
#define NG_CROWD_PLANS_PLANNING_H

#include "core/crowd/crowd_state.h"

ng_status ng_plan_for_crowd(ng_crowd *crowd, ng_error *error);

#endif
