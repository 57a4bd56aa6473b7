/* Commanding a crowd as in a strategy game. Orders are no part of the scene, and last until it is played again. */
#ifndef NG_VIEWER_MODEL_COMMAND_H
#define NG_VIEWER_MODEL_COMMAND_H

#include "viewer/model/viewer.h"

/* Makes the scene a crowd if it is not one. */
void command_toggle(viewer *self);
/* Selects those whose bodies' middles are seen between two corners. With `adds`, the others stay as they are. */
void command_select_box(viewer *self, vec2s corner, vec2s opposite, bool adds);
void command_deselect(viewer *self);
/* A click on a body selects it. One on the ground sends those who are selected there, or else adds a group. */
void command_click(viewer *self, bool is_shifted);

#endif
