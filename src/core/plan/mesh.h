/* The planner on the navigation mesh. The cells settle its ends, so it finds a way just when they have one. */
#ifndef NG_PLAN_MESH_H
#define NG_PLAN_MESH_H

#include "core/plan/mesh_line.h"
#include "core/search/query.h"

/* Regions know nothing of avoided areas. So a partial path may need a flood, to find what is nearest. */
typedef enum mesh_phase { TO_TARGETS, FLOODING, TO_NEAREST } mesh_phase;

typedef struct mesh_planner {
    mesh_search search;
    mesh_line line;
    mesh_phase phase;
    bool has_searched;
    line_end start, goal;
    uint64_t expanded_before; /* In earlier phases. */
} mesh_planner;

/* For an end that is ready. */
void ng_locate_mesh_end(const mesh_problem *problem, query_end end, line_end *found);
void ng_mesh_planner_destroy(mesh_planner *self);

ng_status ng_mesh_begin(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                        const ng_options *options, ng_error *error);
ng_status ng_mesh_step(ng_search *search, uint64_t expansions, uint32_t *progress, ng_error *error);
ng_status ng_mesh_finish(ng_search *search, answer **found, ng_error *error);
uint64_t ng_mesh_work_per_expansion(const ng_search *search);

/* Whether the polygons that the search has come to are still there. */
bool ng_mesh_search_is_current(const ng_search *search);

#endif
