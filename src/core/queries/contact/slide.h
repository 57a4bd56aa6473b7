/*
 * Sliding along walls. Every barrier is convex, so it lies behind the line that touches it where it is nearest. A move
 * that keeps in front of all those lines is safe all the way. Lengths are in cells.
 */
#ifndef NG_QUERIES_CONTACT_SLIDE_H
#define NG_QUERIES_CONTACT_SLIDE_H

#include "core/grid/grid.h"

enum { MAX_WALLS = 16 };
#define OPEN_REACH 0.5
/* The most that one move leads out of a wall. */
#define WAY_OUT 0.25

typedef struct wall {
    vec2 normal;
    double gap; /* How far the body may go towards it. Negative if it is too near already. */
} wall;

typedef struct walls {
    int count;
    double reach; /* No move that is this short meets any other. */
    wall items[MAX_WALLS];
} walls;

/* For a body that stands on the ground and will move at most `reach`. */
void ng_find_walls(walls *made, const ng_grid *grid, ng_vec3 point, double reach);
/* Adds those that keep its centre out of the cost areas of some layers, unless it is in one of that layer already. */
void ng_add_avoided_walls(walls *self, const ng_grid *grid, uint32_t avoid, ng_vec3 point);

/* Where there are too many, the furthest is left out, and moves must stop short of it. */
void ng_add_wall(walls *self, wall added);
/* Whether any move of up to OPEN_REACH is safe without a look for walls. */
bool ng_is_in_the_open(const ng_grid *grid, ng_vec3 point);
/* The safe move that is nearest to `wanted`. It leads a little way out of walls that are too near, where it can. */
vec2 ng_keep_off_walls(const walls *self, vec2 wanted);
/* Where a body that stands on the ground ends up. */
ng_vec3 ng_slide(const ng_grid *grid, ng_vec3 from, vec2 move);

#endif
