/* What a planner makes of a query. It lies in the search's scratch, until the next query. */
#ifndef NG_PLAN_ANSWER_H
#define NG_PLAN_ANSWER_H

#include "core/plan/route.h"

/* A cell where a path of cells begins, turns or ends. */
typedef struct turning_cell {
    ng_cell cell;
    bool is_before_link;
} turning_cell;

typedef NG_ARRAY(turning_cell) turning_cells;

typedef struct answer {
    route route; /* It has no points without a path. */
    ng_path_info info;
    const ng_grid *grid;
    size_t goal_number;
    ng_vec3 from, to;   /* As they were asked for, in world units. */
    ng_vec3 exact_goal; /* Where the route would end if it did not keep to centres. */
    bool keeps_to_centers;
    /* How a path divides the route's lines, unless the planner has had to. */
    double spacing;
    bool has_every_center;
    turning_cells cells; /* Only from a planner on cells. */
} answer;

#endif
