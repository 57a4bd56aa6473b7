/* An engine is one way of searching from cell to cell. Each has a state of its own, which lasts from query to query. */
#ifndef NG_SEARCH_ENGINES_ENGINE_H
#define NG_SEARCH_ENGINES_ENGINE_H

#include "core/search/heuristics/landmarks.h"
#include "core/search/heuristics/problem.h"
#include "core/search/parts/cell_path.h"

#include <navgrid/search.h>

typedef enum engine_state { ENGINE_RUNNING, ENGINE_FOUND, ENGINE_EXHAUSTED, ENGINE_NO_MEMORY } engine_state;

/* What a query shares with the engine that serves it. */
typedef struct engine_run {
    ng_allocator allocator;
    bool wide_vectors;
    search_problem problem;
    goal_distances goal_distances;
    nodes nodes;
    uint64_t expanded;
    uint64_t cost;     /* Of the cheapest path found so far. Nothing that costs as much is expanded. */
    uint64_t horizon;  /* No edit since it began bears on a node with a lower F. */
    uint64_t frontier; /* No node with a higher F has been expanded. Only an engine that needs it keeps it. */
    bool is_done;
    void *own; /* The engine's own state, which is all zero before its first run. */
} engine_run;

/* Takes the nodes that an engine knows within `cells`. A later call for one cell replaces an earlier. */
typedef struct node_sink {
    void (*take)(const struct node_sink *self, table_cell cell, uint32_t state, uint64_t g, table_cell parent);
    const engine_run *run;
    cell_bounds cells; /* Of the table. */
    double cell_size;
    void *out;
} node_sink;

typedef struct engine {
    size_t own_size;
    bool (*begin)(engine_run *run); /* False when there is no memory. */
    /* Expands until the answer is known or run->expanded reaches `stop`. */
    engine_state (*advance)(engine_run *run, uint64_t stop);
    /* Appends the path with append_turn, from the target to a source. */
    bool (*trace)(const engine_run *run, cell_path *path, const ng_allocator *allocator);
    /* Must not read a flat world's grid, which may be gone. */
    void (*describe)(const node_sink *sink);
    /* Lowers the horizon for an edit to some cells of the table, to 0 if it has looked at them. */
    void (*heed_edit)(engine_run *run, cell_bounds cells);
    /* Frees what its own state holds. */
    void (*release)(void *own, const ng_allocator *allocator);
} engine;

/* A game may reset a level's arena once the world is destroyed, and go on using a search that lives elsewhere. */
static inline bool may_keep_share(const engine_run *run, const ng_grid *grid) {
    const ng_allocator *theirs = &grid->world->allocator;
    return !theirs->allocate ||
           (theirs->allocate == run->allocator.allocate && theirs->context == run->allocator.context);
}

static inline bool trace_from_target(const engine_run *run, cell_path *path, const ng_allocator *allocator) {
    return ng_trace_marks(&run->nodes, run->problem.map, run->problem.target, run->problem.way, run->problem.diagonals,
                          path, allocator);
}

/* For an engine that looks only at the cells that it marks, and those beside them. */
static inline void heed_edit_of_marks(engine_run *run, cell_bounds cells) {
    for (int32_t k = cells.first_k; k <= cells.last_k && run->horizon > 0; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            if (nodes_have_seen(&run->nodes, problem_index(&run->problem, (table_cell){i, k}))) run->horizon = 0;
        }
    }
}

static inline void sink_offer(const node_sink *sink, table_cell cell, uint32_t state, uint64_t g, table_cell parent) {
    if (bounds_overlap(sink->cells, bounds_of_cell(cell))) sink->take(sink, cell, state, g, parent);
}

#endif
