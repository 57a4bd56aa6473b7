/* Finding the solids along a line, without going through all that lie in the line's bounding box. */
#ifndef NG_WORLD_CORRIDOR_H
#define NG_WORLD_CORRIDOR_H

#include "world/obstacles.h"

typedef struct corridor {
    vec2 from, to;
    double radius;
    uint32_t layers;
} corridor;

/* It returns true to end the visit, and the visit then returns true. */
typedef bool obstacle_visitor(void *context, const ng_obstacle *obstacle);

/* Visits, once each, the solids on those layers whose bounds reach into the corridor. Its ends must be in the world. */
bool ng_visit_solids_along(const obstacles *all, corridor wanted, obstacle_visitor *visit, void *context);

#endif
