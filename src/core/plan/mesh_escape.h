/* Where to flee to in a sparse world. */
#ifndef NG_PLAN_MESH_ESCAPE_H
#define NG_PLAN_MESH_ESCAPE_H

#include "core/search/search.h"

/* For a start that is ready. `cost` and `end` are in cells. False when there is no memory. */
bool ng_choose_escape_on_mesh(ng_search *search, const ng_grid *grid, query_end start, ng_points threats, double cost,
                              ng_vec3 *end);

#endif
