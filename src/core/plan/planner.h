/* Planners: a query in, and a route out. All that lies above knows no more of how a route is found than this. */
#ifndef NG_PLAN_PLANNER_H
#define NG_PLAN_PLANNER_H

#include "core/plan/answer.h"
#include "core/search/search.h"

typedef struct planner {
    /* For the nearest of some goals, of which there is at least one. The points and the options have been checked. */
    ng_status (*begin)(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                       const ng_options *options, ng_error *error);
    ng_status (*step)(ng_search *search, uint64_t expansions, uint32_t *progress, ng_error *error);
    /* Runs what remains. It may be called again until the query is closed. */
    ng_status (*finish)(ng_search *search, answer **found, ng_error *error);
    void (*close)(ng_search *search);
    /* What one expansion costs, where 1 is about one of A*. */
    uint64_t (*work_per_expansion)(const ng_search *search);
} planner;

/* Finishes and closes the query that has been begun. */
ng_status ng_plan_finish(ng_search *search, answer **found, ng_error *error);
/* As ng_field_find_path. While the field is out of date, `search` finds the way to its goals. */
ng_status ng_plan_along_field(ng_search *search, const ng_field *field, ng_vec3 start, const ng_options *options,
                              answer **found, ng_error *error);
/* A whole search of the mesh, on any grid, that passes none of some gates. The options have been checked. */
ng_status ng_plan_detour(ng_search *search, const ng_grid *grid, const ng_vec3 ends[2], const ng_options *options,
                         gate_list closed, answer **found, ng_error *error);
/* Leads a route on along an answer that has a path, to its exact goal. False when there is no memory. */
bool ng_route_join(route *self, const ng_allocator *allocator, answer *found);

static inline uint64_t work_per_expansion(const ng_search *search) {
    return search->planner->work_per_expansion(search);
}

#endif
