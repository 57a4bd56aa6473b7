/* The box that asks about a file. */
#ifndef NG_VIEWER_PANEL_QUESTIONS_H
#define NG_VIEWER_PANEL_QUESTIONS_H

#include "viewer/panel/model.h"

void draw_dialog(viewer *self);

#endif
