/* The one search or flood that a crowd has in hand, which it runs in slices. */
#ifndef NG_CROWD_PLANS_INQUIRY_H
#define NG_CROWD_PLANS_INQUIRY_H

#include "core/crowd/crowd_state.h"

enum { MOST_RESTARTS = 32 };

/* What a member's options come to in a crowd. */
ng_options ng_options_in_crowd(const ng_options *options, const ng_grid *grid);
/* Begins the inquiry that the planner describes. */
ng_status ng_begin_inquiry(crowd_planner *self, ng_error *error);
/* Takes up at most so many more cells. */
ng_status ng_advance_inquiry(crowd_planner *self, uint64_t cells, bool *is_done, ng_error *error);
/* Advances it by what is left of the budget. */
ng_status ng_work_on_inquiry(crowd_planner *self, bool *is_done, ng_error *error);
/* All that it has cost so far. */
uint64_t ng_work_of_inquiry(const crowd_planner *self);

#endif
