/* Pulling a line taut on cells of uniform cost. */
#ifndef NG_PLAN_SMOOTHING_FUNNEL_H
#define NG_PLAN_SMOOTHING_FUNNEL_H

#include "core/plan/smoothing/smoother.h"

/*
 * Leaves in self->line the shortest line from `from` to `to` that passes each blocked cell on the side that self->turns
 * does. False when there is no memory.
 */
bool ng_pull_through_cells(smoother *self, ng_vec3 from, ng_vec3 to);

#endif
