/* An answer: what a planner makes of a query. It lies in the search's scratch, until the next query. */
#ifndef NG_PLAN_ANSWER_H
#define NG_PLAN_ANSWER_H

#include "core/plan/route.h"
#include "core/plan/smoothing/smoother.h"
#include "core/queries/ends.h"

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

/* What is known of a query before its line is drawn. */
typedef struct answer_request {
    const ng_grid *grid;
    const ng_options *options;
    ng_path_info info;
    ng_vec3 from, to;
    query_end start, goal;
} answer_request;

/* Leaves it without a route. */
void ng_answer_begin(answer *self, const answer_request *request);
/* Appends the smoother's line, with its arcs. False when there is no memory. */
bool ng_route_add_stretch(route *self, const smoother *work);
/* Sums up the length of the finished route. */
void ng_answer_measure(answer *self);

#endif
