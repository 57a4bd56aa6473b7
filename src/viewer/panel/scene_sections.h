/* The panel's sections on the obstacles, the links and the world. */
#ifndef NG_VIEWER_PANEL_SCENE_SECTIONS_H
#define NG_VIEWER_PANEL_SCENE_SECTIONS_H

#include "viewer/panel/model.h"

void draw_obstacle_section(viewer *self);
void draw_link_section(viewer *self);
void draw_world_section(viewer *self);

#endif
