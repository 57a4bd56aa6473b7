/* Sizing and lifting the marks that stand on the ground. */
#ifndef NG_VIEWER_MODEL_PICTURE_SIZES_H
#define NG_VIEWER_MODEL_PICTURE_SIZES_H

#include "viewer/model/picture/sources.h"

#include <math.h>

/* A share of a cell, but never so small that it cannot be seen. */
static inline float visible_size(const picture_sources *from, float cell_share, float pixels) {
    float scale = fmaxf(1, from->camera->height / 800);
    return fmaxf(cell_share * (float)from->doc->world_info.cell_size, pixels * scale * camera_pixel_size(from->camera));
}

static inline vec3s raised(vec3s point, float height) {
    point.y += height;
    return point;
}

#endif
