/*
 * Row spans. A convex shape covers one unbroken run of each row of cell centres, so only the run's two ends need
 * finding. A shape is taken apart into discs, edges and slabs, each of which widens the rows that it reaches.
 */
#ifndef NG_GEOMETRY_COVERAGE_H
#define NG_GEOMETRY_COVERAGE_H

#include "core/geometry/footprint.h"

enum { COVERAGE_ROWS = 64 };

typedef struct coverage {
    int32_t first_k, last_k;
    bool wide_vectors;
    double reach[2][COVERAGE_ROWS];                       /* The greatest -x and the greatest x of each row. */
    int32_t first_i[COVERAGE_ROWS], count[COVERAGE_ROWS]; /* Once rounded. A count may be negative. */
} coverage;

/* Starts empty spans for as many of the rows as fit. */
void ng_coverage_begin(coverage *made, int32_t first_k, int32_t last_k);
/* Adds the points of the plane that are within `padding` of the solid, in 3D. */
void ng_coverage_add_solid(coverage *self, const solid *shape, double padding);
void ng_coverage_add_triangle(coverage *self, const ng_vec3 corners[3], double padding);
/* Adds the points that are within `padding` of the footprint. */
void ng_coverage_add_footprint(coverage *self, const footprint *shape, double padding);

/* Turns the spans into the cells, among the columns of `within`, whose centres are covered. */
void ng_coverage_round(coverage *self, cell_bounds within);

#endif
