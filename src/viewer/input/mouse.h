/* What the mouse does in the 3D view. */
#ifndef NG_VIEWER_INPUT_MOUSE_H
#define NG_VIEWER_INPUT_MOUSE_H

#include "viewer/model/viewer.h"

void pointer_press(viewer *self, pointer_button button, bool is_shifted);
void pointer_move(viewer *self, vec2s to);
void pointer_release(viewer *self, pointer_button button);
/* Positive steps go nearer to what is under the pointer. */
void pointer_zoom(viewer *self, float steps);

#endif
