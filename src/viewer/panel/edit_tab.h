/* The tools, what is selected, and the list of objects. */
#ifndef NG_VIEWER_PANEL_EDIT_TAB_H
#define NG_VIEWER_PANEL_EDIT_TAB_H

#include "viewer/panel/model.h"

void draw_edit_tab(viewer *self);

#endif
