/* A path: a copy of an answer, with its points in world units. */
#ifndef NG_PLAN_PATH_H
#define NG_PLAN_PATH_H

#include "core/plan/cells.h"

struct ng_path {
    ng_allocator allocator;
    ng_path_info info;
    lattice lattice;
    route route;
    turning_cells cells;
    polyline points;
    NG_ARRAY(size_t) link_points; /* For each of the route's links, the point that it sets out from. */
    cell_planner *scratch;        /* NULL until it is filled from a field, where there is no search to work in. */
};

/* A failure leaves the path as it was. */
ng_status ng_path_fill(ng_path *path, const answer *found, ng_error *error);

#endif
