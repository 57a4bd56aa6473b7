/* Painting cells as blocked or with a cost, and rubbing that out. */
#ifndef NG_VIEWER_MODEL_BRUSH_H
#define NG_VIEWER_MODEL_BRUSH_H

#include "viewer/model/viewer.h"

/* Paints the cells that the brush passes over on its way between two points. */
void brush_stroke(viewer *self, ng_vec3 from, ng_vec3 to);

#endif
