/* From a search's turning cells to the line that a path follows. */
#ifndef NG_PLAN_SMOOTHING_SMOOTH_H
#define NG_PLAN_SMOOTHING_SMOOTH_H

#include "core/plan/smoothing/smoother.h"

/* Rounding the corners of a line. */

/* Each leaves its result in self->line, and returns false when there is no memory. */

/* From `from` through the centres of self->turns to `to`. */
bool ng_join_centers(smoother *self, ng_vec3 from, ng_vec3 to);
/* The same line pulled taut, and with `is_curved` rounded. */
bool ng_smooth(smoother *self, ng_vec3 from, ng_vec3 to, bool is_curved);
/* Replaces self->line with its curve, which costs little more than `cost`. */
bool ng_round_corners(smoother *self, double cost);

#endif
