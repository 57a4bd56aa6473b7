/* An obstacle's true shape in 3D, in cells. */
#ifndef NG_WORLD_SOLID_H
#define NG_WORLD_SOLID_H

#include "world/lattice.h"

/* A box of `half` extents, padded by `radius`. A sphere's box is a point and a capsule's is a segment along y. */
typedef struct solid {
    uint32_t shape;
    ng_vec3 center;
    ng_vec3 axes[3];
    double half[3];
    double radius;
} solid;

ng_quat ng_quat_normalize(ng_quat q);
void ng_quat_axes(ng_quat rotation, ng_vec3 axes[3]);

/* Reads and checks a caller's obstacle. */
ng_status ng_obstacle_import(ng_obstacle *ours, const ng_obstacle *theirs, ng_error *error);

void ng_solid_init(solid *made, const ng_obstacle *obstacle, const lattice *on);
/* Half the extents of the upright box around it. */
ng_vec3 ng_solid_reach(const solid *self);
/* Corner `n` of a box has bit a of n set when it lies on the positive side of axis a. */
ng_vec3 ng_solid_corner(const solid *self, int n);
/* From a point of the plane; 0 inside. */
double ng_solid_distance(const solid *self, vec2 point);
/* The axis of a box that points straight up or down, or -1. */
int ng_solid_upright_axis(const solid *self);

#endif
