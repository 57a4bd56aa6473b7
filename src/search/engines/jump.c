/*
 * Jump point search. Only jump points are queued: the cells of a diagonal are scanned from as it is run, and the
 * cell map's tables say beforehand which scans will find anything.
 */
#include "base/cpu.h"
#include "search/engines/engine.h"
#include "search/parts/buckets.h"
#include "search/parts/rays.h"
#include "search/parts/successors.h"

/* A bucket spans about half a cell. Jump points are far apart, so few come out in the wrong order. */
enum { BUCKET_SHIFT = 22 };

/* How far the goal is known to see in one direction. */
typedef struct goal_lane {
    int32_t clear;
    bool ends;
} goal_lane;

typedef struct jump_state {
    buckets open;
    successor_table successors;
    NG_ARRAY(uint32_t) parents; /* For each open_entry, the entry that it was reached from. */
    uint32_t last_entry;        /* From which the goal was reached. */
    uint32_t detour;            /* How many steps a diagonal runs on once it has stopped nearing the goal. */
    goal_lane goal_lanes[STRAIGHTS];
} jump_state;

static jump_state *own_state(const engine_run *run) {
    return run->own;
}

/* Whether a cell in the goal's row or column has a clear run to it. What is learnt on the way is kept. */
static bool sees_goal(engine_run *run, ng_cell cell) {
    const plan *job = &run->plan;
    int direction = direction_towards(job->aim, cell);
    if (direction == NO_DIRECTION) return true;
    goal_lane *lane = &own_state(run)->goal_lanes[direction];
    int32_t distance = abs(cell.i - job->aim.i) + abs(cell.k - job->aim.k);
    while (!lane->ends && lane->clear < distance) {
        int32_t next = lane->clear + 1;
        lane->ends = !bitmap_get(&job->map->walkable, job->aim.i + next * step_i[direction],
                                 job->aim.k + next * step_k[direction]);
        lane->clear += !lane->ends;
    }
    return lane->clear >= distance;
}

static void try_goal(engine_run *run, uint32_t from_entry, ng_cell cell, uint64_t g) {
    uint64_t cost = g + octile(cell, run->plan.aim, PLAIN_STEPS);
    if (cost >= run->cost || !sees_goal(run, cell)) return;
    run->cost = cost;
    own_state(run)->last_entry = from_entry;
}

/* A jump point that has appeared since preparing has no landmarks, and goes by distance alone. */
NG_INLINE const int32_t *row_of(const plan *job, ng_cell cell, bool prepared) {
    return prepared && landmarks_have(job->index, cell.i, cell.k) ? landmarks_row(job->index, cell.i, cell.k) : NULL;
}

NG_INLINE uint64_t estimate(const engine_run *run, const plan *job, ng_cell cell, const int32_t *row) {
    uint64_t direct = octile(cell, job->aim, PLAIN_STEPS),
             bound = row ? landmark_bound(job->index, &run->goal_distances, row) : 0;
    return NG_MAX(direct, bound);
}

NG_INLINE void reach(engine_run *run, const plan *job, uint32_t parent, uint32_t packed, uint64_t mark,
                     const int32_t *row) {
    ng_cell cell = unpack_cell(packed);
    size_t index = plan_index(job, cell);
    if (!mark_improves(mark, nodes_get(&run->nodes, index))) return;
    nodes_set(&run->nodes, index, mark);
    uint32_t entry = (uint32_t)own_state(run)->open.entries.count++;
    own_state(run)->open.entries.items[entry] = (open_entry){mark, packed, 0};
    own_state(run)->parents.items[entry] = parent;
    buckets_push(&own_state(run)->open, &run->allocator, entry, mark_cost(mark) + estimate(run, job, cell, row));
}

/* All the memory is asked for before any is read, so that the cache misses overlap. */
NG_INLINE void follow_rays(engine_run *run, const plan *job, const jump_tables *tables, uint32_t parent, uint64_t g,
                           ray *rays, size_t count, bool prepared) {
    uint32_t lengths[MAX_RAYS];
    const int32_t *rows[MAX_RAYS];
    for (size_t n = 0; n < count; n++) {
        lengths[n] = ray_length(tables, rays[n]);
        ng_cell end = unpack_cell(rays[n].cell += lengths[n] * tables->scan_rows[rays[n].direction].packed_step);
        __builtin_prefetch(&run->nodes.words[plan_index(job, end)]);
        if (prepared && (rows[n] = row_of(job, end, true))) landmarks_prefetch(job->index, rows[n]);
    }
    for (size_t n = 0; n < count; n++) {
        uint64_t cost = g + (uint64_t)rays[n].diagonal_steps * DIAGONAL_COST + (uint64_t)lengths[n] * STRAIGHT_COST;
        reach(run, job, parent, rays[n].cell, make_mark(cost, rays[n].direction), prepared ? rows[n] : NULL);
    }
}

NG_INLINE void expand(engine_run *run, const plan *job, const jump_tables *tables, uint32_t number, open_entry entry,
                      bool prepared) {
    ng_cell cell = unpack_cell(entry.cell);
    uint64_t g = mark_cost(entry.mark);
    int32_t to_goal_i = job->aim.i - cell.i, to_goal_k = job->aim.k - cell.k;
    if (NG_UNLIKELY(to_goal_i == 0 || to_goal_k == 0)) try_goal(run, number, cell, g);

    int entered = g == 0 ? NO_DIRECTION : mark_direction(entry.mark);
    unsigned ways = own_state(run)->successors.steps[entered][tables->jumps[plan_index(job, cell)]];
    ray rays[MAX_RAYS], *rays_end = add_straight_rays(rays, entry.cell, ways);
    for (ways &= DIAGONAL_BITS; ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        int32_t nearing = NG_MIN(to_goal_i * step_i[direction], to_goal_k * step_k[direction]);
        uint32_t limit =
            prepared ? steps_to_sampled_row(cell.k, direction) : (uint32_t)NG_MAX(nearing, 0) + own_state(run)->detour;
        diagonal_run leg = run_diagonal(tables, entry.cell, direction, NG_MIN(limit, LONGEST_DIAGONAL), rays_end);
        rays_end = leg.rays_end;
        if (NG_UNLIKELY((uint32_t)(nearing - 1) < leg.steps))
            try_goal(run, number, unpack_cell(entry.cell + (uint32_t)nearing * packed_step(direction)),
                     g + (uint64_t)nearing * DIAGONAL_COST);
        uint32_t end = entry.cell + leg.steps * packed_step(direction);
        if (NG_UNLIKELY(leg.was_cut))
            reach(run, job, number, end, make_mark(g + (uint64_t)leg.steps * DIAGONAL_COST, direction),
                  row_of(job, unpack_cell(end), prepared));
    }
    /* Nothing beats going straight to the goal. Leaving now keeps a short query from touching far jump points. */
    if (NG_UNLIKELY(run->cost != UNREACHED) && run->cost <= g + octile(cell, job->aim, PLAIN_STEPS)) return;
    follow_rays(run, job, tables, number, g, rays, (size_t)(rays_end - rays), prepared);
}

static bool reserve_entries(engine_run *run) {
    size_t wanted = own_state(run)->open.entries.count + MAX_RAYS;
    return wanted < UINT32_MAX && NG_RESERVE(&run->allocator, own_state(run)->open.entries, wanted) &&
           NG_RESERVE(&run->allocator, own_state(run)->parents, wanted);
}

NG_INLINE engine_state expand_until(engine_run *run, uint64_t stop, bool prepared) {
    const plan job = run->plan;
    const jump_tables tables = jump_tables_of(job.map);
    for (uint32_t *head; (head = buckets_front(&own_state(run)->open, run->cost));) {
        uint32_t number = *head;
        open_entry entry = own_state(run)->open.entries.items[number];
        ng_cell cell = unpack_cell(entry.cell);
        bool is_live = nodes_get(&run->nodes, plan_index(&job, cell)) == entry.mark &&
                       (run->cost == UNREACHED ||
                        mark_cost(entry.mark) + estimate(run, &job, cell, row_of(&job, cell, prepared)) < run->cost);
        if (NG_UNLIKELY(run->expanded == stop) && is_live) return ENGINE_RUNNING;
        *head = entry.next;
        if (!is_live) continue;
        if (!reserve_entries(run)) return ENGINE_NO_MEMORY;
        run->expanded++;
        expand(run, &job, &tables, number, entry, prepared);
    }
    return own_state(run)->open.out_of_memory ? ENGINE_NO_MEMORY
           : run->cost == UNREACHED           ? ENGINE_EXHAUSTED
                                              : ENGINE_FOUND;
}

NG_INLINE engine_state run_specialised(engine_run *run, uint64_t stop) {
    return run->plan.index ? expand_until(run, stop, true) : expand_until(run, stop, false);
}

WIDE_VECTORS static engine_state run_wide(engine_run *run, uint64_t stop) {
    return run_specialised(run, stop);
}

static engine_state advance(engine_run *run, uint64_t stop) {
    return run->wide_vectors ? run_wide(run, stop) : run_specialised(run, stop);
}

static bool begin_engine(engine_run *run) {
    const plan *job = &run->plan;
    jump_state *jump = run->own;
    uint64_t direct = UNREACHED;
    for (size_t n = 0; n < job->root_count; n++) direct = NG_MIN(direct, octile(job->roots[n], job->aim, PLAIN_STEPS));
    ng_buckets_reset(&own_state(run)->open, direct, BUCKET_SHIFT);
    if (!ng_nodes_reset(&run->nodes, &run->allocator, map_size(job->map))) return false;
    ng_successors_for_jumps(&jump->successors);
    memset(jump->goal_lanes, 0, sizeof jump->goal_lanes);
    /* In proportion to the query, so that a short one does not scan a whole open map. */
    jump->detour = 4 + (uint32_t)(direct / STRAIGHT_COST / 8);
    for (size_t n = 0; n < job->root_count; n++) {
        if (!reserve_entries(run)) return false;
        if (cell_equal(job->roots[n], job->aim)) try_goal(run, (uint32_t)jump->open.entries.count, job->aim, 0);
        reach(run, job, 0, pack_cell(job->roots[n]), 0, NULL);
    }
    return true;
}

static ng_cell cell_of_entry(const engine_run *run, uint32_t entry) {
    return unpack_cell(own_state(run)->open.entries.items[entry].cell);
}

/* Every jump goes diagonally first and then straight. */
static bool trace(const engine_run *run, cell_list *turns, const ng_allocator *allocator) {
    ng_cell to = run->plan.aim;
    for (uint32_t entry = own_state(run)->last_entry; entry; entry = own_state(run)->parents.items[entry]) {
        ng_cell from = cell_of_entry(run, entry);
        int direction = direction_towards(from, to);
        int32_t diagonal = NG_MIN(abs(to.i - from.i), abs(to.k - from.k));
        ng_cell bend = {from.i + diagonal * step_i[direction], from.k + diagonal * step_k[direction]};
        if (!append_turn(turns, allocator, to) || !append_turn(turns, allocator, bend)) return false;
        to = from;
    }
    return append_turn(turns, allocator, to);
}

static void offer_entry(const node_sink *sink, uint32_t number, uint32_t state) {
    const engine_run *run = sink->run;
    ng_cell cell = cell_of_entry(run, number);
    uint64_t mark = own_state(run)->open.entries.items[number].mark;
    uint32_t parent = own_state(run)->parents.items[number];
    if (nodes_get(&run->nodes, plan_index(&run->plan, cell)) == mark)
        sink_offer(sink, cell, state, mark_cost(mark), parent ? cell_of_entry(run, parent) : cell);
}

static void offer_open(const void *sink, uint32_t number) {
    offer_entry(sink, number, NG_NODE_OPEN);
}

static void describe(const node_sink *sink) {
    const engine_run *run = sink->run;
    for (uint32_t number = 1; number < own_state(run)->open.entries.count; number++)
        offer_entry(sink, number, NG_NODE_CLOSED);
    ng_buckets_visit(&own_state(run)->open, offer_open, sink);
    if (run->cost != UNREACHED)
        sink_offer(sink, run->plan.aim, run->is_done ? NG_NODE_CLOSED : NG_NODE_OPEN, run->cost,
                   cell_of_entry(run, own_state(run)->last_entry));
}

static void release(void *own, const ng_allocator *allocator) {
    jump_state *self = own;
    ng_buckets_destroy(&self->open, allocator);
    ng_release(allocator, self->parents.items);
}

const engine ng_jump_engine = {sizeof(jump_state), begin_engine, advance, trace, describe, release};
