/* What a drag does to the end of a path, or to an obstacle. */
#ifndef NG_VIEWER_INPUT_DRAGGING_H
#define NG_VIEWER_INPUT_DRAGGING_H

#include "viewer/model/viewer.h"

/* Called when one is gripped. On ground, they note where it stands, so that a drag can take it over the ground. */
void take_end_by_foot(viewer *self);
void take_obstacle_by_foot(viewer *self);

void drag_end(viewer *self);
/* Each changes all the obstacles that are selected. */
void drag_obstacle(viewer *self);
void drag_handle(viewer *self);

#endif
