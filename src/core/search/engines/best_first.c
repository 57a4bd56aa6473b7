/*
 * Best-first search on a heap, for every order that buckets cannot give: classic rules, greedy search, weights and the
 * other heuristics. The least F is next, then the least H, then the first to arrive. Closed nodes never reopen.
 */
#include "core/base/containers.h"
#include "core/search/engines/engine.h"

enum { ARRIVAL_BITS = 28 };

/* Packed into the cost part of a mark. Classic Gs are small, which leaves room for the place in the open list. */
typedef struct node {
    uint64_t g;
    uint32_t arrival;
    bool is_open;
    int entered;
} node;

typedef struct best_first_state {
    heap open;
    uint32_t arrivals; /* Nodes that have entered the open list. */
} best_first_state;

static best_first_state *own_state(const engine_run *run) {
    return run->own;
}

static uint64_t pack_node(const search_problem *job, node made) {
    uint64_t cost = job->classic ? (made.g << ARRIVAL_BITS | made.arrival) << 1 : made.g & ~(uint64_t)1;
    return make_mark(cost | made.is_open, made.entered);
}

static node node_at(const engine_run *run, table_cell cell) {
    uint64_t mark = nodes_get(&run->nodes, problem_index(&run->problem, cell)), cost = mark_cost(mark);
    if (!run->problem.classic) return (node){cost & ~(uint64_t)1, 0, cost & 1, mark_direction(mark)};
    return (node){cost >> (ARRIVAL_BITS + 1), (uint32_t)(cost >> 1 & bits_through(ARRIVAL_BITS - 1)), cost & 1,
                  mark_direction(mark)};
}

static bool reach_cell(engine_run *run, table_cell cell, uint64_t g, int direction) {
    const search_problem *job = &run->problem;
    size_t index = problem_index(job, cell);
    node fresh = {g, own_state(run)->arrivals, true, direction};
    if (nodes_have_seen(&run->nodes, index)) {
        node old = node_at(run, cell);
        if (!old.is_open || g >= old.g) return true;
        if (job->classic) fresh.arrival = old.arrival;
    }
    if (fresh.arrival == own_state(run)->arrivals) own_state(run)->arrivals++;
    nodes_set(&run->nodes, index, pack_node(job, fresh));
    uint64_t h = ng_problem_estimate(job, cell);
    return ng_heap_push(
        &own_state(run)->open, &run->allocator,
        (heap_item){job->algorithm == NG_ALGORITHM_GREEDY ? h : g + h, h, fresh.arrival, pack_cell(cell)});
}

static bool expand(engine_run *run, table_cell cell, uint64_t g) {
    /* x outermost, as the classic script goes. */
    static const int order[DIRECTIONS] = {SOUTH_WEST, WEST, NORTH_WEST, SOUTH, NORTH, SOUTH_EAST, EAST, NORTH_EAST};
    const search_problem *job = &run->problem;
    unsigned steps = map_steps(job->map, cell, job->diagonals);
    for (int n = 0; n < DIRECTIONS; n++) {
        int d = order[n];
        if (!(steps >> d & 1)) continue;
        uint64_t classic_cost = d < STRAIGHTS ? CLASSIC_STRAIGHT : CLASSIC_DIAGONAL;
        uint64_t cost = job->classic ? classic_cost : step_cost(job->map, cell, d);
        if (!reach_cell(run, step_over(job->stack, cell, d), g + cost, d)) return false;
    }
    link_edge_range edges = map_link_edges_at(job->map, cell, job->way);
    for (const link_edge *each; (each = next_open_link_edge(&edges));) {
        if (!reach_cell(run, unpack_cell(each->far), g + link_edge_cost(each), BY_LINK)) return false;
    }
    return true;
}

static engine_state advance(engine_run *run, uint64_t stop) {
    const search_problem *job = &run->problem;
    while (own_state(run)->open.count > 0) {
        table_cell cell = unpack_cell(own_state(run)->open.items[0].payload);
        node next = node_at(run, cell);
        bool is_goal = cell_equal(cell, job->target);
        if (next.is_open && !is_goal && run->expanded == stop) return ENGINE_RUNNING;
        ng_heap_pop(&own_state(run)->open);
        if (!next.is_open) continue;
        next.is_open = false;
        nodes_set(&run->nodes, problem_index(job, cell), pack_node(job, next));
        if (is_goal) {
            run->cost = next.g;
            return ENGINE_FOUND;
        }
        run->expanded++;
        if (!expand(run, cell, next.g)) return ENGINE_NO_MEMORY;
    }
    return ENGINE_EXHAUSTED;
}

static bool begin_engine(engine_run *run) {
    own_state(run)->open.count = 0;
    own_state(run)->arrivals = 0;
    bool ok = ng_nodes_reset(&run->nodes, &run->allocator, map_size(run->problem.map));
    for (size_t n = 0; ok && n < run->problem.source_count; n++) ok = reach_cell(run, run->problem.sources[n], 0, 0);
    return ok;
}

static void describe(const node_sink *sink) {
    const engine_run *run = sink->run;
    for (int32_t k = sink->cells.first_k; k <= sink->cells.last_k; k++) {
        for (int32_t i = sink->cells.first_i; i <= sink->cells.last_i; i++) {
            table_cell cell = {i, k};
            if (!nodes_have_seen(&run->nodes, problem_index(&run->problem, cell))) continue;
            node seen = node_at(run, cell);
            sink_offer(sink, cell, seen.is_open ? NG_NODE_OPEN : NG_NODE_CLOSED, seen.g,
                       seen.g ? step_over(run->problem.stack, cell, opposite_of(seen.entered)) : cell);
        }
    }
}

static void release(void *own, const ng_allocator *allocator) {
    best_first_state *self = own;
    ng_release(allocator, self->open.items);
}

const engine ng_best_first_engine = {sizeof(best_first_state), begin_engine, advance, trace_from_target, describe,
                                     heed_edit_of_marks,       release};
