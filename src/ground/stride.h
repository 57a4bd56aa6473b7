/*
 * A stride: a short, straight walk of a body with no radius over the true triangles. The ground is cut by the upright
 * plane through the walk, which leaves a drawing of line segments, and the walk follows those. Every rule about
 * steps, slopes, headroom and cracks is here.
 */
#ifndef NG_GROUND_STRIDE_H
#define NG_GROUND_STRIDE_H

#include "geometry/footprint.h"
#include "ground/site.h"

#include <navgrid/ground.h>

/* What the plane leaves of one facet. `from` and `to` are distances along the walk. */
typedef struct section {
    double from, to;
    double from_height, to_height;
    double slope; /* 0 for an upright one. */
    bool is_steep;
} section;

/* Set the site, and leave the rest zero. */
typedef struct strider {
    site *site;
    NG_ARRAY(section) sections;
    bool out_of_memory;
} strider;

typedef struct stride {
    bool arrives; /* It may then be over a gap or on a steep stretch all the same. */
    double height;
    ng_vec3 last_safe; /* Where it last stood on ground that it can walk. */
    uint32_t trouble;  /* NG_PLACE_*: what lies beyond that. */
    band stretch;      /* The heights that it has been at since. */
} stride;

stride ng_stride_to(strider *self, ng_vec3 from, vec2 to);
/* From a steep facet. It arrives as soon as it is on ground that it can walk, and only then. */
stride ng_stride_off_stretch(strider *self, ng_vec3 from, vec2 to);

#endif
