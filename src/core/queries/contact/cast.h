/* Sending a ray or a body along the ground until it meets something. Lengths are in cells. */
#ifndef NG_QUERIES_CONTACT_CAST_H
#define NG_QUERIES_CONTACT_CAST_H

#include "core/geometry/footprint.h"
#include "core/queries/contact/barriers.h"

typedef struct cast {
    const ng_grid *grid;
    bool is_ray;
    bool passes_boundary;
    ng_vec3 from; /* In the world, and on the ground. */
    vec2 way;

    /* The answer. Set the distance to how far it may go. */
    touch first;
    uint32_t met;
    const ng_obstacle *obstacle;
    double padding; /* From where it stops to what it touches. */
    bool is_boundary;
    double height; /* Of the ground where it stops, to within a step. */
} cast;

void ng_cast(cast *self);

#endif
