/*
 * Jump point search. Only jump points are queued: the cells of a diagonal are scanned from as it is run, and the map's
 * tables say beforehand which scans will find anything. Jumps end at stop cells, so each is over cells of one cost.
 */
#include "core/base/compiler.h"
#include "core/cells/cell_map.h"
#include "core/search/engines/engine.h"
#include "core/search/parts/buckets.h"
#include "core/search/parts/jumps.h"
#include "core/search/parts/nodes.h"
#include "core/search/parts/successors.h"

/* A bucket spans about half of the cheapest step. Jump points are far apart, so few come out in the wrong order. */
enum { BUCKETS_PER_JUMP_STEP_BITS = 1 };

#define AFTER_LINK 0x80000000u

/* How far a straight jump to the target is known to be possible from one direction. */
typedef struct target_lane {
    int32_t clear;
    bool ends;
} target_lane;

typedef struct jump_state {
    buckets open;
    successor_table successors;
    successor_table border_successors;
    NG_ARRAY(uint32_t) parents; /* For each open_entry, the entry that it was reached from, and maybe AFTER_LEAP. */
    uint32_t last_entry;        /* From which the target was reached. */
    uint32_t detour;            /* How many steps a diagonal runs on once it has stopped nearing the target. */
    size_t most_edges;          /* That one cell may have. */
    target_lane target_lanes[STRAIGHTS];

    /* For one expansion. These are too large for the stack of a fiber. */
    ray rays[MAX_RAYS];
    uint32_t lengths[MAX_RAYS];
    const void *rows[MAX_RAYS];
} jump_state;

/* The loop is compiled once for each of the usual variants, with no test left of what they leave out. */
typedef struct variant {
    bool is_prepared;
    bool has_stops;
    bool is_weighted;
} variant;

/* What the steps of an expansion share. */
typedef struct jumper {
    engine_run *run;
    jump_state *own;
    const search_problem *job;
    const jump_tables *tables;
    variant how;
} jumper;

static jump_state *own_state(const engine_run *run) {
    return run->own;
}

/* Whether a cell in the target's row or column can jump straight to it. What is learnt on the way is kept. */
static bool sees_target(const engine_run *run, table_cell cell) {
    const search_problem *job = &run->problem;
    int direction = direction_towards(job->target, cell);
    if (direction == NO_DIRECTION) return true;
    target_lane *lane = &own_state(run)->target_lanes[direction];
    int32_t distance = abs(cell.i - job->target.i) + abs(cell.k - job->target.k);
    while (!lane->ends && lane->clear < distance) {
        int32_t next = lane->clear + 1;
        table_cell further = {job->target.i + next * step_i[direction], job->target.k + next * step_k[direction]};
        bool is_open = map_is_walkable(job->map, further);
        lane->clear += is_open;
        lane->ends = !is_open || (job->map->stops.words && bitmap_get(&job->map->stops, further.i, further.k));
    }
    return lane->clear >= distance;
}

static void try_target(engine_run *run, uint32_t from_entry, table_cell cell, uint64_t g) {
    const search_problem *job = &run->problem;
    if (cell.i != job->target.i && cell.k != job->target.k) return;
    uint64_t step = map_has_costs(job->map)
                        ? weighted_step(EAST, map_factor(job->map, cell), map_factor(job->map, job->target))
                        : STRAIGHT_COST;
    uint64_t cost = g + step * (uint64_t)(abs(cell.i - job->target.i) + abs(cell.k - job->target.k));
    if (cost >= run->cost || !sees_target(run, cell)) return;
    run->cost = cost;
    own_state(run)->last_entry = from_entry;
}

/* A jump point that has appeared since preparing has no landmarks, and goes by distance alone. */
NG_INLINE const void *row_of(const jumper *self, table_cell cell) {
    const landmarks *index = self->job->index;
    return self->how.is_prepared && landmarks_have(index, cell.i, cell.k) ? landmarks_row(index, cell.i, cell.k) : NULL;
}

NG_INLINE uint64_t f_of(const jumper *self, table_cell cell, uint64_t g, const void *row, bool was_closed) {
    const search_problem *job = self->job;
    uint64_t direct = self->how.has_stops ? problem_distance(job, cell, job->patches.count > 0)
                                          : octile(lattice_cell_of(NULL, cell), job->target_place, PLAIN_STEPS);
    uint64_t bound = row ? landmark_bound(job->index, &self->run->goal_distances, row) : 0;
    uint64_t h = NG_MAX(direct, bound);
    return self->how.is_weighted ? weighted_f(g, h, job->weight, was_closed) : g + h;
}

NG_INLINE void reach_cell(const jumper *self, uint32_t parent, uint32_t packed, uint64_t g, int direction,
                          const void *row) {
    nodes *seen = &self->run->nodes;
    buckets *open = &self->own->open;
    table_cell cell = unpack_cell(packed);
    size_t index = problem_index(self->job, cell);
    uint64_t mark = make_mark(self->how.is_weighted ? weighted_cost(g) : g, direction);
    if (!mark_improves(mark, nodes_get(seen, index))) return;
    uint64_t f = f_of(self, cell, g, row, self->how.is_weighted && weighted_is_closed(seen, index));
    nodes_set(seen, index, mark);
    uint32_t entry = (uint32_t)open->entries.count++;
    open->entries.items[entry] = (open_entry){mark, packed, 0};
    self->own->parents.items[entry] = parent;
    if (self->how.is_weighted) buckets_rewind(open, f);
    buckets_push(open, &self->run->allocator, entry, f);
}

/* All the memory is asked for before any is read, so that the cache misses overlap. */
NG_INLINE void follow_rays(const jumper *self, uint32_t parent, uint64_t g, step_costs steps, size_t count) {
    jump_state *own = self->own;
    for (size_t n = 0; n < count; n++) {
        ray *scan = &own->rays[n];
        own->lengths[n] = ray_length(self->tables, *scan);
        scan->cell += own->lengths[n] * self->tables->scan_rows[scan->direction].packed_step;
        table_cell end = unpack_cell(scan->cell);
        NG_PREFETCH(&self->run->nodes.words[problem_index(self->job, end)]);
        if (!self->how.is_prepared) continue;
        own->rows[n] = row_of(self, end);
        if (own->rows[n]) landmarks_prefetch(self->job->index, own->rows[n]);
    }
    for (size_t n = 0; n < count; n++) {
        ray scan = own->rays[n];
        uint64_t cost = g + scan.diagonal_steps * steps.diagonal + own->lengths[n] * steps.straight;
        reach_cell(self, parent, scan.cell, cost, scan.direction, self->how.is_prepared ? own->rows[n] : NULL);
    }
}

NG_NOINLINE void take_link_edges(jumper self, uint32_t number, open_entry entry) {
    link_edge_range edges = map_link_edges_at(self.job->map, unpack_cell(entry.cell), self.job->way);
    for (const link_edge *each; (each = next_open_link_edge(&edges));)
        reach_cell(&self, number | AFTER_LINK, each->far, mark_cost(entry.mark) + link_edge_cost(each), BY_LINK,
                   row_of(&self, unpack_cell(each->far)));
}

/* Takes a stop cell's link edges and its steps onto another cost or over a seam. Returns the ways that it may jump. */
NG_INLINE unsigned cross_border(const jumper *self, uint32_t number, open_entry entry) {
    const cell_map *map = self->job->map;
    table_cell cell = unpack_cell(entry.cell);
    size_t index = problem_index(self->job, cell);
    if (map_is_link_edge_end(map, cell)) {
        take_link_edges(*self, number, entry);
        int entered = self->own->parents.items[number] & AFTER_LINK ? NO_DIRECTION : mark_entry(entry.mark);
        unsigned diagonals = self->own->border_successors.steps[NO_DIRECTION][map->neighbours[index]] & DIAGONAL_BITS;
        if (!ng_factors_borders_at(map, cell))
            return self->own->successors.steps[entered][map->jumps[index] | diagonals];
    }
    unsigned ways = steps_at_border(&self->own->border_successors, map->neighbours[index], map->unlike[index],
                                    mark_entry(entry.mark));
    for (unsigned across = ways & map->unlike[index]; across; across &= across - 1) {
        int d = lowest_bit(across);
        table_cell next = step_over(map->stack, cell, d);
        reach_cell(self, number, pack_cell(next), mark_cost(entry.mark) + step_cost(map, cell, d), d,
                   row_of(self, next));
    }

    return ways & ~map->unlike[index] & (map->jumps[index] | DIAGONAL_BITS);
}

/* A diagonal is cut short, and its end queued, where the heuristic can tell that it heads the wrong way. */
NG_INLINE uint32_t diagonal_limit(const jumper *self, table_cell cell, int direction, int32_t nearing) {
    enum { STEPS_AMONG_LANDMARKS = 4 };
    if (!self->how.is_prepared) return NG_MIN((uint32_t)NG_MAX(nearing, 0) + self->own->detour, LONGEST_DIAGONAL);
    return self->job->index->every_cell ? STEPS_AMONG_LANDMARKS : steps_to_sampled_row(cell.k, direction);
}

/* Lists the rays along one diagonal after `rays`, and returns their end. */
NG_INLINE ray *follow_diagonal(const jumper *self, uint32_t number, open_entry entry, int direction,
                               uint64_t diagonal_cost, ray *rays) {
    table_cell cell = unpack_cell(entry.cell);
    table_cell target = self->how.has_stops ? problem_target_from(self->job, cell) : self->job->target;
    uint64_t g = mark_cost(entry.mark);
    int32_t nearing = NG_MIN((target.i - cell.i) * step_i[direction], (target.k - cell.k) * step_k[direction]);
    uint32_t limit = diagonal_limit(self, cell, direction, nearing);
    diagonal_run leg = run_diagonal(self->tables, entry.cell, direction, limit, rays, self->how.has_stops);
    if (NG_UNLIKELY((uint32_t)(nearing - 1) < leg.steps))
        try_target(self->run, number, unpack_cell(entry.cell + (uint32_t)nearing * packed_step(direction)),
                   g + (uint64_t)nearing * diagonal_cost);
    uint32_t end = entry.cell + leg.steps * packed_step(direction);
    if (NG_UNLIKELY(leg.was_cut))
        reach_cell(self, number, end, g + leg.steps * diagonal_cost, direction, row_of(self, unpack_cell(end)));
    return leg.rays_end;
}

NG_INLINE void expand(const jumper *self, uint32_t number, open_entry entry) {
    engine_run *run = self->run;
    const search_problem *job = self->job;
    table_cell cell = unpack_cell(entry.cell);
    size_t index = problem_index(job, cell);
    uint64_t g = mark_cost(entry.mark);
    if (self->how.is_weighted) nodes_set(&run->nodes, index, weighted_closed_mark(entry.mark));
    if (NG_UNLIKELY(cell.i == job->target.i || cell.k == job->target.k)) try_target(run, number, cell, g);

    bool is_stop = self->how.has_stops && is_stop_cell(self->tables, cell);
    unsigned ways = is_stop ? cross_border(self, number, entry)
                            : self->own->successors.steps[mark_entry(entry.mark)][self->tables->jumps[index]];
    bool has_costs = self->how.has_stops && map_has_costs(job->map);
    step_costs steps = has_costs ? steps_at(map_factor(job->map, cell), NG_DIAGONALS_STRICT) : PLAIN_STEPS;
    ray *rays_end = add_straight_rays(self->own->rays, entry.cell, ways);
    for (ways &= DIAGONAL_BITS; ways; ways &= ways - 1)
        rays_end = follow_diagonal(self, number, entry, lowest_bit(ways), steps.diagonal, rays_end);
    /* Nothing beats going straight to the target. Leaving now keeps a short query from touching far jump points. */
    if (NG_UNLIKELY(run->cost != UNREACHED) && run->cost <= f_of(self, cell, g, NULL, false)) return;
    follow_rays(self, number, g, steps, (size_t)(rays_end - self->own->rays));
}

static bool reserve_entries(engine_run *run) {
    jump_state *own = own_state(run);
    size_t wanted = own->open.entries.count + MAX_RAYS + DIRECTIONS + own->most_edges;
    return wanted < AFTER_LINK && NG_RESERVE(&run->allocator, own->open.entries, wanted) &&
           NG_RESERVE(&run->allocator, own->parents, wanted);
}

NG_INLINE engine_state expand_until(engine_run *run, uint64_t stop, variant how) {
    const jump_tables tables = jump_tables_of(run->problem.map);
    const jumper self = {run, own_state(run), &run->problem, &tables, how};
    buckets *open = &self.own->open;
    for (uint32_t *head; (head = buckets_front(open, run->cost));) {
        uint32_t number = *head;
        open_entry entry = open->entries.items[number];
        table_cell cell = unpack_cell(entry.cell);
        bool is_live = nodes_get(&run->nodes, problem_index(self.job, cell)) == entry.mark &&
                       (run->cost == UNREACHED ||
                        f_of(&self, cell, mark_cost(entry.mark), row_of(&self, cell), false) < run->cost);
        if (NG_UNLIKELY(run->expanded == stop) && is_live) return ENGINE_RUNNING;
        *head = entry.next;
        if (!is_live) continue;
        if (!reserve_entries(run)) return ENGINE_NO_MEMORY;
        run->expanded++;
        expand(&self, number, entry);
    }
    if (open->out_of_memory) return ENGINE_NO_MEMORY;
    return run->cost == UNREACHED ? ENGINE_EXHAUSTED : ENGINE_FOUND;
}

static variant variant_of(const search_problem *job) {
    return (variant){job->index != NULL, map_has_stops(job->map), job->weight != 1};
}

NG_INLINE engine_state run_specialised(engine_run *run, uint64_t stop) {
    variant how = variant_of(&run->problem);
    if (how.is_weighted) return expand_until(run, stop, how);
    if (how.has_stops) return expand_until(run, stop, (variant){how.is_prepared, true, false});
    if (how.is_prepared) return expand_until(run, stop, (variant){true, false, false});
    return expand_until(run, stop, (variant){false, false, false});
}

WIDE_VECTORS static engine_state run_wide(engine_run *run, uint64_t stop) {
    return run_specialised(run, stop);
}

static engine_state advance(engine_run *run, uint64_t stop) {
    engine_state state = run->wide_vectors ? run_wide(run, stop) : run_specialised(run, stop);
    const buckets *open = &own_state(run)->open;
    run->frontier = state == ENGINE_RUNNING ? NG_MIN((open->current + 1) << open->shift, run->cost) : run->cost;
    return state;
}

static bool begin_engine(engine_run *run) {
    const search_problem *job = &run->problem;
    jump_state *own = own_state(run);
    const jumper self = {run, own, job, NULL, variant_of(job)};
    if (!ng_nodes_reset(&run->nodes, &run->allocator, map_size(job->map))) return false;
    ng_successors_for_jumps(&own->successors);
    if (self.how.has_stops) ng_successors_for_cells(&own->border_successors, NG_DIAGONALS_STRICT);
    own->most_edges = job->grid->edges.ways[FORWARDS].count;
    memset(own->target_lanes, 0, sizeof own->target_lanes);
    /* In proportion to the query, so that a short one does not scan a whole open map. */
    own->detour = 4 + (uint32_t)(octile(lattice_cell_of(job->stack, job->sources[0]), job->target_place, PLAIN_STEPS) /
                                 STRAIGHT_COST / 8);
    uint64_t least = UNREACHED;
    for (size_t n = 0; n < job->source_count; n++) least = NG_MIN(least, f_of(&self, job->sources[n], 0, NULL, false));
    int step_bits = highest_bit(job->estimate.straight);
    ng_buckets_reset(&own->open, least, step_bits - BUCKETS_PER_JUMP_STEP_BITS + weighted_bucket_bits(job->weight));
    for (size_t n = 0; n < job->source_count; n++) {
        if (!reserve_entries(run)) return false;
        if (cell_equal(job->sources[n], job->target))
            try_target(run, (uint32_t)own->open.entries.count, job->target, 0);
        reach_cell(&self, 0, pack_cell(job->sources[n]), 0, 0, NULL);
    }
    return true;
}

static table_cell cell_of_entry(const engine_run *run, uint32_t entry) {
    return unpack_cell(own_state(run)->open.entries.items[entry].cell);
}

/* Of those that the search could take from `far` to `near`, as seen from `near`. */
static const link_edge *cheapest_link_edge_back(const search_problem *job, table_cell near, table_cell far) {
    const link_edge *best = NULL;
    link_edge_range edges = map_link_edges_at(job->map, near, other_way(job->way));
    for (const link_edge *each; (each = next_open_link_edge(&edges));) {
        if (each->far == pack_cell(far) && (!best || each->cost < best->cost)) best = each;
    }
    return best;
}

/* Every jump goes diagonally first and then straight. One to another sheet is a single step. */
static bool append_jump(cell_path *path, const sheet_stack *stack, const ng_allocator *allocator, table_cell from,
                        table_cell to) {
    int direction = direction_towards(from, to);
    int32_t diagonal = NG_MIN(abs(to.i - from.i), abs(to.k - from.k));
    table_cell bend = {from.i + diagonal * step_i[direction], from.k + diagonal * step_k[direction]};
    if (stack && stack_shift(stack, from.k) != stack_shift(stack, to.k)) bend = to;
    return append_turn(path, stack, allocator, to) && append_turn(path, stack, allocator, bend);
}

static bool trace(const engine_run *run, cell_path *path, const ng_allocator *allocator) {
    const sheet_stack *stack = run->problem.stack;
    table_cell to = run->problem.target;
    for (uint32_t parent = own_state(run)->last_entry; parent;
         parent = own_state(run)->parents.items[parent & ~AFTER_LINK]) {
        table_cell from = cell_of_entry(run, parent & ~AFTER_LINK);
        bool ok = parent & AFTER_LINK
                      ? ng_append_link_edge(path, stack, allocator, cheapest_link_edge_back(&run->problem, to, from))
                      : append_jump(path, stack, allocator, from, to);
        if (!ok) return false;
        to = from;
    }
    return append_turn(path, stack, allocator, to);
}

static void offer_entry(const node_sink *sink, uint32_t number, uint32_t state) {
    const engine_run *run = sink->run;
    table_cell cell = cell_of_entry(run, number);
    uint64_t mark = own_state(run)->open.entries.items[number].mark;
    uint32_t parent = own_state(run)->parents.items[number] & ~AFTER_LINK;
    uint64_t now = nodes_get(&run->nodes, problem_index(&run->problem, cell));
    if (now == mark || (run->problem.weight != 1 && now == weighted_closed_mark(mark)))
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
        sink_offer(sink, run->problem.target, run->is_done ? NG_NODE_CLOSED : NG_NODE_OPEN, run->cost,
                   cell_of_entry(run, own_state(run)->last_entry));
}

/*
 * Scans run as far as the walls allow, so most of what they pass never comes to matter. A way through some cells has at
 * least the F of a scan to them, and the search is right until it gets that far.
 */
static void heed_edit(engine_run *run, cell_bounds cells) {
    const search_problem *job = &run->problem;
    jump_state *own = own_state(run);
    memset(own->target_lanes, 0, sizeof own->target_lanes);
    own->most_edges = job->grid->edges.ways[FORWARDS].count;
    table_cell middle = {(cells.first_i + cells.last_i) / 2, (cells.first_k + cells.last_k) / 2};
    uint64_t onward = problem_distance(job, middle, job->patches.count > 0);
    onward -= NG_MIN(onward, octile_of(cells.last_i + 1 - middle.i, cells.last_k + 1 - middle.k, job->estimate));
    step_costs least = cheapest_steps(job->map, NG_DIAGONALS_STRICT);
    for (uint32_t number = 1; number < own->open.entries.count && run->horizon > 0; number++) {
        table_cell from = cell_of_entry(run, number);
        table_cell nearest = {NG_MIN(NG_MAX(from.i, cells.first_i), cells.last_i),
                              NG_MIN(NG_MAX(from.k, cells.first_k), cells.last_k)};
        uint64_t f = mark_cost(own->open.entries.items[number].mark) +
                     octile_of(nearest.i - from.i, nearest.k - from.k, least) + onward;
        /* Under a weight F goes up and down, so there is no telling how far the search has got. */
        if (f < run->horizon && ng_jumps_may_reach(job->map, from, cells)) run->horizon = job->weight == 1 ? f : 0;
    }
}

static void release(void *own, const ng_allocator *allocator) {
    jump_state *self = own;
    ng_buckets_destroy(&self->open, allocator);
    ng_release(allocator, self->parents.items);
}

const engine ng_jump_engine = {sizeof(jump_state), begin_engine, advance, trace, describe, heed_edit, release};
