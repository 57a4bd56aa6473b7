#include "core/search/parts/flood.h"

#include "core/base/compiler.h"

NG_INLINE bool offer(flood *self, nodes *seen, size_t index, uint32_t cell, uint64_t mark) {
    uint64_t old = nodes_get(seen, index);
    if (mark >= old || mark_cost(mark) >= self->limit) return true;
    if (self->reached && !nodes_have_seen(seen, index) &&
        !NG_APPEND(self->allocator, *self->reached, unpack_cell(cell)))
        return false;
    nodes_set(seen, index, mark);
    return !mark_improves(mark, old) || buckets_add(&self->open, self->allocator, cell, mark, mark_cost(mark));
}

static bool offer_link_edges(flood *self, table_cell cell, uint64_t g) {
    bool ok = true;
    for (search_way way = FORWARDS; way < SEARCH_WAYS; way++) {
        if (way != self->way && !self->link_edges_both_ways) continue;
        link_edge_range edges = map_link_edges_at(self->map, cell, way);
        for (const link_edge *each; ok && (each = next_open_link_edge(&edges));)
            ok = ng_flood_offer(self, unpack_cell(each->far), make_mark(g + link_edge_cost(each), BY_LINK));
    }
    return ok;
}

/* With a NULL `allowance` it runs to its end. */
NG_INLINE bool spread(flood *self, bool has_stops, uint64_t *allowance) {
    const cell_steps steps = cell_steps_of(self->map, &self->successors);
    nodes seen = self->nodes;
    bool ok = true;
    for (uint32_t *head; ok && (head = buckets_front(&self->open, UNREACHED));) {
        if (allowance && *allowance == 0) break;
        if (allowance) --*allowance;
        open_entry entry = self->open.entries.items[*head];
        buckets_recycle(&self->open, head);
        table_cell cell = unpack_cell(entry.cell);
        size_t index = (size_t)cell.k * steps.stride + (size_t)cell.i;
        uint64_t g = mark_cost(entry.mark);
        if (mark_cost(nodes_get(&seen, index)) != g) continue;
        if (may_be_link_edge_end(steps.unlike, index, has_stops)) {
            self->nodes = seen;
            ok = offer_link_edges(self, cell, g);
            seen = self->nodes;
        }
        for (unsigned ways = steps_worth_taking(&steps, index, mark_entry(entry.mark), has_stops); ways;
             ways &= ways - 1) {
            int d = lowest_bit(ways);
            taken_step next = take_step(&steps, cell, index, d, has_stops);
            ok &= offer(self, &seen, next.index, pack_cell(next.cell), make_mark(g + next.cost, d));
        }
    }
    self->nodes = seen;
    return ok && !self->open.out_of_memory;
}

NG_INLINE bool spread_specialised(flood *self) {
    return map_has_stops(self->map) ? spread(self, true, NULL) : spread(self, false, NULL);
}

WIDE_VECTORS static bool spread_wide(flood *self) {
    return spread_specialised(self);
}

static bool flood_spread(flood *self) {
    return self->map->wide_vectors ? spread_wide(self) : spread_specialised(self);
}

bool ng_flood_spread_some(flood *self, uint64_t *allowance) {
    return spread(self, map_has_stops(self->map), allowance);
}

bool ng_flood_offer(flood *self, table_cell cell, uint64_t mark) {
    return offer(self, &self->nodes, map_index(self->map, cell.i, cell.k), pack_cell(cell), mark);
}

/* Empties the open list and keeps the nodes, for ng_flood_offer and then flood_spread. */
static void flood_resume(flood *self, uint64_t least_cost) {
    ng_successors_for_cells(&self->successors, self->diagonals);
    ng_buckets_reset(&self->open, least_cost,
                     highest_bit(cheapest_steps(self->map, self->diagonals).straight) - BUCKETS_PER_STEP_BITS);
}

bool ng_flood_begin(flood *self, const cell_list *sources) {
    bool ok = ng_nodes_reset(&self->nodes, self->allocator, map_size(self->map));
    flood_resume(self, 0);
    for (size_t n = 0; ok && n < sources->count; n++) ok = ng_flood_offer(self, sources->items[n], 0);
    return ok;
}

bool ng_flood_run(flood *self, const cell_list *sources) {
    return ng_flood_begin(self, sources) && flood_spread(self);
}

void ng_flood_destroy(flood *self) {
    ng_release(self->allocator, self->nodes.words);
    ng_buckets_destroy(&self->open, self->allocator);
}

static uint64_t mark_at(const flood *self, table_cell cell) {
    size_t index = map_index(self->map, cell.i, cell.k);
    return nodes_have_seen(&self->nodes, index) ? nodes_get(&self->nodes, index) : UINT64_MAX;
}

/* The best mark that a cell's neighbours can give it; UINT64_MAX for none. With `cost`, the best that has that cost. */
static uint64_t best_offer(const flood *self, table_cell cell, const uint64_t *cost) {
    uint64_t best = UINT64_MAX;
    unsigned steps = map_is_walkable(self->map, cell) ? map_steps(self->map, cell, self->diagonals) : 0;
    for (; steps; steps &= steps - 1) {
        int back = lowest_bit(steps);
        uint64_t from = mark_at(self, step_over(self->map->stack, cell, back));
        if (from == UINT64_MAX) continue;
        uint64_t mark = make_mark(mark_cost(from) + step_cost(self->map, cell, back), opposite_of(back));
        if (!cost || mark_cost(mark) == *cost) best = NG_MIN(best, mark);
    }
    link_edge_range edges = map_link_edges_at(self->map, cell, other_way(self->way));
    for (const link_edge *each; (each = next_open_link_edge(&edges));) {
        uint64_t from = mark_at(self, unpack_cell(each->far));
        uint64_t mark = make_mark(mark_cost(from) + link_edge_cost(each), BY_LINK);
        if (from != UINT64_MAX && (!cost || mark_cost(mark) == *cost)) best = NG_MIN(best, mark);
    }
    return best;
}

/* Forgets a cell, which puts in doubt the cells that were entered from it. */
static bool forget(flood *self, flood_repair *scratch, table_cell cell) {
    nodes_forget(&self->nodes, map_index(self->map, cell.i, cell.k));
    for (int d = 0; d < DIRECTIONS; d++) {
        table_cell next = step_over(self->map->stack, cell, d);
        if (!bounds_hold(map_bounds(self->map), next)) continue;
        uint64_t mark = mark_at(self, next);
        if (mark != UINT64_MAX && mark_entry(mark) == d && !NG_APPEND(self->allocator, scratch->doubtful, next))
            return false;
    }
    link_edge_range edges = map_link_edges_at(self->map, cell, self->way);
    for (const link_edge *each; (each = next_open_link_edge(&edges));) {
        if (!NG_APPEND(self->allocator, scratch->doubtful, unpack_cell(each->far))) return false;
    }
    return NG_APPEND(self->allocator, scratch->forgotten, cell);
}

/* A cell keeps its cost if any neighbour still bears it out, which spares most of those behind a new obstacle. */
static bool check(flood *self, flood_repair *scratch, table_cell cell) {
    uint64_t mark = mark_at(self, cell);
    uint64_t cost = mark_cost(mark);
    if (mark == UINT64_MAX || cost == 0) return true;
    mark = best_offer(self, cell, &cost);
    if (mark == UINT64_MAX) return forget(self, scratch, cell);
    nodes_set(&self->nodes, map_index(self->map, cell.i, cell.k), mark);
    return true;
}

static bool list_cells(const flood *self, cell_list *list, cell_bounds cells, size_t budget) {
    size_t count = list->count + (size_t)bounds_size(cells);
    if (count > budget || !NG_RESERVE(self->allocator, *list, count)) return false;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) list->items[list->count++] = (table_cell){i, k};
    }
    return true;
}

static bool list_changed(const flood *self, flood_repair *scratch, change_iterator changes, size_t budget) {
    for (const change *next; (next = ng_next_change(&changes));) {
        /* A cell decides the steps between its neighbours too. */
        cell_bounds cells = bounds_grow(next->cells, 1);
        for (int32_t n = 0; next->kinds != NG_CHANGE_SHAPE && n < map_sheet_count(self->map); n++) {
            if (!list_cells(self, &scratch->forgotten, map_cells_in_sheet(self->map, n, cells), budget)) return false;
        }
    }
    return true;
}

static bool forget_unfounded(flood *self, flood_repair *scratch, const cell_list *dropped, size_t budget) {
    size_t changed = scratch->forgotten.count;
    bool ok = true;
    for (size_t n = 0; ok && n < dropped->count; n++) ok = forget(self, scratch, dropped->items[n]);
    for (size_t n = 0; ok && n < changed; n++) ok = check(self, scratch, scratch->forgotten.items[n]);
    while (ok && scratch->doubtful.count > 0)
        ok = check(self, scratch, scratch->doubtful.items[--scratch->doubtful.count]) &&
             scratch->forgotten.count <= budget;
    return ok;
}

bool ng_flood_repair(flood *self, flood_repair *scratch, change_iterator changes, const cell_list *dropped,
                     const cell_list *sources) {
    /* A cell takes several times as long to repair as to flood. */
    size_t budget = (size_t)self->map->walkable_count / 8 + 256;
    scratch->doubtful.count = 0;
    scratch->forgotten.count = 0;
    if (!list_changed(self, scratch, changes, budget) || !forget_unfounded(self, scratch, dropped, budget))
        return false;
    flood_resume(self, 0);
    bool ok = true;
    for (size_t n = 0; ok && n < sources->count; n++) ok = ng_flood_offer(self, sources->items[n], 0);
    for (size_t n = 0; ok && n < scratch->forgotten.count; n++) {
        table_cell cell = scratch->forgotten.items[n];
        uint64_t mark = best_offer(self, cell, NULL);
        ok = mark == UINT64_MAX || ng_flood_offer(self, cell, mark);
    }
    return ok && flood_spread(self);
}
