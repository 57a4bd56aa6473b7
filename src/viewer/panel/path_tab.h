/* The selected path, its search, the timeline and the crowd. */
#ifndef NG_VIEWER_PANEL_PATH_TAB_H
#define NG_VIEWER_PANEL_PATH_TAB_H

#include "viewer/panel/model.h"

void draw_path_tab(viewer *self);

#endif
