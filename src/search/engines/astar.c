/* A* and Dijkstra, cell by cell, on the bucket queue. */
#include "base/cpu.h"
#include "search/engines/engine.h"
#include "search/parts/buckets.h"
#include "search/parts/successors.h"

typedef enum guidance { UNGUIDED, BY_DISTANCE, BY_LANDMARKS } guidance;

typedef struct astar_state {
    buckets open;
    successor_table successors;
} astar_state;

static astar_state *own_state(const engine_run *run) {
    return run->own;
}

NG_INLINE uint64_t estimate(const engine_run *run, const plan *job, ng_cell cell, guidance guide) {
    if (guide == UNGUIDED) return 0;
    uint64_t direct = octile(cell, job->aim, job->estimate);
    if (guide == BY_DISTANCE) return direct;
    uint64_t bound = landmark_bound(job->index, &run->goal_distances, landmarks_row(job->index, cell.i, cell.k));
    return NG_MAX(direct, bound);
}

static guidance guidance_of(const plan *job) {
    return job->estimate.straight == 0 ? UNGUIDED : job->index ? BY_LANDMARKS : BY_DISTANCE;
}

NG_INLINE engine_state expand_until(engine_run *run, uint64_t stop, bool weighted, guidance guide) {
    const plan job = run->plan;
    const uint8_t *neighbours = job.map->neighbours;
    const uint32_t *factors = job.map->factors;
    const uint32_t goal = pack_cell(job.aim);
    buckets *open = &own_state(run)->open;
    nodes seen = run->nodes;
    uint64_t expanded = run->expanded, best = run->cost;
    bool may_prune = best != UNREACHED;
    ptrdiff_t offsets[DIRECTIONS];
    for (int d = 0; d < DIRECTIONS; d++) offsets[d] = (ptrdiff_t)step_k[d] * job.stride + step_i[d];

    engine_state state = ENGINE_EXHAUSTED;
    for (uint32_t *head; state == ENGINE_EXHAUSTED && (head = buckets_front(open, best));) {
        open_entry entry = open->entries.items[*head];
        ng_cell cell = unpack_cell(entry.cell);
        size_t index = plan_index(&job, cell);
        uint64_t g = mark_cost(entry.mark);
        bool is_live = nodes_get(&seen, index) == entry.mark;
        if (NG_UNLIKELY(entry.cell == goal) && is_live) {
            best = g;
            may_prune = true;
        }
        is_live = is_live && (!may_prune || g + estimate(run, &job, cell, guide) < best);
        if (NG_UNLIKELY(expanded == stop) && is_live) {
            state = ENGINE_RUNNING;
            break;
        }
        buckets_recycle(open, head);
        if (!is_live) continue;

        expanded++;
        float factor = weighted ? unpack_factor(factors[index]) : 1;
        int entered = g == 0 || (weighted && job.map->unlike[index]) ? NO_DIRECTION : mark_direction(entry.mark);
        /* Diagonals are pushed last and so come out first, which heads straight for the goal on open ground. */
        for (unsigned steps = own_state(run)->successors.steps[entered][neighbours[index]]; steps; steps &= steps - 1) {
            int d = lowest_bit(steps);
            size_t next = index + (size_t)offsets[d];
            uint64_t cost = weighted ? weighted_step(d, factor, unpack_factor(factors[next]))
                                     : STRAIGHT_COST + (uint64_t)(d / STRAIGHTS) * (DIAGONAL_COST - STRAIGHT_COST);
            uint64_t mark = make_mark(g + cost, d);
            if (!mark_improves(mark, nodes_get(&seen, next))) continue;
            nodes_set(&seen, next, mark);
            ng_cell to = cell_step(cell, d);
            if (!buckets_add(open, &run->allocator, pack_cell(to), mark, g + cost + estimate(run, &job, to, guide)))
                state = ENGINE_NO_MEMORY;
        }
    }
    run->nodes = seen;
    run->expanded = expanded;
    run->cost = best;
    if (open->out_of_memory) return ENGINE_NO_MEMORY;
    return state == ENGINE_EXHAUSTED && best != UNREACHED ? ENGINE_FOUND : state;
}

NG_INLINE engine_state run_specialised(engine_run *run, uint64_t stop) {
    guidance guide = guidance_of(&run->plan);
    if (map_has_costs(run->plan.map))
        return guide == UNGUIDED      ? expand_until(run, stop, true, UNGUIDED)
               : guide == BY_DISTANCE ? expand_until(run, stop, true, BY_DISTANCE)
                                      : expand_until(run, stop, true, BY_LANDMARKS);
    return guide == UNGUIDED      ? expand_until(run, stop, false, UNGUIDED)
           : guide == BY_DISTANCE ? expand_until(run, stop, false, BY_DISTANCE)
                                  : expand_until(run, stop, false, BY_LANDMARKS);
}

WIDE_VECTORS static engine_state run_wide(engine_run *run, uint64_t stop) {
    return run_specialised(run, stop);
}

static engine_state advance(engine_run *run, uint64_t stop) {
    return run->wide_vectors ? run_wide(run, stop) : run_specialised(run, stop);
}

static bool begin_engine(engine_run *run) {
    const plan *job = &run->plan;
    astar_state *self = own_state(run);
    if (!ng_nodes_reset(&run->nodes, &run->allocator, map_size(job->map))) return false;
    ng_successors_for_cells(&self->successors, job->diagonals);
    uint64_t least = UNREACHED;
    for (size_t n = 0; n < job->root_count; n++)
        least = NG_MIN(least, estimate(run, job, job->roots[n], guidance_of(job)));
    ng_buckets_reset(&self->open, least,
                     highest_bit(cheapest_steps(job->map, job->diagonals).straight) - BUCKETS_PER_STEP_BITS);
    for (size_t n = 0; n < job->root_count; n++) {
        ng_cell root = job->roots[n];
        nodes_set(&run->nodes, plan_index(job, root), 0);
        if (!buckets_add(&self->open, &run->allocator, pack_cell(root), 0, estimate(run, job, root, guidance_of(job))))
            return false;
    }
    return true;
}

static void offer_marked(const node_sink *sink, ng_cell cell, uint32_t state, uint64_t mark) {
    sink_offer(sink, cell, state, mark_cost(mark), mark_cost(mark) ? cell_before(cell, mark_direction(mark)) : cell);
}

static void offer_if_open(const void *context, uint32_t number) {
    const node_sink *sink = context;
    open_entry entry = own_state(sink->run)->open.entries.items[number];
    ng_cell cell = unpack_cell(entry.cell);
    if (nodes_get(&sink->run->nodes, plan_index(&sink->run->plan, cell)) == entry.mark)
        offer_marked(sink, cell, NG_NODE_OPEN, entry.mark);
}

static void describe(const node_sink *sink) {
    const engine_run *run = sink->run;
    for (int32_t k = sink->cells.first_k; k <= sink->cells.last_k; k++) {
        for (int32_t i = sink->cells.first_i; i <= sink->cells.last_i; i++) {
            size_t index = plan_index(&run->plan, (ng_cell){i, k});
            if (nodes_have_seen(&run->nodes, index))
                offer_marked(sink, (ng_cell){i, k}, NG_NODE_CLOSED, nodes_get(&run->nodes, index));
        }
    }
    ng_buckets_visit(&own_state(run)->open, offer_if_open, sink);
}

static void release(void *own, const ng_allocator *allocator) {
    astar_state *self = own;
    ng_buckets_destroy(&self->open, allocator);
}

const engine ng_astar_engine = {sizeof(astar_state), begin_engine, advance, trace_from_aim, describe, release};
