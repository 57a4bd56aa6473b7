/* Text over the 3D view: the status, the hovered cell, the controls, the scores and questions. */
#ifndef NG_VIEWER_PANEL_VIEW_TEXT_H
#define NG_VIEWER_PANEL_VIEW_TEXT_H

#include "viewer/panel/model.h"

/* The box that asks about a file. */

void draw_dialog(viewer *self);

/* The view begins `left` units into the window. */
void draw_view_text(viewer *self, float left);

#endif
