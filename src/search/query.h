/* A query from its points to its cells: settles the ends, answers at once where regions can, and drives an engine. */
#ifndef NG_SEARCH_QUERY_H
#define NG_SEARCH_QUERY_H

#include "base/heap.h"
#include "clearance/ends.h"
#include "search/choice.h"
#include "search/split.h"

#include <navgrid/path.h>

typedef struct query {
    const ng_grid *grid; /* NULL before the first, and after one that ran out of memory. */
    ng_vec3 from, to;
    ng_options options;
    uint64_t epoch;
    lattice lattice;

    query_end start, goal;
    cell_list targets; /* The goal's cell, or all at which the path may end in its place. */
    bool is_open;      /* Begun and not yet finished. */
    ng_outcome outcome;
} query;

struct ng_search {
    query query;
    const engine *engine; /* NULL if the query needed none. */
    engine_run run;
    void *engine_states[ENGINE_KINDS]; /* Each is made when it is first needed. */

    /* Scratch for other work than the query's. */
    run_flood runs;
    split_scratch split;
    heap spare_heap;
};

/* Runs the current query to its end. If it has a path, writes its ends and turning cells in order. */
ng_status ng_query_finish(ng_search *search, cell_list *turns, const ng_allocator *allocator, ng_error *error);

/* Ends the current query, and makes every node of `map` unseen, for other work. NULL when there is no memory. */
nodes *ng_search_lend_nodes(ng_search *search, const cell_map *map);

static inline bool outcome_has_path(ng_outcome outcome) {
    return outcome == NG_FOUND || outcome == NG_PARTIAL;
}

#endif
