/*
 * D* Lite (Koenig and Likhachev). It searches from the goal, so after an edit or a move of the start only the costs
 * that have changed need finding again.
 *
 * Costs are integers, so "consistent" is an exact test. Among equal keys, costs that must rise come first and the rest
 * go nearest the start first, which keeps it from exploring every path of equal cost.
 */
#include "core/search/engines/dstar.h"

#include "core/base/containers.h"
#include "core/search/engines/engine.h"

static dstar_state *own_state(const engine_run *run) {
    return run->own;
}

static uint32_t *page_of(const dstar_state *self, table_cell cell) {
    return &self->page_numbers.items[(cell.k >> PAGE_BITS) * self->page_columns + (cell.i >> PAGE_BITS)];
}

static dstar_node *node_in(const dstar_state *self, uint32_t page, table_cell cell) {
    return &self->nodes
                .items[(size_t)(page - 1) * PAGE_CELLS + (size_t)(cell.k % PAGE_SIDE * PAGE_SIDE + cell.i % PAGE_SIDE)];
}

static dstar_node get(const dstar_state *self, table_cell cell) {
    uint32_t page = *page_of(self, cell);
    return page ? *node_in(self, page, cell) : (dstar_node){UNREACHED, UNREACHED};
}

static bool is_source(dstar_node value) {
    return value.offered == 0;
}

static heap_item key_of(const engine_run *run, table_cell cell, dstar_node value) {
    uint64_t h = problem_distance(&run->problem, cell, false);
    return (heap_item){NG_MIN(value.g, value.offered) + h + own_state(run)->drift, value.g < value.offered ? 0 : 1 + h,
                       pack_cell(cell), pack_cell(cell)};
}

static void put(engine_run *run, table_cell cell, dstar_node value) {
    dstar_state *self = own_state(run);
    uint32_t *page = page_of(self, cell);
    if (!*page && NG_RESERVE(&run->allocator, self->nodes, self->nodes.count + PAGE_CELLS)) {
        for (int n = 0; n < PAGE_CELLS; n++)
            self->nodes.items[self->nodes.count++] = (dstar_node){UNREACHED, UNREACHED};
        *page = (uint32_t)(self->nodes.count / PAGE_CELLS);
    }
    if (*page) *node_in(self, *page, cell) = value;
    if (!*page || (value.g != value.offered && !ng_heap_push(&self->open, &run->allocator, key_of(run, cell, value))))
        self->out_of_memory = true;
}

typedef struct way_on {
    int direction;
    const link_edge *edge; /* In place of a step, if not NULL. */
} way_on;

/* The cheapest way on from a walkable cell. The direction that `way` has already wins a tie. */
static uint64_t best_offer(const engine_run *run, table_cell cell, way_on *way) {
    const search_problem *job = &run->problem;
    uint64_t best = UNREACHED;
    int wanted = way->direction;
    way->edge = NULL;
    for (unsigned steps = map_steps(job->map, cell, job->diagonals); steps; steps &= steps - 1) {
        int d = lowest_bit(steps);
        uint64_t offer = get(own_state(run), step_over(job->stack, cell, d)).g + step_cost(job->map, cell, d);
        if (offer < best || (offer == best && d == wanted)) {
            best = offer;
            way->direction = d;
        }
    }
    link_edge_range edges = map_link_edges_at(job->map, cell, FORWARDS);
    for (const link_edge *each; (each = next_open_link_edge(&edges));) {
        uint64_t offer = get(own_state(run), unpack_cell(each->far)).g + link_edge_cost(each);
        if (offer >= best) continue;
        best = offer;
        way->edge = each;
    }
    return best;
}

static void reconsider(engine_run *run, table_cell cell) {
    dstar_node old = get(own_state(run), cell);
    if (is_source(old)) return;
    way_on way = {NO_DIRECTION, NULL};
    uint64_t offered = map_is_walkable(run->problem.map, cell) ? best_offer(run, cell, &way) : UNREACHED;
    if (offered != old.offered) put(run, cell, (dstar_node){old.g, offered});
}

/* Tells a cell from which one that had `value` can be reached for `cost`. */
static void pass_on(engine_run *run, dstar_node value, table_cell next, uint64_t cost) {
    dstar_node other = get(own_state(run), next);
    bool falls = value.offered < value.g;
    if (falls && value.offered + cost < other.offered) put(run, next, (dstar_node){other.g, value.offered + cost});
    if (!falls && other.offered == value.g + cost) reconsider(run, next);
}

static void expand(engine_run *run, table_cell cell, dstar_node value) {
    const search_problem *job = &run->problem;
    put(run, cell, (dstar_node){value.offered < value.g ? value.offered : UNREACHED, value.offered});
    for (unsigned steps = map_steps(job->map, cell, job->diagonals); steps; steps &= steps - 1) {
        int d = lowest_bit(steps);
        pass_on(run, value, step_over(job->stack, cell, d), step_cost(job->map, cell, d));
    }
    link_edge_range edges = map_link_edges_at(job->map, cell, BACKWARDS);
    for (const link_edge *each; (each = next_open_link_edge(&edges));)
        pass_on(run, value, unpack_cell(each->far), link_edge_cost(each));
}

static bool is_settled(const engine_run *run) {
    const dstar_state *self = own_state(run);
    if (self->open.count == 0) return true;
    dstar_node start = get(self, run->problem.target);
    heap_item top = self->open.items[0];
    uint64_t start_key = start.g + self->drift;
    return start.g == start.offered && (top.key > start_key || (top.key == start_key && top.tie_key > 0));
}

static engine_state advance(engine_run *run, uint64_t stop) {
    dstar_state *self = own_state(run);
    while (!self->out_of_memory && !is_settled(run)) {
        heap_item top = self->open.items[0];
        table_cell cell = unpack_cell(top.payload);
        dstar_node value = get(self, cell);
        heap_item now = key_of(run, cell, value);
        bool is_due = value.g != value.offered && now.key <= top.key &&
                      (now.key < top.key || now.tie_key == 0 || top.tie_key > 0);
        if (is_due && run->expanded == stop) return ENGINE_RUNNING;
        ng_heap_pop(&self->open);
        run->expanded += is_due;
        if (is_due)
            expand(run, cell, value);
        else
            put(run, cell, value);
    }
    run->cost = get(self, run->problem.target).g;
    if (self->out_of_memory) return ENGINE_NO_MEMORY;
    return run->cost == UNREACHED ? ENGINE_EXHAUSTED : ENGINE_FOUND;
}

static bool start_afresh(engine_run *run) {
    dstar_state *self = own_state(run);
    const cell_map *map = run->problem.map;
    self->page_columns = (map->width + PAGE_SIDE - 1) / PAGE_SIDE;
    size_t pages = (size_t)self->page_columns * (size_t)((map->depth + PAGE_SIDE - 1) / PAGE_SIDE);
    self->out_of_memory = !NG_RESERVE(&run->allocator, self->page_numbers, pages);
    if (self->out_of_memory) return false;
    memset(self->page_numbers.items, 0, pages * sizeof *self->page_numbers.items);
    self->nodes.count = self->open.count = 0;
    self->drift = 0;
    for (size_t n = 0; n < run->problem.source_count; n++)
        put(run, run->problem.sources[n], (dstar_node){UNREACHED, 0});
    return !self->out_of_memory;
}

static bool can_repair(const engine_run *run) {
    const dstar_state *self = own_state(run);
    const search_problem *job = &run->problem;
    bool has_same_source =
        job->grid == self->grid && job->source_count == 1 && cell_equal(job->sources[0], self->source);
    bool has_same_rules = self->diagonals == job->diagonals && self->estimate.straight == job->estimate.straight &&
                          self->estimate.diagonal == job->estimate.diagonal;
    bool is_tidy = !self->out_of_memory && self->open.count <= 2 * self->nodes.count && self->drift < UNREACHED / 4;
    return job->repairs && has_same_source && has_same_rules && is_tidy &&
           !has_changed(&job->grid->changes, self->cursor, CHANGE_TABLE);
}

static void reconsider_all(engine_run *run, cell_bounds cells) {
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) reconsider(run, (table_cell){i, k});
    }
}

/* False when so much has changed that a fresh search is less work. */
static bool repair(engine_run *run) {
    dstar_state *self = own_state(run);
    change_iterator news = ng_changes_since(&self->grid->changes, self->cursor);
    if (news.missed_some) return false;
    self->drift += octile(self->target_place, run->problem.target_place, run->problem.estimate);
    int64_t budget = 2 * (int64_t)self->nodes.count + 4096;
    for (const change *next; (next = ng_next_change(&news));) {
        if (next->kinds == NG_CHANGE_SHAPE) continue;
        for (int32_t n = 0; n < map_sheet_count(run->problem.map); n++) {
            cell_bounds cells = map_cells_in_sheet(run->problem.map, n, bounds_grow(next->cells, 1));
            if ((budget -= bounds_size(cells)) < 0) return false;
            reconsider_all(run, cells);
        }
    }
    return !self->out_of_memory;
}

static bool begin_engine(engine_run *run) {
    dstar_state *self = own_state(run);
    bool ready = (can_repair(run) && repair(run)) || start_afresh(run);
    ng_grid_share(&self->grid,
                  run->problem.source_count == 1 && may_keep_share(run, run->problem.grid) ? run->problem.grid : NULL);
    self->cursor = run->problem.grid->changes.now;
    self->source = run->problem.sources[0];
    self->target_place = run->problem.target_place;
    self->diagonals = run->problem.diagonals;
    self->estimate = run->problem.estimate;
    return ready;
}

/* G must fall at every step, so even nodes that were wrong could not lead it round in a circle. */
static bool trace(const engine_run *run, cell_path *path, const ng_allocator *allocator) {
    const sheet_stack *stack = run->problem.stack;
    way_on way = {NO_DIRECTION, NULL};
    uint64_t last_g = UNREACHED;
    for (table_cell cell = run->problem.target; append_turn(path, stack, allocator, cell);) {
        dstar_node here = get(own_state(run), cell);
        if (is_source(here)) return true;
        if (here.g >= last_g || best_offer(run, cell, &way) == UNREACHED) return false;
        if (way.edge && !ng_append_link_edge(path, stack, allocator, way.edge)) return false;
        cell = way.edge ? unpack_cell(way.edge->far) : step_over(stack, cell, way.direction);
        last_g = here.g;
    }
    return false;
}

/* Parents are not stored, so this shows the neighbour that is nearest the goal by a step on uniform cost. */
static table_cell likely_parent(const engine_run *run, table_cell cell, uint64_t g) {
    table_cell parent = cell;
    uint64_t best = UNREACHED;
    for (int d = 0; d < DIRECTIONS; d++) {
        table_cell next = step_over(run->problem.stack, cell, d);
        if (!bounds_overlap(bounds_of_cell(next), run->problem.cells)) continue;
        uint64_t other = get(own_state(run), next).g, step = d < STRAIGHTS ? STRAIGHT_COST : DIAGONAL_COST;
        uint64_t misfit = other + step > g ? other + step - g : g - other - step;
        if (other < g && misfit < best) {
            best = misfit;
            parent = next;
        }
    }
    return parent;
}

static void describe(const node_sink *sink) {
    for (int32_t k = sink->cells.first_k; k <= sink->cells.last_k; k++) {
        for (int32_t i = sink->cells.first_i; i <= sink->cells.last_i; i++) {
            table_cell cell = {i, k};
            dstar_node value = get(own_state(sink->run), cell);
            uint64_t g = NG_MIN(value.g, value.offered);
            if (g != UNREACHED)
                sink_offer(sink, cell, value.g == value.offered ? NG_NODE_CLOSED : NG_NODE_OPEN, g,
                           likely_parent(sink->run, cell, g));
        }
    }
}

static void heed_edit(engine_run *run, cell_bounds cells) {
    for (int32_t k = cells.first_k; k <= cells.last_k && run->horizon > 0; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            dstar_node value = get(own_state(run), (table_cell){i, k});
            if (NG_MIN(value.g, value.offered) != UNREACHED) run->horizon = 0;
        }
    }
}

static void release(void *own, const ng_allocator *allocator) {
    dstar_state *self = own;
    ng_grid_share(&self->grid, NULL);
    ng_release(allocator, self->page_numbers.items);
    ng_release(allocator, self->nodes.items);
    ng_release(allocator, self->open.items);
}

const engine ng_dstar_engine = {sizeof(dstar_state), begin_engine, advance, trace, describe, heed_edit, release};
