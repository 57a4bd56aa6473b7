/* Moving about by the keys: flying, and going to the selection. */
#ifndef NG_VIEWER_MODEL_ROAMING_H
#define NG_VIEWER_MODEL_ROAMING_H

#include "viewer/model/viewer.h"

/* The bits of `flying`. */
enum {
    FLY_AHEAD = 1 << 0,
    FLY_BACK = 1 << 1,
    FLY_LEFT = 1 << 2,
    FLY_RIGHT = 1 << 3,
    FLY_UP = 1 << 4,
    FLY_DOWN = 1 << 5
};

void roam_hold_key(viewer *self, uint32_t way, bool is_held);
void roam_advance(viewer *self, double seconds);
/* Fits the selection into the view, or the scene if nothing is selected. */
void roam_focus(viewer *self);

#endif
