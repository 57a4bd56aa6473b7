/* The heights under a straight line in a sparse world, where the upright plane through it cuts the true ground. */
#ifndef NG_QUERIES_SPARSE_SECTIONS_H
#define NG_QUERIES_SPARSE_SECTIONS_H

#include "core/grid/grid.h"

/* Samples that are evenly spread along a line, with both of its ends. */
typedef struct line_samples {
    float *heights;
    float *low, *high; /* Scratch. */
    int32_t last;
} line_samples;

/* Returns for how many of them the line stays by the mesh. */
int32_t ng_sample_sections(const ng_grid *grid, ng_vec3 from, vec2 to, line_samples samples);

#endif
