/* Going through the facets of any obstacle that lie in some part of the world. Lengths are in cells. */
#ifndef NG_GEOMETRY_MESH_SURFACE_H
#define NG_GEOMETRY_MESH_SURFACE_H

#include "geometry/mesh/facet.h"
#include "geometry/solid.h"

/* It returns true to end the visit, and the visit then returns true. */
typedef bool facet_visitor(void *context, const facet *found);

typedef struct facet_search {
    bounding_box within;
    bool is_along_line; /* Then only those near the line from `from` to `to` are wanted. */
    ng_vec3 from, to;
    ng_vec3 padding; /* How near, along each axis. */
    facet_visitor *visit;
    void *context;
} facet_search;

/* Visits those whose bounds overlap the box. Spheres and capsules get facets that are within 1/50 of a cell of them. */
bool ng_visit_facets(const ng_obstacle *obstacle, const lattice *on, const facet_search *search);

/* Whether a point is within the solid part of an obstacle, or within TOUCH of a sphere, a box or a capsule. */
bool ng_obstacle_holds(const ng_obstacle *obstacle, const lattice *on, ng_vec3 point);

typedef struct ray_hit {
    double share; /* Of the way from one end to the other. */
    ng_vec3 normal;
} ray_hit;

/* Whether the line meets the surface before `first->share` of the way. If so, writes where it first does. */
bool ng_ray_meets_obstacle(const ng_obstacle *obstacle, const lattice *on, ng_vec3 from, ng_vec3 to, ray_hit *first);

static inline bounding_box box_over(cell_bounds cells, double low, double high) {
    return (bounding_box){{cells.first_i, low, cells.first_k}, {cells.last_i + 1, high, cells.last_k + 1}};
}

static inline bounding_box upright_line_through(vec2 point) {
    return (bounding_box){at_height(point, -INFINITY), at_height(point, INFINITY)};
}

#endif
