/* The order of a frame's work. */
#ifndef NG_VIEWER_MODEL_UPDATE_H
#define NG_VIEWER_MODEL_UPDATE_H

#include "viewer/model/viewer.h"

/* How long a frame may spend searching. */
#define FRAME_SEARCH_MS 1.5

/* Moves time on, searches for at most about `search_ms`, reads floors for half as long, and rebuilds what is stale. */
void viewer_update(viewer *self, double seconds, double search_ms);
/* Goes on with a long search, and with reading a large level, between two frames. */
void viewer_catch_up(viewer *self, double milliseconds);
/* Ages the notice and the flashes, and plays nothing. */
void viewer_pass_time(viewer *self, double seconds);
/* Whether the next frame would differ even without input. */
bool viewer_is_busy(const viewer *self);

#endif
