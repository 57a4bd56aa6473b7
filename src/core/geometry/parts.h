/* The convex parts of an obstacle: a sphere, a box or a capsule is one, and a mesh has one for each facet. */
#ifndef NG_GEOMETRY_PARTS_H
#define NG_GEOMETRY_PARTS_H

#include "core/geometry/facets.h"
#include "core/geometry/footprint.h"

/* One of the two is NULL. */
typedef struct convex_part {
    const solid *shape;
    const facet *triangle;
} convex_part;

/* It returns true to end the visit, and the visit then returns true. */
typedef bool part_visitor(void *context, convex_part part);

/* Visits at least the parts that a search would find facets of. The search's own visitor is not used. */
bool ng_visit_parts(const ng_obstacle *obstacle, const lattice *on, facet_search search, part_visitor *visit,
                    void *context);

/* False if none of the part is in the band. */
static inline bool outline_of_part(footprint *made, convex_part part, band heights) {
    return part.shape ? ng_footprint_init(made, part.shape, heights)
                      : ng_footprint_of_triangle(made, part.triangle->corners, heights);
}

static inline bounding_box bounds_of_part(convex_part part) {
    return part.shape ? box_around(part.shape->center, solid_reach(part.shape)) : facet_bounds(part.triangle);
}

static inline bool has_solid_inside(const ng_obstacle *obstacle) {
    return obstacle->mesh && obstacle->mesh->has_solid && !(obstacle->flags & NG_OBSTACLE_HOLLOW);
}

/* The same for heights above a plane through the origin that rises by `gradient`. */
static inline bool outline_on_slope(footprint *made, convex_part part, band heights, vec2 gradient) {
    if (part.shape) return ng_footprint_on_slope(made, part.shape, heights, gradient);
    ng_vec3 corners[3];
    for (int n = 0; n < 3; n++) corners[n] = sheared(part.triangle->corners[n], gradient);
    return ng_footprint_of_triangle(made, corners, heights);
}

#endif
