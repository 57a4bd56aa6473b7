/* A facet: one triangle of an obstacle's surface, where it lies in the world, in cells. */
#ifndef NG_GEOMETRY_FACETS_H
#define NG_GEOMETRY_FACETS_H

#include "core/geometry/geometry.h"
#include "core/geometry/solid.h"

typedef struct facet {
    ng_vec3 corners[3]; /* If it bounds a solid, they are wound to face out of it. */
    uint8_t rims;       /* Bit n: the surface ends at the edge from corner n to the next. */
    uint8_t flats;      /* Bit n: it goes on there in the same plane. */
    bool bounds_solid;
} facet;

/* Where a facet crosses an upright plane of constant z. */
typedef struct row_cut {
    ng_vec3 left, right;
    bool faces_up;
} row_cut;

/* As long as twice its area. */
static inline ng_vec3 facet_normal(const facet *self) {
    return vec3_cross(vec3_sub(self->corners[1], self->corners[0]), vec3_sub(self->corners[2], self->corners[0]));
}

static inline bounding_box facet_bounds(const facet *self) {
    return box_with(box_with((bounding_box){self->corners[0], self->corners[0]}, self->corners[1]), self->corners[2]);
}

/*
 * Two facets that share an edge cut it in the very same place. So if each takes x from its left end up to but not
 * including its right one, every point falls in exactly one of them.
 */
NG_INLINE bool facet_cut_row(const facet *self, double z, row_cut *cut) {
    const ng_vec3 *corners = self->corners;
    bool beyond[3] = {corners[0].z > z, corners[1].z > z, corners[2].z > z};
    if (beyond[0] == beyond[1] && beyond[1] == beyond[2]) return false;
    ng_vec3 ends[2] = {{0, 0, 0}, {0, 0, 0}};
    for (int n = 0; n < 3; n++) {
        int next = n == 2 ? 0 : n + 1;
        if (beyond[n] == beyond[next]) continue;
        ng_vec3 near = corners[beyond[n] ? next : n];
        ng_vec3 far = corners[beyond[n] ? n : next];
        ends[beyond[n]] = vec3_mix(near, far, (z - near.z) / (far.z - near.z));
    }
    bool faces_up = ends[0].x < ends[1].x;
    *cut = (row_cut){ends[!faces_up], ends[faces_up], faces_up};
    return true;
}

static inline bool cut_holds(const row_cut *self, double x) {
    return self->left.x <= x && x < self->right.x;
}

static inline double cut_height(const row_cut *self, double x) {
    return self->left.y + (self->right.y - self->left.y) * ((x - self->left.x) / (self->right.x - self->left.x));
}

/* What going up through the cut adds to the number of solids that one is in. */
static inline int cut_entry(const facet *cut_facet, const row_cut *cut) {
    if (!cut_facet->bounds_solid) return 0;
    return cut->faces_up ? -1 : 1;
}

/* Going through the facets of any obstacle that lie in some part of the world. Lengths are in cells. */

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

/* Visits those that overlap the box, and some near it. Spheres and capsules get facets that are within 1/50 of a cell
 * of them. */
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

#endif
