/* The panel's menu bar. */
#ifndef NG_VIEWER_PANEL_MENUS_H
#define NG_VIEWER_PANEL_MENUS_H

#include "viewer/panel/model.h"

void draw_menus(viewer *self);

#endif
