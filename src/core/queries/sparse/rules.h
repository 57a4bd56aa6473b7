/* The rules of a sparse world. */
#ifndef NG_QUERIES_SPARSE_RULES_H
#define NG_QUERIES_SPARSE_RULES_H

#include "core/grid/grid.h"

/* The cost of a passable line, with `costs` in place of those of the areas on some layers. */
double ng_mesh_line_cost(const ng_grid *grid, ng_vec3 from, ng_vec3 to, const double *costs, uint32_t layers);

#endif
