/* How near a point is to a footprint, and where a moving point first comes that near. */
#ifndef NG_GEOMETRY_TOUCH_H
#define NG_GEOMETRY_TOUCH_H

#include "geometry/footprint.h"

typedef struct touch {
    double distance; /* From the footprint, or along the way to it. */
    vec2 normal;     /* Away from it. Zero for a point inside it. */
} touch;

touch ng_footprint_gap(const footprint *self, vec2 point);
/*
 * Whether a point that goes the unit `way` comes within `padding` before first->distance. If so, writes where. One that
 * starts that near touches at once, unless it heads away.
 */
bool ng_footprint_first_touch(const footprint *self, vec2 from, vec2 way, double padding, touch *first);

#endif
