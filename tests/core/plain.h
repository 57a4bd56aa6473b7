/* Slow, obvious twins of the library's fast paths. They share no code with it but the turning of a vector. */
#ifndef TESTS_PLAIN_H
#define TESTS_PLAIN_H

#include "fixture.h"

/* From a point to the solid shape, in 3D; 0 inside. */
double plain_distance(const ng_obstacle *shape, ng_vec3 point);

/* The part of a shape between two heights, from above: the hull of some points, or a row of discs. */
typedef struct plain_outline {
    ng_vec3 points[64]; /* A disc's y is its radius. */
    int count;
    bool is_hull;
    ng_vec3 middle;
    double reach;
} plain_outline;

plain_outline plain_outline_of(const ng_obstacle *shape, double low, double high);
/* From a segment to the outline. Anything beyond `enough` may be given as infinity. */
double plain_clearance(const plain_outline *outline, ng_vec3 from, ng_vec3 to, double enough);

/* A copy of a grid's flags and factors. */
typedef struct plain_grid {
    int width, depth;
    uint8_t *walkable;
    float *factors;
    double *costs; /* From the last plain_dijkstra, in cells. */
} plain_grid;

plain_grid plain_copy(const fixture *from);
void plain_free(plain_grid *self);
bool plain_is_free(const plain_grid *self, int i, int k);
/* Infinite if the step is not allowed. */
double plain_step(const plain_grid *self, ng_cell from, ng_cell to, uint32_t diagonals);
void plain_dijkstra(plain_grid *self, const ng_cell *sources, int count, uint32_t diagonals);
double plain_cost(const plain_grid *self, ng_cell cell);
/* Numbers regions from 1 in order of first appearance. The caller frees them. */
uint32_t *plain_regions(const plain_grid *self, uint32_t diagonals);
/* Asserts that the fixture's path is made of allowed steps between these cells, and costs what it says. */
void plain_check_path(const plain_grid *self, const fixture *found, ng_cell start, ng_cell goal);

#endif
