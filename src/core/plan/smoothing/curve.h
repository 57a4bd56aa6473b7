/* Rounding the corners of a line. */
#ifndef NG_PLAN_SMOOTHING_CURVE_H
#define NG_PLAN_SMOOTHING_CURVE_H

#include "core/plan/smoothing/smoother.h"

/* Replaces self->line with its curve, which costs little more than `cost`. False when there is no memory. */
bool ng_round_corners(smoother *self, double cost);

#endif
