/*
 * Best-first search on a heap, for every order that buckets cannot give: classic rules, greedy search, weights and the
 * other heuristics. The least F is next, then the least H, then the first to arrive. Closed nodes never reopen.
 */
#include "search/search.h"

enum { ARRIVAL_BITS = 28 };

/* Packed into the cost part of a mark. Classic Gs are small, which leaves room for the place in the open list. */
typedef struct node {
    uint64_t g;
    uint32_t arrival;
    bool is_open;
    int entered;
} node;

static uint64_t pack_node(const plan *job, node made) {
    uint64_t cost = job->classic ? (made.g << ARRIVAL_BITS | made.arrival) << 1 : made.g & ~(uint64_t)1;
    return make_mark(cost | made.is_open, made.entered);
}

static node node_at(const ng_search *search, ng_cell cell) {
    uint64_t mark = nodes_get(&search->nodes, plan_index(&search->plan, cell)), cost = mark_cost(mark);
    if (!search->plan.classic) return (node){cost & ~(uint64_t)1, 0, cost & 1, mark_direction(mark)};
    return (node){cost >> (ARRIVAL_BITS + 1), (uint32_t)(cost >> 1 & bits_through(ARRIVAL_BITS - 1)), cost & 1,
                  mark_direction(mark)};
}

static bool reach(ng_search *search, ng_cell cell, uint64_t g, int direction) {
    const plan *job = &search->plan;
    size_t index = plan_index(job, cell);
    node fresh = {g, search->arrivals, true, direction};
    if (nodes_have_seen(&search->nodes, index)) {
        node old = node_at(search, cell);
        if (!old.is_open || g >= old.g) return true;
        if (job->classic) fresh.arrival = old.arrival;
    }
    if (fresh.arrival == search->arrivals) search->arrivals++;
    nodes_set(&search->nodes, index, pack_node(job, fresh));
    uint64_t h = ng_plan_estimate(job, cell);
    return ng_heap_push(
        &search->sorted, &search->allocator,
        (heap_item){job->algorithm == NG_ALGORITHM_GREEDY ? h : g + h, h, fresh.arrival, pack_cell(cell)});
}

static bool expand(ng_search *search, ng_cell cell, uint64_t g) {
    /* x outermost, as the classic script goes. */
    static const int order[DIRECTIONS] = {SOUTH_WEST, WEST, NORTH_WEST, SOUTH, NORTH, SOUTH_EAST, EAST, NORTH_EAST};
    const plan *job = &search->plan;
    unsigned steps = map_steps(job->map, cell, job->diagonals);
    for (int n = 0; n < DIRECTIONS; n++) {
        int d = order[n];
        if (!(steps >> d & 1)) continue;
        uint64_t cost = !job->classic   ? step_cost(job->map, cell, d)
                        : d < STRAIGHTS ? CLASSIC_STRAIGHT
                                        : CLASSIC_DIAGONAL;
        if (!reach(search, cell_step(cell, d), g + cost, d)) return false;
    }
    return true;
}

static engine_state run_engine(ng_search *search, uint64_t stop) {
    const plan *job = &search->plan;
    while (search->sorted.count > 0) {
        ng_cell cell = unpack_cell(search->sorted.items[0].payload);
        node next = node_at(search, cell);
        bool is_goal = cell_equal(cell, job->goal);
        if (next.is_open && !is_goal && search->expanded == stop) return ENGINE_RUNNING;
        ng_heap_pop(&search->sorted);
        if (!next.is_open) continue;
        next.is_open = false;
        nodes_set(&search->nodes, plan_index(job, cell), pack_node(job, next));
        if (is_goal) {
            search->cost = next.g;
            return ENGINE_FOUND;
        }
        search->expanded++;
        if (!expand(search, cell, next.g)) return ENGINE_NO_MEMORY;
    }
    return ENGINE_EXHAUSTED;
}

static bool begin_engine(ng_search *search) {
    search->sorted.count = 0;
    search->arrivals = 0;
    return ng_nodes_reset(&search->nodes, &search->allocator, map_size(search->plan.map)) &&
           reach(search, search->plan.start, 0, 0);
}

static void describe(const node_sink *sink) {
    const ng_search *search = sink->search;
    for (int32_t k = sink->cells.first_k; k <= sink->cells.last_k; k++) {
        for (int32_t i = sink->cells.first_i; i <= sink->cells.last_i; i++) {
            ng_cell cell = {i, k};
            if (!nodes_have_seen(&search->nodes, plan_index(&search->plan, cell))) continue;
            node seen = node_at(search, cell);
            sink_offer(sink, cell, seen.is_open ? NG_NODE_OPEN : NG_NODE_CLOSED, seen.g,
                       seen.g ? cell_before(cell, seen.entered) : cell);
        }
    }
}

const engine ng_best_first_engine = {begin_engine, run_engine, ng_trace_from_goal, describe};
