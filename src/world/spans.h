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
    double left[SPAN_ROWS], right[SPAN_ROWS];
} spans;

/* Starts empty spans for as many of the rows as fit. */
void ng_spans_begin(spans *made, int32_t first_k, int32_t last_k);
/* Adds the points of the plane that are within `padding` of the solid, in 3D. */
void ng_spans_add_solid(spans *self, const solid *shape, double padding);
/* Adds the points that are within `padding` of the footprint. */
void ng_spans_add_footprint(spans *self, const footprint *shape, double padding);

/* The cells of row `k` of `within` whose centres are covered. */
static inline area spans_row(const spans *self, int32_t k, area within) {
    int32_t first = ceil_cell(self->left[k - self->first_k] - 0.5),
            last = floor_cell(self->right[k - self->first_k] - 0.5);
    return (area){NG_MAX(first, within.first_i), k, NG_MIN(last, within.last_i), k};
}

#endif
