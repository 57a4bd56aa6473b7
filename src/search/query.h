/* A query from its points to its cells: settles the ends, answers at once where regions can, and drives an engine. */
#ifndef NG_SEARCH_QUERY_H
#define NG_SEARCH_QUERY_H

#include "clearance/ends.h"
#include "search/choice.h"

#include <navgrid/path.h>

typedef struct query {
    const ng_grid *grid; /* NULL before the first, and after one that ran out of memory. */
    ng_vec3 from, to;
    ng_options options;
    uint64_t epoch;
    lattice lattice;

    query_end start, goal;
    nearest_cells targets; /* The goal's cell, or all that tie for the end of a partial path. */
    int target, best_target;
    uint64_t best_cost;
    bool is_open; /* Begun and not yet finished. */
    ng_outcome outcome;
} query;

struct ng_search {
    query query;
    const engine *engine; /* NULL if the query needed none. */
    engine_run run;
    void *engine_states[ENGINE_KINDS]; /* Each is made when it is first needed. */
    NG_ARRAY(uint64_t) flood_bits;
    NG_ARRAY(uint32_t) flood_stack;
};

/* Runs the current query to its end. If it has a path, writes its ends and turning cells in order. */
ng_status ng_query_finish(ng_search *search, cell_list *turns, const ng_allocator *allocator, ng_error *error);

#endif
