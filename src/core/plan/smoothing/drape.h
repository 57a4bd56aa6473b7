/* Laying a line on the ground: exact heights, and more points where the ground bends. */
#ifndef NG_PLAN_SMOOTHING_DRAPE_H
#define NG_PLAN_SMOOTHING_DRAPE_H

#include "core/plan/smoothing/smoother.h"

/* Whether cells are so large, beside a step, that a line from centre to centre may be more than a step off. */
bool ng_bends_hide_between_cells(const ng_grid *grid);
/* Replaces self->line with one that stays within a step of the ground. False when there is no memory. */
bool ng_drape_line(smoother *self);
/* Its two halves. The second is for a line whose corners have their exact heights. */
void ng_put_corners_on_ground(smoother *self);
bool ng_drape_legs(smoother *self);
/* Cuts a draped line into pieces of at most `spacing`, in world units. */
bool ng_space_on_ground(smoother *self, double spacing);

#endif
