/* Walls, floors and ramps that are drawn with a drag. */
#ifndef NG_VIEWER_MODEL_BUILDING_H
#define NG_VIEWER_MODEL_BUILDING_H

#include "viewer/model/viewer.h"

/* The box round a piece: from the middle of one bottom edge to that of the other. A ramp rises by its height. */
typedef struct piece {
    ng_vec3 from, to;
    double width, height;
} piece;

/* Where a drag would begin. False if the pointer is over the sky. */
bool building_find_start(const viewer *self, ng_vec3 *point);
/* What the drag has come to. False if it is too short. */
bool building_plan(const viewer *self, piece *planned);
/* Adds that to the scene. A flat world gets ground with its first floor or ramp. */
void building_finish(viewer *self);

#endif
