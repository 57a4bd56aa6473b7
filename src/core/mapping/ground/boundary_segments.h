/* Joining boundary points that lie in a row, so that a straight wall takes two points and not one for each cell. */
#ifndef NG_MAPPING_GROUND_BOUNDARY_SEGMENTS_H
#define NG_MAPPING_GROUND_BOUNDARY_SEGMENTS_H

#include "core/mapping/ground/boundary_points.h"

/*
 * Appends the two ends of each segment for the points over some cells, and for those beyond the lattice where the
 * cells reach its edge. False when there is no memory.
 */
bool ng_join_boundary_points(const boundary_store *store, const walk_limits *body, cell_bounds cells,
                             cell_bounds lattice_cells, boundary_list *ends, const ng_allocator *allocator);

/* In cells: the most that a point lies beside its segment. */
static inline double furthest_aside(const walk_limits *body) {
    return NG_MIN(0.01, (body->min_clearance - body->radius) / 4);
}

/* A body that keeps this from the segments, and its clearance from their ends, keeps its radius from the ground. */
static inline double padding_of_segments(const walk_limits *body) {
    return body->radius + furthest_aside(body) + TOUCH / 2;
}

#endif
