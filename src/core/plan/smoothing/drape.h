/* Laying a line on the ground: exact heights, and more points where the ground bends. */
#ifndef NG_PLAN_SMOOTHING_DRAPE_H
#define NG_PLAN_SMOOTHING_DRAPE_H

#include "core/plan/smoothing/smoother.h"

/* Whether cells are so large, beside a step, that a line from centre to centre may be more than a step off. */
bool ng_bends_hide_between_cells(const ng_grid *grid);
/* Replaces self->line with one that stays within a step of the ground. False when there is no memory. */
bool ng_drape_line(smoother *self);

#endif
