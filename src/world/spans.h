/*
 * Row spans. A convex shape covers one unbroken run of each row of cell centres, so only the run's two ends need
 * finding. A shape is taken apart into discs, edges and slabs, each of which widens the rows that it reaches.
 */
#ifndef NG_WORLD_SPANS_H
#define NG_WORLD_SPANS_H

#include "world/footprint.h"

enum { SPAN_ROWS = 64 };

typedef struct spans {
    int32_t first_k, last_k;
    bool wide_vectors;
    double reach[2][SPAN_ROWS];                   /* The greatest -x and the greatest x of each row. */
    int32_t first_i[SPAN_ROWS], count[SPAN_ROWS]; /* Once rounded. A count may be negative. */
} spans;

/* Starts empty spans for as many of the rows as fit. */
void ng_spans_begin(spans *made, int32_t first_k, int32_t last_k);
/* Adds the points of the plane that are within `padding` of the solid, in 3D. */
void ng_spans_add_solid(spans *self, const solid *shape, double padding);
/* Adds the points that are within `padding` of the footprint. */
void ng_spans_add_footprint(spans *self, const footprint *shape, double padding);

/* Turns the spans into the cells, among the columns of `within`, whose centres are covered. */
void ng_spans_round(spans *self, area within);

#endif
