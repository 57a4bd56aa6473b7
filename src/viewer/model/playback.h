/* The controls of the timeline and of the search's replay. They show their own errors. */
#ifndef NG_VIEWER_MODEL_PLAYBACK_H
#define NG_VIEWER_MODEL_PLAYBACK_H

#include "viewer/model/viewer.h"

void playback_seek(viewer *self, double time);
/* Moves the timeline on, if it is playing. */
void playback_advance(viewer *self, double seconds);
void playback_toggle(viewer *self);
void playback_rewind(viewer *self);

void replay_restart(viewer *self);
/* These two begin a replay if none is under way. */
void replay_toggle(viewer *self);
void replay_step(viewer *self);
void replay_finish(viewer *self);

#endif
