/* A query from its points to its cells: settles the ends, answers at once where regions can, and drives an engine. */
#ifndef NG_SEARCH_QUERY_H
#define NG_SEARCH_QUERY_H

#include "core/search/options.h"
#include "core/search/search.h"

#include <navgrid/path.h>

/* As ng_search_begin, for the nearest of some goals. There is at least one, and all has been checked. */
ng_status ng_query_begin(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                         const ng_options *options, ng_error *error);
ng_status ng_query_step(ng_search *search, uint64_t expansions, uint32_t *progress, ng_error *error);
/* Only settles the ends and the outcome of a query, which takes no memory for nodes. */
ng_status ng_query_settle(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                          const ng_options *options, ng_error *error);
/* Runs the current query to its end. If it has a path, writes its ends and turning cells in order. */
ng_status ng_query_finish(ng_search *search, cell_path *found, ng_error *error);

/* Once its answer has been taken. Its nodes can still be read. */
void ng_query_close(ng_search *search);
/* Ends a query for which there is no memory, and says so. */
ng_status ng_query_abandon(ng_search *search, ng_error *error);
/* The number of the goal that one of its targets is for. */
size_t ng_goal_of_target(const query *self, size_t target);
/* Frees all that a search holds for its queries on cells. */
void ng_query_release(ng_search *search);
/* Ends the current query, and makes every node of `map` unseen, for other work. NULL when there is no memory. */
nodes *ng_search_lend_nodes(ng_search *search, const cell_map *map);

static inline bool bears_on_searches(const ng_grid *grid, change_cursor since) {
    return has_changed(&grid->changes, since, CHANGE_ENTRIES | CHANGE_INDEX);
}

/* What edits mean for a search that is under way. It goes on if a fresh one would have done just the same so far. */

uint64_t ng_digest_of_ends(const query *self);
/* Of all that was settled before the engine began: the ends, the choice of engine, and the heuristic. */
uint64_t ng_digest_of_plan(const ng_search *search);
/* Lowers the horizon for the edits since the query last looked. The plan must be as it was. */
void ng_heed_edits(ng_search *search);

static inline bool is_past_horizon(const engine_run *run) {
    return run->horizon != UNREACHED && run->frontier >= run->horizon;
}

#endif
