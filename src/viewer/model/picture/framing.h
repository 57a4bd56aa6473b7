/* Choosing what the camera must fit in: the level, or the grid with what is on and under it, and the path's ends. */
#ifndef NG_VIEWER_MODEL_PICTURE_FRAMING_H
#define NG_VIEWER_MODEL_PICTURE_FRAMING_H

#include "viewer/model/picture/obstacles.h"
#include "viewer/model/picture/sources.h"
#include "viewer/model/picture/walls.h"

/* The obstacles and walls must be up to date. */
void frame_scene(orbit_camera *camera, const picture_sources *from, const shape_table *shapes,
                 const obstacle_shapes *obstacles, const map_walls *walls);

#endif
