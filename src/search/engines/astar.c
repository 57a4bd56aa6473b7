/* A* and Dijkstra, cell by cell, on the bucket queue. */
#include "base/cpu.h"
#include "search/search.h"

/* A bucket spans about a sixteenth of the cheapest step: narrow enough that a closed node hardly ever improves. */
enum { BUCKETS_PER_STEP_BITS = 4 };

typedef enum guidance { UNGUIDED, BY_DISTANCE, BY_LANDMARKS } guidance;

NG_INLINE uint64_t estimate(const ng_search *search, const plan *job, ng_cell cell, guidance guide) {
    if (guide == UNGUIDED) return 0;
    uint64_t direct = octile(cell, job->goal, job->estimate);
    if (guide == BY_DISTANCE) return direct;
    uint64_t bound = landmark_bound(job->index, &search->goal_distances, landmarks_row(job->index, cell.i, cell.k));
    return NG_MAX(direct, bound);
}

static guidance guidance_of(const plan *job) {
    return job->estimate.straight == 0 ? UNGUIDED : job->index ? BY_LANDMARKS : BY_DISTANCE;
}

/* Puts more entries on the free list. */
static bool add_spare_entries(ng_search *search) {
    enum { BATCH = 64 };
    buckets *open = &search->open;
    if (open->out_of_memory || !NG_RESERVE(&search->allocator, open->entries, open->entries.count + BATCH))
        return false;
    for (int n = 0; n < BATCH; n++) {
        open->entries.items[open->entries.count].next = open->first_free;
        open->first_free = (uint32_t)open->entries.count++;
    }
    return true;
}

NG_INLINE bool push(ng_search *search, uint32_t cell, uint64_t mark, uint64_t f) {
    buckets *open = &search->open;
    if (NG_UNLIKELY(!open->first_free) && !add_spare_entries(search)) return false;
    uint32_t entry = open->first_free;
    open->first_free = open->entries.items[entry].next;
    open->entries.items[entry].mark = mark;
    open->entries.items[entry].cell = cell;
    buckets_push(open, &search->allocator, entry, f);
    return true;
}

NG_INLINE engine_state expand_until(ng_search *search, uint64_t stop, bool weighted, guidance guide) {
    const plan job = search->plan;
    const uint8_t *neighbours = job.map->neighbours;
    const float *factors = job.map->factors;
    const uint32_t goal = pack_cell(job.goal);
    buckets *open = &search->open;
    nodes seen = search->nodes;
    uint64_t expanded = search->expanded, best = search->cost;
    bool may_prune = job.goal.i < 0 || best != UNREACHED;
    ptrdiff_t offsets[DIRECTIONS];
    for (int d = 0; d < DIRECTIONS; d++) offsets[d] = (ptrdiff_t)step_k[d] * job.stride + step_i[d];

    engine_state state = ENGINE_EXHAUSTED;
    for (uint32_t *head; state == ENGINE_EXHAUSTED && (head = buckets_front(open, best));) {
        uint32_t number = *head;
        open_entry entry = open->entries.items[number];
        ng_cell cell = unpack_cell(entry.cell);
        size_t index = plan_index(&job, cell);
        uint64_t g = mark_cost(entry.mark);
        bool is_live = nodes_get(&seen, index) == entry.mark;
        if (NG_UNLIKELY(entry.cell == goal) && is_live && job.goal.i >= 0) best = g, may_prune = true;
        is_live = is_live && (!may_prune || g + estimate(search, &job, cell, guide) < best);
        if (NG_UNLIKELY(expanded == stop) && is_live) {
            state = ENGINE_RUNNING;
            break;
        }
        *head = entry.next;
        open->entries.items[number].next = open->first_free;
        open->first_free = number;
        if (!is_live) continue;

        expanded++;
        float factor = weighted ? factors[index] : 1;
        int entered = g == 0 || factor < 0 ? NO_DIRECTION : mark_direction(entry.mark);
        /* Diagonals are pushed last and so come out first, which heads straight for the goal on open ground. */
        for (unsigned steps = search->successors.steps[entered][neighbours[index]]; steps; steps &= steps - 1) {
            int d = lowest_bit(steps);
            size_t next = index + (size_t)offsets[d];
            uint64_t cost = weighted ? weighted_step(d, fabsf(factor), fabsf(factors[next]))
                                     : STRAIGHT_COST + (uint64_t)(d / STRAIGHTS) * (DIAGONAL_COST - STRAIGHT_COST);
            uint64_t mark = make_mark(g + cost, d);
            if (!mark_improves(mark, nodes_get(&seen, next))) continue;
            nodes_set(&seen, next, mark);
            ng_cell to = cell_step(cell, d);
            if (!push(search, pack_cell(to), mark, g + cost + estimate(search, &job, to, guide)))
                state = ENGINE_NO_MEMORY;
        }
    }
    search->nodes = seen;
    search->expanded = expanded;
    search->cost = best;
    if (open->out_of_memory) return ENGINE_NO_MEMORY;
    return state == ENGINE_EXHAUSTED && best != UNREACHED ? ENGINE_FOUND : state;
}

NG_INLINE engine_state run_specialised(ng_search *search, uint64_t stop) {
    guidance guide = guidance_of(&search->plan);
    if (map_has_costs(search->plan.map))
        return guide == UNGUIDED      ? expand_until(search, stop, true, UNGUIDED)
               : guide == BY_DISTANCE ? expand_until(search, stop, true, BY_DISTANCE)
                                      : expand_until(search, stop, true, BY_LANDMARKS);
    return guide == UNGUIDED      ? expand_until(search, stop, false, UNGUIDED)
           : guide == BY_DISTANCE ? expand_until(search, stop, false, BY_DISTANCE)
                                  : expand_until(search, stop, false, BY_LANDMARKS);
}

WIDE_VECTORS static engine_state run_wide(ng_search *search, uint64_t stop) {
    return run_specialised(search, stop);
}

static engine_state run_engine(ng_search *search, uint64_t stop) {
    return search->wide_vectors ? run_wide(search, stop) : run_specialised(search, stop);
}

static bool begin_from(ng_search *search, const ng_cell *sources, size_t count, uint64_t f) {
    const plan *job = &search->plan;
    if (!ng_nodes_reset(&search->nodes, &search->allocator, map_size(job->map))) return false;
    ng_successors_for_cells(&search->successors, job->diagonals);
    ng_buckets_reset(&search->open, f,
                     highest_bit(cheapest_steps(job->map, job->diagonals).straight) - BUCKETS_PER_STEP_BITS);
    for (size_t n = 0; n < count; n++) {
        nodes_set(&search->nodes, plan_index(job, sources[n]), 0);
        if (!push(search, pack_cell(sources[n]), 0, f)) return false;
    }
    return true;
}

static bool begin_engine(ng_search *search) {
    const plan *job = &search->plan;
    return begin_from(search, &job->start, 1, estimate(search, job, job->start, guidance_of(job)));
}

bool ng_flood(ng_search *search, const cell_map *map, uint32_t diagonals, const cell_list *sources, uint64_t limit) {
    search->plan = (plan){.map = map, .goal = {-1, -1}, .diagonals = diagonals, .stride = map->stride};
    search->expanded = 0;
    search->cost = limit;
    return begin_from(search, sources->items, sources->count, 0) &&
           run_engine(search, NG_UNLIMITED) != ENGINE_NO_MEMORY;
}

bool ng_trace_marks(const ng_search *search, ng_cell cell, cell_list *turns, const ng_allocator *allocator) {
    for (int heading = NO_DIRECTION;; cell = cell_before(cell, heading)) {
        uint64_t mark = nodes_get(&search->nodes, plan_index(&search->plan, cell));
        if (mark_cost(mark) == 0) return append_turn(turns, allocator, cell);
        if (mark_direction(mark) != heading && !append_turn(turns, allocator, cell)) return false;
        heading = mark_direction(mark);
    }
}

bool ng_trace_from_goal(const ng_search *search, cell_list *turns, const ng_allocator *allocator) {
    return ng_trace_marks(search, search->plan.goal, turns, allocator);
}

static void offer_marked(const node_sink *sink, ng_cell cell, uint32_t state, uint64_t mark) {
    sink_offer(sink, cell, state, mark_cost(mark), mark_cost(mark) ? cell_before(cell, mark_direction(mark)) : cell);
}

static void offer_if_open(const void *context, uint32_t number) {
    const node_sink *sink = context;
    open_entry entry = sink->search->open.entries.items[number];
    ng_cell cell = unpack_cell(entry.cell);
    if (nodes_get(&sink->search->nodes, plan_index(&sink->search->plan, cell)) == entry.mark)
        offer_marked(sink, cell, NG_NODE_OPEN, entry.mark);
}

static void describe(const node_sink *sink) {
    const ng_search *search = sink->search;
    for (int32_t k = sink->cells.first_k; k <= sink->cells.last_k; k++) {
        for (int32_t i = sink->cells.first_i; i <= sink->cells.last_i; i++) {
            size_t index = plan_index(&search->plan, (ng_cell){i, k});
            if (nodes_have_seen(&search->nodes, index))
                offer_marked(sink, (ng_cell){i, k}, NG_NODE_CLOSED, nodes_get(&search->nodes, index));
        }
    }
    ng_buckets_visit(&search->open, offer_if_open, sink);
}

const engine ng_astar_engine = {begin_engine, run_engine, ng_trace_from_goal, describe};
