/*
 * A straight line in a sparse world, followed in stretches: a whole polygon at a time, and a cell at a time where it
 * runs beside the mesh.
 */
#ifndef NG_QUERIES_SPARSE_MESH_TRAIL_H
#define NG_QUERIES_SPARSE_MESH_TRAIL_H

#include "core/queries/sparse/locate.h"

typedef struct mesh_trail {
    const ng_grid *grid;
    vec2 from, way;
    double length;
    /* The stretch at hand, as distances along the line. */
    double first, last;
    const mesh_polygon *polygon; /* That it is in, or else the nearest to its end. NULL if there is none close by. */
    bool is_on_mesh;
    bool begins_on_mesh, ends_on_mesh; /* Of one that is not. */
    double height, measured_at;        /* Of the ground, where that was last needed. */
} mesh_trail;

/* Both go to the next stretch, and return whether it has a polygon. It may be followed on all the same. */
bool ng_mesh_trail_begin(mesh_trail *made, const ng_grid *grid, ng_vec3 from, vec2 to);
bool ng_mesh_trail_advance(mesh_trail *self);

/* Of the ground at the end of the stretch. */
double ng_mesh_trail_height(mesh_trail *self);

/* Whether a line stays in the polygons, as far as their portals tell. It takes no ray. */
bool ng_stays_on_mesh(const ng_grid *grid, ng_vec3 from, vec2 way, double length);

static inline vec2 mesh_trail_point(const mesh_trail *self, double distance) {
    return vec2_along(self->from, self->way, distance);
}

static inline bool is_last_stretch(const mesh_trail *self) {
    return self->last >= self->length;
}

#endif
