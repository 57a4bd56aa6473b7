/*
 * D* Lite (Koenig and Likhachev). It searches from the goal, so after an edit or a move of the start only the costs
 * that have changed need finding again.
 *
 * Costs are integers, so "consistent" is an exact test. Among equal keys, costs that must rise come first and the rest
 * go nearest the start first, which keeps it from exploring every path of equal cost.
 */
#include "search/search.h"

enum { PAGE_BITS = 4, PAGE_SIDE = 1 << PAGE_BITS, PAGE_CELLS = PAGE_SIDE * PAGE_SIDE };

typedef struct node {
    uint64_t g;
    uint64_t offered; /* The least step plus G among its neighbours: the paper's rhs. */
} node;

/* Nodes come in pages, as they are reached, because each walker has its own. */
struct dstar_state {
    NG_ARRAY(uint32_t) page_numbers; /* From 1, or 0 for none yet. */
    NG_ARRAY(node) nodes;
    int32_t page_columns;
    heap open;
    uint64_t drift; /* How far the start has moved, which all later keys carry: the paper's km. */
    bool out_of_memory;

    const ng_grid *grid; /* With the rest, what the nodes hold good for. */
    uint64_t grid_serial, revision;
    plan last;
};

void ng_dstar_destroy(dstar_state *self, const ng_allocator *allocator) {
    if (!self) return;
    ng_release(allocator, self->page_numbers.items);
    ng_release(allocator, self->nodes.items);
    ng_release(allocator, self->open.items);
    ng_release(allocator, self);
}

static uint32_t *page_of(const dstar_state *self, ng_cell cell) {
    return &self->page_numbers.items[(cell.k >> PAGE_BITS) * self->page_columns + (cell.i >> PAGE_BITS)];
}

static node *node_in(const dstar_state *self, uint32_t page, ng_cell cell) {
    return &self->nodes
                .items[(size_t)(page - 1) * PAGE_CELLS + (size_t)(cell.k % PAGE_SIDE * PAGE_SIDE + cell.i % PAGE_SIDE)];
}

static node get(const dstar_state *self, ng_cell cell) {
    uint32_t page = *page_of(self, cell);
    return page ? *node_in(self, page, cell) : (node){UNREACHED, UNREACHED};
}

static heap_item key_of(const ng_search *search, ng_cell cell, node value) {
    uint64_t h = octile(cell, search->plan.start, search->plan.estimate);
    return (heap_item){NG_MIN(value.g, value.offered) + h + search->dstar->drift, value.g < value.offered ? 0 : 1 + h,
                       pack_cell(cell), pack_cell(cell)};
}

static void put(ng_search *search, ng_cell cell, node value) {
    dstar_state *self = search->dstar;
    uint32_t *page = page_of(self, cell);
    if (!*page && NG_RESERVE(&search->allocator, self->nodes, self->nodes.count + PAGE_CELLS)) {
        for (int n = 0; n < PAGE_CELLS; n++) self->nodes.items[self->nodes.count++] = (node){UNREACHED, UNREACHED};
        *page = (uint32_t)(self->nodes.count / PAGE_CELLS);
    }
    if (*page) *node_in(self, *page, cell) = value;
    if (!*page ||
        (value.g != value.offered && !ng_heap_push(&self->open, &search->allocator, key_of(search, cell, value))))
        self->out_of_memory = true;
}

/* The cheapest way on from a walkable cell. `preferred` wins a tie. */
static uint64_t best_offer(const ng_search *search, ng_cell cell, int *preferred) {
    const plan *job = &search->plan;
    uint64_t best = UNREACHED;
    int wanted = *preferred;
    for (unsigned steps = map_steps(job->map, cell, job->diagonals); steps; steps &= steps - 1) {
        int d = lowest_bit(steps);
        uint64_t offer = get(search->dstar, cell_step(cell, d)).g + step_cost(job->map, cell, d);
        if (offer < best || (offer == best && d == wanted)) best = offer, *preferred = d;
    }
    return best;
}

static void reconsider(ng_search *search, ng_cell cell) {
    if (cell_equal(cell, search->plan.goal)) return;
    node old = get(search->dstar, cell);
    int direction = NO_DIRECTION;
    uint64_t offered = map_is_walkable(search->plan.map, cell) ? best_offer(search, cell, &direction) : UNREACHED;
    if (offered != old.offered) put(search, cell, (node){old.g, offered});
}

static void expand(ng_search *search, ng_cell cell, node value) {
    const plan *job = &search->plan;
    bool falls = value.offered < value.g;
    put(search, cell, (node){falls ? value.offered : UNREACHED, value.offered});
    for (unsigned steps = map_steps(job->map, cell, job->diagonals); steps; steps &= steps - 1) {
        int d = lowest_bit(steps);
        ng_cell next = cell_step(cell, d);
        node other = get(search->dstar, next);
        uint64_t cost = step_cost(job->map, cell, d);
        if (falls && value.offered + cost < other.offered) put(search, next, (node){other.g, value.offered + cost});
        if (!falls && other.offered == value.g + cost) reconsider(search, next);
    }
}

static bool is_settled(const ng_search *search) {
    const dstar_state *self = search->dstar;
    if (self->open.count == 0) return true;
    node start = get(self, search->plan.start);
    heap_item top = self->open.items[0];
    uint64_t start_key = start.g + self->drift;
    return start.g == start.offered && (top.key > start_key || (top.key == start_key && top.tie_key > 0));
}

static engine_state run_engine(ng_search *search, uint64_t stop) {
    dstar_state *self = search->dstar;
    while (!self->out_of_memory && !is_settled(search)) {
        heap_item top = self->open.items[0];
        ng_cell cell = unpack_cell(top.payload);
        node value = get(self, cell);
        heap_item now = key_of(search, cell, value);
        bool is_due = value.g != value.offered && now.key <= top.key &&
                      (now.key < top.key || now.tie_key == 0 || top.tie_key > 0);
        if (is_due && search->expanded == stop) return ENGINE_RUNNING;
        ng_heap_pop(&self->open);
        search->expanded += is_due;
        if (is_due)
            expand(search, cell, value);
        else
            put(search, cell, value);
    }
    search->cost = get(self, search->plan.start).g;
    return self->out_of_memory ? ENGINE_NO_MEMORY : search->cost == UNREACHED ? ENGINE_EXHAUSTED : ENGINE_FOUND;
}

static bool start_afresh(ng_search *search) {
    dstar_state *self = search->dstar;
    const cell_map *map = search->plan.map;
    self->page_columns = (map->width + PAGE_SIDE - 1) / PAGE_SIDE;
    size_t pages = (size_t)self->page_columns * (size_t)((map->depth + PAGE_SIDE - 1) / PAGE_SIDE);
    self->out_of_memory = !NG_RESERVE(&search->allocator, self->page_numbers, pages);
    if (self->out_of_memory) return false;
    memset(self->page_numbers.items, 0, pages * sizeof *self->page_numbers.items);
    self->nodes.count = self->open.count = 0;
    self->drift = 0;
    put(search, search->plan.goal, (node){UNREACHED, 0});
    return !self->out_of_memory;
}

static bool can_repair(const ng_search *search) {
    const dstar_state *self = search->dstar;
    const ng_grid *grid = search->query.grid;
    const plan *job = &search->plan;
    return (search->query.options.flags & NG_OPTION_REPAIR) && !self->out_of_memory && self->grid == grid &&
           self->grid_serial == grid->serial && self->revision >= grid->changes.forgotten_revision &&
           cell_equal(self->last.goal, job->goal) && self->last.diagonals == job->diagonals &&
           self->last.estimate.straight == job->estimate.straight &&
           self->last.estimate.diagonal == job->estimate.diagonal && self->open.count <= 2 * self->nodes.count &&
           self->drift < UNREACHED / 4;
}

/* False when so much has changed that a fresh search is less work. */
static bool repair(ng_search *search) {
    dstar_state *self = search->dstar;
    const change_log *log = &search->query.grid->changes;
    self->drift += octile(self->last.start, search->plan.start, search->plan.estimate);
    int64_t budget = 2 * (int64_t)self->nodes.count + 4096;
    for (uint64_t at = change_log_first_after(log, self->revision); at < log->count; at++) {
        const ng_change *change = &log->entries[at % REMEMBERED_CHANGES];
        if (change->kinds == NG_CHANGE_SHAPE) continue;
        cell_bounds cells =
            bounds_intersect(bounds_grow(bounds_of_rect(change->cells), 1), map_bounds(search->plan.map));
        if ((budget -= bounds_size(cells)) < 0) return false;
        for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
            for (int32_t i = cells.first_i; i <= cells.last_i; i++) reconsider(search, (ng_cell){i, k});
        }
    }
    return !self->out_of_memory;
}

static bool begin_engine(ng_search *search) {
    if (!search->dstar) search->dstar = ng_allocate_zeroed(&search->allocator, 1, sizeof *search->dstar);
    if (!search->dstar) return false;
    bool ready = (can_repair(search) && repair(search)) || start_afresh(search);
    search->dstar->grid = search->query.grid;
    search->dstar->grid_serial = search->query.grid->serial;
    search->dstar->revision = search->query.grid->world->revision;
    search->dstar->last = search->plan;
    return ready;
}

static bool trace(const ng_search *search, cell_list *turns, const ng_allocator *allocator) {
    int direction = NO_DIRECTION;
    for (ng_cell cell = search->plan.start; append_turn(turns, allocator, cell); cell = cell_step(cell, direction)) {
        if (cell_equal(cell, search->plan.goal)) return true;
        best_offer(search, cell, &direction);
    }
    return false;
}

/* Parents are not stored, so this shows the neighbour that is nearest the goal by a step on uniform cost. */
static ng_cell likely_parent(const ng_search *search, ng_cell cell, uint64_t g) {
    ng_cell parent = cell;
    uint64_t best = UNREACHED;
    for (int d = 0; d < DIRECTIONS; d++) {
        ng_cell next = cell_step(cell, d);
        if (!bounds_overlap(bounds_of_cell(next), lattice_bounds(&search->query.lattice))) continue;
        uint64_t other = get(search->dstar, next).g, step = d < STRAIGHTS ? STRAIGHT_COST : DIAGONAL_COST;
        uint64_t misfit = other + step > g ? other + step - g : g - other - step;
        if (other < g && misfit < best) best = misfit, parent = next;
    }
    return parent;
}

static void describe(const node_sink *sink) {
    for (int32_t k = sink->cells.first_k; k <= sink->cells.last_k; k++) {
        for (int32_t i = sink->cells.first_i; i <= sink->cells.last_i; i++) {
            ng_cell cell = {i, k};
            node value = get(sink->search->dstar, cell);
            uint64_t g = NG_MIN(value.g, value.offered);
            if (g != UNREACHED)
                sink_offer(sink, cell, value.g == value.offered ? NG_NODE_CLOSED : NG_NODE_OPEN, g,
                           likely_parent(sink->search, cell, g));
        }
    }
}

const engine ng_dstar_engine = {begin_engine, run_engine, trace, describe};
