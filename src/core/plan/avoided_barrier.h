/* Where the areas that a query avoids cut off ends that the cells join. */
#ifndef NG_PLAN_AVOIDED_BARRIER_H
#define NG_PLAN_AVOIDED_BARRIER_H

#include "core/grid/grid.h"

#include <navgrid/barrier.h>

/* Leaves `found` alone if there is a way. Of the options it heeds `avoid`, `snap` and `within`. `way` is worked in. */
ng_status ng_find_avoided_barrier(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_vec3 goal,
                                  const ng_options *options, ng_path *way, ng_barrier *found, ng_error *error);

#endif
