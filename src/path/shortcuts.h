/* Shortening self->line by trial: every change is a straight line that is clear and costs no more than what it
 * replaces. */
#ifndef NG_PATH_SHORTCUTS_H
#define NG_PATH_SHORTCUTS_H

#include "path/smoother.h"

/* Drops the points that a straight line can skip. */
void ng_take_shortcuts(smoother *self);
/* Slides and cuts the corners until the line hugs the true shapes, or the edges of dear ground. */
bool ng_tighten(smoother *self);

#endif
