/* A* and Dijkstra, cell by cell, on the bucket queue. */
#include "core/base/compiler.h"
#include "core/search/engines/engine.h"
#include "core/search/parts/buckets.h"
#include "core/search/parts/nodes.h"
#include "core/search/parts/successors.h"

typedef struct astar_state {
    buckets open;
    successor_table successors;
} astar_state;

typedef enum guidance { UNGUIDED, BY_DISTANCE, BY_PATCHES, BY_LANDMARKS } guidance;

/* The loop is compiled once for each of the usual variants, with no test left of what they leave out. */
typedef struct variant {
    guidance guide;
    bool has_stops;
    bool is_weighted;
} variant;

static astar_state *own_state(const engine_run *run) {
    return run->own;
}

static guidance guidance_of(const search_problem *job) {
    if (job->estimate.straight == 0) return UNGUIDED;
    if (job->index) return BY_LANDMARKS;
    return job->patches.count > 0 ? BY_PATCHES : BY_DISTANCE;
}

NG_INLINE uint64_t estimate(const engine_run *run, const search_problem *job, table_cell cell, variant how) {
    if (how.guide == UNGUIDED) return 0;
    uint64_t direct = how.has_stops ? problem_distance(job, cell, how.guide == BY_PATCHES)
                                    : octile(lattice_cell_of(NULL, cell), job->target_place, job->estimate);
    if (how.guide != BY_LANDMARKS) return direct;
    uint64_t bound = landmark_bound(job->index, &run->goal_distances, landmarks_row(job->index, cell.i, cell.k));
    return NG_MAX(direct, bound);
}

NG_INLINE uint64_t f_of(const engine_run *run, const search_problem *job, table_cell cell, uint64_t g, variant how) {
    uint64_t h = estimate(run, job, cell, how);
    return how.is_weighted ? weighted_f(g, h, job->weight, false) : g + h;
}

/* Asking for all the rows before any is read makes the cache misses overlap. */
NG_INLINE void prefetch_landmarks(const landmarks *index, table_cell cell, unsigned ways) {
    for (; ways; ways &= ways - 1) {
        table_cell next = step_over(index->map.stack, cell, lowest_bit(ways));
        landmarks_prefetch(index, landmarks_row(index, next.i, next.k));
    }
}

/* False when there is no memory. */
NG_INLINE bool reach_cell(engine_run *run, const search_problem *job, nodes *seen, taken_step next, uint64_t from_g,
                          int direction, variant how) {
    buckets *open = &own_state(run)->open;
    uint64_t g = how.is_weighted ? weighted_cost(from_g + next.cost) : from_g + next.cost;
    uint64_t mark = make_mark(g, direction);
    if (!mark_improves(mark, nodes_get(seen, next.index))) return true;
    uint64_t h = estimate(run, job, next.cell, how);
    uint64_t f = how.is_weighted ? weighted_f(g, h, job->weight, weighted_is_closed(seen, next.index)) : g + h;
    nodes_set(seen, next.index, mark);
    if (how.is_weighted) buckets_rewind(open, f);
    return buckets_add(open, &run->allocator, pack_cell(next.cell), mark, f);
}

NG_NOINLINE bool take_link_edges(engine_run *run, table_cell cell, uint64_t g, variant how) {
    const search_problem *job = &run->problem;
    link_edge_range edges = map_link_edges_at(job->map, cell, job->way);
    for (const link_edge *each; (each = next_open_link_edge(&edges));) {
        table_cell far = unpack_cell(each->far);
        if (!reach_cell(run, job, &run->nodes, (taken_step){far, problem_index(job, far), link_edge_cost(each)}, g,
                        BY_LINK, how))
            return false;
    }
    return true;
}

NG_INLINE bool expand(engine_run *run, const search_problem *job, const cell_steps *steps, nodes *seen,
                      open_entry entry, variant how) {
    table_cell cell = unpack_cell(entry.cell);
    size_t index = problem_index(job, cell);
    if (how.is_weighted) nodes_set(seen, index, weighted_closed_mark(entry.mark));
    unsigned ways = steps_worth_taking(steps, index, mark_entry(entry.mark), how.has_stops);
    if (how.guide == BY_LANDMARKS) prefetch_landmarks(job->index, cell, ways);
    /* Diagonals are pushed last and so come out first, which heads straight for the target in the open. */
    for (; ways; ways &= ways - 1) {
        int d = lowest_bit(ways);
        if (!reach_cell(run, job, seen, take_step(steps, cell, index, d, how.has_stops), mark_cost(entry.mark), d, how))
            return false;
    }
    if (!may_be_link_edge_end(steps->unlike, index, how.has_stops)) return true;
    run->nodes = *seen;
    bool ok = take_link_edges(run, cell, mark_cost(entry.mark), how);
    *seen = run->nodes;
    return ok;
}

NG_INLINE engine_state expand_until(engine_run *run, uint64_t stop, variant how) {
    const search_problem job = run->problem;
    const cell_steps steps = cell_steps_of(job.map, &own_state(run)->successors);
    const uint32_t target = pack_cell(job.target);
    buckets *open = &own_state(run)->open;
    nodes seen = run->nodes;
    uint64_t expanded = run->expanded;
    uint64_t best = run->cost;

    engine_state state = ENGINE_EXHAUSTED;
    for (uint32_t *head; state == ENGINE_EXHAUSTED && (head = buckets_front(open, best));) {
        open_entry entry = open->entries.items[*head];
        table_cell cell = unpack_cell(entry.cell);
        uint64_t g = mark_cost(entry.mark);
        bool is_live = nodes_get(&seen, problem_index(&job, cell)) == entry.mark;
        if (NG_UNLIKELY(entry.cell == target) && is_live) best = g;
        if (NG_UNLIKELY(best != UNREACHED)) is_live = is_live && f_of(run, &job, cell, g, how) < best;
        if (NG_UNLIKELY(expanded == stop) && is_live) {
            state = ENGINE_RUNNING;
            break;
        }
        buckets_recycle(open, head);
        if (!is_live) continue;
        expanded++;
        if (!expand(run, &job, &steps, &seen, entry, how)) state = ENGINE_NO_MEMORY;
    }
    run->nodes = seen;
    run->expanded = expanded;
    run->cost = best;
    if (open->out_of_memory) return ENGINE_NO_MEMORY;
    return state == ENGINE_EXHAUSTED && best != UNREACHED ? ENGINE_FOUND : state;
}

NG_INLINE engine_state run_guided(engine_run *run, uint64_t stop, bool has_stops) {
    guidance guide = guidance_of(&run->problem);
    if (guide == UNGUIDED) return expand_until(run, stop, (variant){UNGUIDED, has_stops, false});
    if (run->problem.weight != 1) return expand_until(run, stop, (variant){guide, has_stops, true});
    if (guide == BY_LANDMARKS) return expand_until(run, stop, (variant){BY_LANDMARKS, has_stops, false});
    if (guide == BY_PATCHES && has_stops) return expand_until(run, stop, (variant){BY_PATCHES, true, false});
    return expand_until(run, stop, (variant){BY_DISTANCE, has_stops, false});
}

NG_INLINE engine_state run_specialised(engine_run *run, uint64_t stop) {
    return map_has_stops(run->problem.map) ? run_guided(run, stop, true) : run_guided(run, stop, false);
}

WIDE_VECTORS static engine_state run_wide(engine_run *run, uint64_t stop) {
    return run_specialised(run, stop);
}

static engine_state advance(engine_run *run, uint64_t stop) {
    return run->wide_vectors ? run_wide(run, stop) : run_specialised(run, stop);
}

static bool begin_engine(engine_run *run) {
    const search_problem *job = &run->problem;
    astar_state *self = own_state(run);
    variant how = {.guide = guidance_of(job), .has_stops = map_has_stops(job->map), .is_weighted = job->weight != 1};
    if (!ng_nodes_reset(&run->nodes, &run->allocator, map_size(job->map))) return false;
    ng_successors_for_cells(&self->successors, job->diagonals);
    uint64_t least = UNREACHED;
    for (size_t n = 0; n < job->source_count; n++) least = NG_MIN(least, f_of(run, job, job->sources[n], 0, how));
    int step_bits = highest_bit(cheapest_steps(job->map, job->diagonals).straight);
    ng_buckets_reset(&self->open, least, step_bits - BUCKETS_PER_STEP_BITS + weighted_bucket_bits(job->weight));
    for (size_t n = 0; n < job->source_count; n++) {
        table_cell source = job->sources[n];
        nodes_set(&run->nodes, problem_index(job, source), 0);
        if (!buckets_add(&self->open, &run->allocator, pack_cell(source), 0, f_of(run, job, source, 0, how)))
            return false;
    }
    return true;
}

static void offer_marked(const node_sink *sink, table_cell cell, uint32_t state, uint64_t mark) {
    sink_offer(sink, cell, state, mark_cost(mark),
               mark_cost(mark) ? step_over(sink->run->problem.stack, cell, opposite_of(mark_direction(mark))) : cell);
}

static void offer_if_open(const void *context, uint32_t number) {
    const node_sink *sink = context;
    open_entry entry = own_state(sink->run)->open.entries.items[number];
    table_cell cell = unpack_cell(entry.cell);
    if (nodes_get(&sink->run->nodes, problem_index(&sink->run->problem, cell)) == entry.mark)
        offer_marked(sink, cell, NG_NODE_OPEN, entry.mark);
}

static void describe(const node_sink *sink) {
    const engine_run *run = sink->run;
    for (int32_t k = sink->cells.first_k; k <= sink->cells.last_k; k++) {
        for (int32_t i = sink->cells.first_i; i <= sink->cells.last_i; i++) {
            size_t index = problem_index(&run->problem, (table_cell){i, k});
            if (nodes_have_seen(&run->nodes, index))
                offer_marked(sink, (table_cell){i, k}, NG_NODE_CLOSED, nodes_get(&run->nodes, index));
        }
    }
    ng_buckets_visit(&own_state(run)->open, offer_if_open, sink);
}

static void release(void *own, const ng_allocator *allocator) {
    astar_state *self = own;
    ng_buckets_destroy(&self->open, allocator);
}

const engine ng_astar_engine = {sizeof(astar_state), begin_engine, advance, trace_from_target, describe,
                                heed_edit_of_marks,  release};
