/* Pulling a body's line tight round the true shapes. */
#ifndef NG_PLAN_SMOOTHING_WRAP_H
#define NG_PLAN_SMOOTHING_WRAP_H

#include "core/plan/smoothing/smoother.h"

/* Finding the circles near a line that is taut on the cells: all that the line can meet as it is pulled tighter. */

/* Pulling a body's line on a flat world, which is taut on the cells, tight round the true shapes. */

typedef enum wrap_result { WRAP_DONE, WRAP_GAVE_UP, WRAP_NO_MEMORY } wrap_result;

/*
 * Replaces self->line, which must have two points or more, only with one that is tested to be no longer, to be clear,
 * and to have entry cells. It pays no heed to costs.
 */
wrap_result ng_wrap_shapes(smoother *self);

#endif
