/* Instances for the paths, their ends and their walkers. */
#ifndef NG_VIEWER_MODEL_PICTURE_MARKERS_H
#define NG_VIEWER_MODEL_PICTURE_MARKERS_H

#include "viewer/model/picture/sources.h"
#include "viewer/model/shapes/shape_table.h"

/* The goal's flag, from the centre of its ball and in that ball's radii. */
#define GOAL_FLAG_HEIGHT 3.5f
#define GOAL_FLAG_WIDTH 1.5f

void markers_build_routes(shape_table *shapes, const picture_sources *from);
void markers_build_walkers(shape_table *shapes, const picture_sources *from);
/* The ball on one end of a path. Its size follows the zoom. */
instance end_marker(const picture_sources *from, uint32_t number, path_end end);

#endif
