/* Barriers: all that stops a body near a short line, for any kind of probe, as outlines to keep some way from. */
#ifndef NG_QUERIES_CONTACT_BARRIERS_H
#define NG_QUERIES_CONTACT_BARRIERS_H

#include "core/grid/grid.h"

#include <navgrid/questions.h>

typedef struct barrier {
    const footprint *outline;
    double padding;
    uint32_t met;                /* NG_MET_*. */
    const ng_obstacle *obstacle; /* NULL unless that is known. */
    bool is_boundary;
} barrier;

typedef void barrier_visitor(void *context, const barrier *found);

typedef struct barrier_search {
    const ng_grid *grid;
    ng_vec3 from;
    vec2 to;
    table_cell floor; /* On ground, one that is close by. */
    double slack;     /* Those that are this much beyond their padding are wanted too. */
    bool is_ray;      /* It has no radius, and on ground leaves the ground's walls to the caller. */
    barrier_visitor *visit;
    void *context;
} barrier_search;

void ng_visit_barriers(const barrier_search *search);

/* Whether a line leads into a tile of a sparse world that is not loaded. */
bool ng_line_meets_unloaded(const ng_grid *grid, vec2 from, vec2 to);

/* Where the centre of a body, or a ray, may be in the world. */
typedef struct fence {
    vec2 low, high;
} fence;

fence ng_fence_of(const ng_grid *grid, bool is_ray);

#endif
