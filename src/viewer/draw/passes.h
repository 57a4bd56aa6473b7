/* The order in which the parts of the picture are drawn, and how. All must have been uploaded. */
#ifndef NG_VIEWER_DRAW_PASSES_H
#define NG_VIEWER_DRAW_PASSES_H

#include "viewer/draw/graphics.h"
#include "viewer/model/viewer.h"

void draw_shadows(const renderer *self, const viewer *shown);
void draw_scene(const renderer *self, const viewer *shown);

#endif
