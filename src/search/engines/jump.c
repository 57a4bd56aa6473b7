/*
 * Jump point search. Only jump points are queued: the cells of a diagonal are scanned from as it is run, and the
 * cell map's tables say beforehand which scans will find anything.
 */
#include "base/cpu.h"
#include "search/search.h"

/* A bucket spans about half a cell. Jump points are far apart, so few come out in the wrong order. */
enum { BUCKET_SHIFT = 22 };

/* Whether a cell in the goal's row or column has a clear run to it. What is learnt on the way is kept. */
static bool sees_goal(ng_search *search, ng_cell cell) {
    const plan *job = &search->plan;
    int direction = direction_towards(job->goal, cell);
    if (direction == NO_DIRECTION) return true;
    goal_lane *lane = &search->jump.scan_rows[direction];
    int32_t distance = abs(cell.i - job->goal.i) + abs(cell.k - job->goal.k);
    while (!lane->ends && lane->clear < distance) {
        int32_t next = lane->clear + 1;
        lane->ends = !bitmap_get(&job->map->walkable, job->goal.i + next * step_i[direction],
                                 job->goal.k + next * step_k[direction]);
        lane->clear += !lane->ends;
    }
    return lane->clear >= distance;
}

static void try_goal(ng_search *search, uint32_t from_entry, ng_cell cell, uint64_t g) {
    uint64_t cost = g + octile(cell, search->plan.goal, PLAIN_STEPS);
    if (cost >= search->cost || !sees_goal(search, cell)) return;
    search->cost = cost;
    search->jump.last_entry = from_entry;
}

/* A jump point that has appeared since preparing has no landmarks, and goes by distance alone. */
NG_INLINE const int32_t *row_of(const plan *job, ng_cell cell, bool prepared) {
    return prepared && landmarks_have(job->index, cell.i, cell.k) ? landmarks_row(job->index, cell.i, cell.k) : NULL;
}

NG_INLINE uint64_t estimate(const ng_search *search, const plan *job, ng_cell cell, const int32_t *row) {
    uint64_t direct = octile(cell, job->goal, PLAIN_STEPS),
             bound = row ? landmark_bound(job->index, &search->goal_distances, row) : 0;
    return NG_MAX(direct, bound);
}

NG_INLINE void reach(ng_search *search, const plan *job, uint32_t parent, uint32_t packed, uint64_t mark,
                     const int32_t *row) {
    ng_cell cell = unpack_cell(packed);
    size_t index = plan_index(job, cell);
    if (!mark_improves(mark, nodes_get(&search->nodes, index))) return;
    nodes_set(&search->nodes, index, mark);
    uint32_t entry = (uint32_t)search->open.entries.count++;
    search->open.entries.items[entry] = (open_entry){mark, packed, 0};
    search->jump.parents.items[entry] = parent;
    buckets_push(&search->open, &search->allocator, entry, mark_cost(mark) + estimate(search, job, cell, row));
}

/* All the memory is asked for before any is read, so that the cache misses overlap. */
NG_INLINE void follow_rays(ng_search *search, const plan *job, const jump_tables *tables, uint32_t parent, uint64_t g,
                           ray *rays, size_t count, bool prepared) {
    uint32_t lengths[MAX_RAYS];
    const int32_t *rows[MAX_RAYS];
    for (size_t n = 0; n < count; n++) {
        lengths[n] = ray_length(tables, rays[n]);
        ng_cell end = unpack_cell(rays[n].cell += lengths[n] * tables->scan_rows[rays[n].direction].packed_step);
        __builtin_prefetch(&search->nodes.words[plan_index(job, end)]);
        if (prepared && (rows[n] = row_of(job, end, true))) landmarks_prefetch(job->index, rows[n]);
    }
    for (size_t n = 0; n < count; n++) {
        uint64_t cost = g + (uint64_t)rays[n].diagonal_steps * DIAGONAL_COST + (uint64_t)lengths[n] * STRAIGHT_COST;
        reach(search, job, parent, rays[n].cell, make_mark(cost, rays[n].direction), prepared ? rows[n] : NULL);
    }
}

NG_INLINE void expand(ng_search *search, const plan *job, const jump_tables *tables, uint32_t number, open_entry entry,
                      bool prepared) {
    ng_cell cell = unpack_cell(entry.cell);
    uint64_t g = mark_cost(entry.mark);
    int32_t to_goal_i = job->goal.i - cell.i, to_goal_k = job->goal.k - cell.k;
    if (NG_UNLIKELY(to_goal_i == 0 || to_goal_k == 0)) try_goal(search, number, cell, g);

    int entered = g == 0 ? NO_DIRECTION : mark_direction(entry.mark);
    unsigned ways = search->jump.successors.steps[entered][tables->jumps[plan_index(job, cell)]];
    ray rays[MAX_RAYS], *rays_end = add_straight_rays(rays, entry.cell, ways);
    for (ways &= DIAGONAL_BITS; ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        int32_t nearing = NG_MIN(to_goal_i * step_i[direction], to_goal_k * step_k[direction]);
        uint32_t limit =
            prepared ? steps_to_sampled_row(cell.k, direction) : (uint32_t)NG_MAX(nearing, 0) + search->jump.detour;
        diagonal_run leg = run_diagonal(tables, entry.cell, direction, NG_MIN(limit, LONGEST_DIAGONAL), rays_end);
        rays_end = leg.rays_end;
        if (NG_UNLIKELY((uint32_t)(nearing - 1) < leg.steps))
            try_goal(search, number, unpack_cell(entry.cell + (uint32_t)nearing * packed_step(direction)),
                     g + (uint64_t)nearing * DIAGONAL_COST);
        uint32_t end = entry.cell + leg.steps * packed_step(direction);
        if (NG_UNLIKELY(leg.was_cut))
            reach(search, job, number, end, make_mark(g + (uint64_t)leg.steps * DIAGONAL_COST, direction),
                  row_of(job, unpack_cell(end), prepared));
    }
    /* Nothing beats going straight to the goal. Leaving now keeps a short query from touching far jump points. */
    if (NG_UNLIKELY(search->cost != UNREACHED) && search->cost <= g + octile(cell, job->goal, PLAIN_STEPS)) return;
    follow_rays(search, job, tables, number, g, rays, (size_t)(rays_end - rays), prepared);
}

static bool reserve_entries(ng_search *search) {
    size_t wanted = search->open.entries.count + MAX_RAYS;
    return wanted < UINT32_MAX && NG_RESERVE(&search->allocator, search->open.entries, wanted) &&
           NG_RESERVE(&search->allocator, search->jump.parents, wanted);
}

NG_INLINE engine_state expand_until(ng_search *search, uint64_t stop, bool prepared) {
    const plan job = search->plan;
    const jump_tables tables = jump_tables_of(job.map);
    for (uint32_t *head; (head = buckets_front(&search->open, search->cost));) {
        uint32_t number = *head;
        open_entry entry = search->open.entries.items[number];
        ng_cell cell = unpack_cell(entry.cell);
        bool is_live =
            nodes_get(&search->nodes, plan_index(&job, cell)) == entry.mark &&
            (search->cost == UNREACHED ||
             mark_cost(entry.mark) + estimate(search, &job, cell, row_of(&job, cell, prepared)) < search->cost);
        if (NG_UNLIKELY(search->expanded == stop) && is_live) return ENGINE_RUNNING;
        *head = entry.next;
        if (!is_live) continue;
        if (!reserve_entries(search)) return ENGINE_NO_MEMORY;
        search->expanded++;
        expand(search, &job, &tables, number, entry, prepared);
    }
    return search->open.out_of_memory ? ENGINE_NO_MEMORY : search->cost == UNREACHED ? ENGINE_EXHAUSTED : ENGINE_FOUND;
}

NG_INLINE engine_state run_specialised(ng_search *search, uint64_t stop) {
    return search->plan.index ? expand_until(search, stop, true) : expand_until(search, stop, false);
}

WIDE_VECTORS static engine_state run_wide(ng_search *search, uint64_t stop) {
    return run_specialised(search, stop);
}

static engine_state run_engine(ng_search *search, uint64_t stop) {
    return search->wide_vectors ? run_wide(search, stop) : run_specialised(search, stop);
}

static bool begin_engine(ng_search *search) {
    const plan *job = &search->plan;
    jump_state *jump = &search->jump;
    uint64_t direct = octile(job->start, job->goal, PLAIN_STEPS);
    ng_buckets_reset(&search->open, direct, BUCKET_SHIFT);
    if (!ng_nodes_reset(&search->nodes, &search->allocator, map_size(job->map)) || !reserve_entries(search))
        return false;
    ng_successors_for_jumps(&jump->successors);
    memset(jump->scan_rows, 0, sizeof jump->scan_rows);
    /* In proportion to the query, so that a short one does not scan a whole open map. */
    jump->detour = 4 + (uint32_t)(direct / STRAIGHT_COST / 8);
    jump->last_entry = 1;
    if (direct == 0) search->cost = 0;
    reach(search, job, 0, pack_cell(job->start), 0, NULL);
    return true;
}

static ng_cell cell_of_entry(const ng_search *search, uint32_t entry) {
    return unpack_cell(search->open.entries.items[entry].cell);
}

/* Every jump goes diagonally first and then straight. */
static bool trace(const ng_search *search, cell_list *turns, const ng_allocator *allocator) {
    ng_cell to = search->plan.goal;
    for (uint32_t entry = search->jump.last_entry; entry; entry = search->jump.parents.items[entry]) {
        ng_cell from = cell_of_entry(search, entry);
        int direction = direction_towards(from, to);
        int32_t diagonal = NG_MIN(abs(to.i - from.i), abs(to.k - from.k));
        ng_cell bend = {from.i + diagonal * step_i[direction], from.k + diagonal * step_k[direction]};
        if (!append_turn(turns, allocator, to) || !append_turn(turns, allocator, bend)) return false;
        to = from;
    }
    return append_turn(turns, allocator, to);
}

static void offer_entry(const node_sink *sink, uint32_t number, uint32_t state) {
    const ng_search *search = sink->search;
    ng_cell cell = cell_of_entry(search, number);
    uint64_t mark = search->open.entries.items[number].mark;
    uint32_t parent = search->jump.parents.items[number];
    if (nodes_get(&search->nodes, plan_index(&search->plan, cell)) == mark)
        sink_offer(sink, cell, state, mark_cost(mark), parent ? cell_of_entry(search, parent) : cell);
}

static void offer_open(const void *sink, uint32_t number) {
    offer_entry(sink, number, NG_NODE_OPEN);
}

static void describe(const node_sink *sink) {
    const ng_search *search = sink->search;
    for (uint32_t number = 1; number < search->open.entries.count; number++) offer_entry(sink, number, NG_NODE_CLOSED);
    ng_buckets_visit(&search->open, offer_open, sink);
    if (search->cost != UNREACHED)
        sink_offer(sink, search->plan.goal, search->query.is_done ? NG_NODE_CLOSED : NG_NODE_OPEN, search->cost,
                   cell_of_entry(search, search->jump.last_entry));
}

const engine ng_jump_engine = {begin_engine, run_engine, trace, describe};
