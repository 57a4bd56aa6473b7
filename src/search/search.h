/* The insides of a search. A query (query.c) settles the ends and drives one of four engines from cell to cell. */
#ifndef NG_SEARCH_SEARCH_H
#define NG_SEARCH_SEARCH_H

#include "clearance/ends.h"
#include "search/guide/goal_distances.h"
#include "search/parts/buckets.h"
#include "search/parts/nodes.h"
#include "search/parts/rays.h"
#include "search/parts/successors.h"

#include <navgrid/path.h>

typedef NG_ARRAY(ng_cell) cell_list;

typedef enum engine_state { ENGINE_RUNNING, ENGINE_FOUND, ENGINE_EXHAUSTED, ENGINE_NO_MEMORY } engine_state;

/* Takes the nodes that an engine knows within `cells`. A later call for one cell replaces an earlier. */
typedef struct node_sink {
    void (*take)(const struct node_sink *self, ng_cell cell, uint32_t state, uint64_t g, ng_cell parent);
    const ng_search *search;
    cell_bounds cells;
    void *out;
} node_sink;

typedef struct engine {
    bool (*begin)(ng_search *search); /* False when there is no memory. */
    /* Expands until the answer is known or search->expanded reaches `stop`. */
    engine_state (*run)(ng_search *search, uint64_t stop);
    /* Appends the path with append_turn, from the start or from the goal. */
    bool (*trace)(const ng_search *search, cell_list *turns, const ng_allocator *allocator);
    /* Must not read the grid, which may be gone. */
    void (*describe)(const node_sink *sink);
} engine;

extern const engine ng_astar_engine;      /* A* and Dijkstra on buckets. */
extern const engine ng_jump_engine;       /* Jump point search. */
extern const engine ng_best_first_engine; /* Classic rules, greedy search and the other heuristics, on a heap. */
extern const engine ng_dstar_engine;

/* One search between two cells. */
typedef struct plan {
    const cell_map *map;
    const landmarks *index; /* NULL for none. */
    ng_cell start, goal;
    step_costs estimate; /* The heuristic's steps; zero for Dijkstra. */
    uint32_t algorithm, heuristic, diagonals;
    bool classic, optimal;
    double weight;
    int32_t stride;
} plan;

/* How far the goal is known to see in one direction. */
typedef struct goal_lane {
    int32_t clear;
    bool ends;
} goal_lane;

typedef struct jump_state {
    successor_table successors;
    NG_ARRAY(uint32_t) parents; /* For each open_entry, the entry that it was reached from. */
    uint32_t last_entry;        /* From which the goal was reached. */
    uint32_t detour;            /* How many steps a diagonal runs on once it has stopped nearing the goal. */
    goal_lane scan_rows[STRAIGHTS];
} jump_state;

typedef struct dstar_state dstar_state;
void ng_dstar_destroy(dstar_state *self, const ng_allocator *allocator);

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
    bool is_done;
    bool is_open; /* Begun and not yet finished. */
    ng_outcome outcome;
} query;

struct ng_search {
    ng_allocator allocator;
    bool wide_vectors;
    query query;
    plan plan;
    const engine *engine; /* NULL if the query needed none. */
    uint64_t expanded;
    uint64_t cost; /* Of the cheapest path found so far. Nothing that costs as much is expanded. */

    nodes nodes;
    buckets open;
    heap sorted;
    uint32_t arrivals; /* Nodes that have entered `sorted`. */
    successor_table successors;
    goal_distances goal_distances;
    jump_state jump;
    dstar_state *dstar;
    NG_ARRAY(uint64_t) flood_bits;
    NG_ARRAY(uint32_t) flood_stack;
};

/* Reads a caller's options, or the defaults for NULL, and checks them against each other and the grid. */
ng_status ng_options_import(ng_options *ours, const ng_options *theirs, const ng_grid *grid, ng_error *error);
ng_status ng_check_points(ng_points points, const char *name, ng_error *error);
/* Fills in all of the plan but its ends, and returns the engine for it. */
const engine *ng_choose_engine(const ng_grid *grid, const ng_options *options, plan *made);
/* H, with its weight, but without the landmarks. */
uint64_t ng_plan_estimate(const plan *self, ng_cell cell);
/* Runs the current query to its end. If it has a path, writes its ends and turning cells in order. */
ng_status ng_query_finish(ng_search *search, cell_list *turns, const ng_allocator *allocator, ng_error *error);

/* Dijkstra from walkable `sources` to every cell that costs less than `limit`. The answer is in search->nodes. */
bool ng_flood(ng_search *search, const cell_map *map, uint32_t diagonals, const cell_list *sources, uint64_t limit);
/* Follows the marks from `cell` back to one with no cost. */
bool ng_trace_marks(const ng_search *search, ng_cell cell, cell_list *turns, const ng_allocator *allocator);
bool ng_trace_from_goal(const ng_search *search, cell_list *turns, const ng_allocator *allocator);

static inline size_t plan_index(const plan *self, ng_cell cell) {
    return (size_t)cell.k * (size_t)self->stride + (size_t)cell.i;
}

static inline ng_cell cell_before(ng_cell cell, int direction) {
    return (ng_cell){cell.i - step_i[direction], cell.k - step_k[direction]};
}

/* Extends a path to a cell in one of the eight directions from its end, and keeps only the cells where it turns. */
static inline bool append_turn(cell_list *turns, const ng_allocator *allocator, ng_cell cell) {
    if (turns->count == 0) return NG_APPEND(allocator, *turns, cell);
    const ng_cell *end = &turns->items[turns->count - 1];
    if (cell_equal(*end, cell)) return true;
    if (turns->count > 1 && direction_towards(end[-1], *end) == direction_towards(*end, cell)) turns->count--;
    return NG_APPEND(allocator, *turns, cell);
}

static inline void sink_offer(const node_sink *sink, ng_cell cell, uint32_t state, uint64_t g, ng_cell parent) {
    if (bounds_overlap(sink->cells, bounds_of_cell(cell))) sink->take(sink, cell, state, g, parent);
}

#endif
