/* From a search's cells to a path's cost and points. */
#ifndef NG_PLAN_CELLS_H
#define NG_PLAN_CELLS_H

#include "core/plan/path.h"
#include "core/queries/ends.h"

/* What is known of a query once its cells are in `found`. */
typedef struct path_request {
    const ng_grid *grid;
    const ng_options *options;
    ng_path_info info;
    ng_vec3 from, to;
    query_end start, goal;
} path_request;

ng_status ng_path_fill(ng_path *path, const path_request *request, ng_error *error);

#endif
