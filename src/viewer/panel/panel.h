/* The panel: files, the selected path and its search, the timeline and the layers. */
#ifndef NG_VIEWER_PANEL_PANEL_H
#define NG_VIEWER_PANEL_PANEL_H

#include "viewer/panel/model.h"

/* The tools, what is selected, and the list of objects. */

void draw_edit_tab(viewer *self);

/* The panel's menu bar. */

void draw_menus(viewer *self);

void draw_panel(viewer *self, float width);

#endif
