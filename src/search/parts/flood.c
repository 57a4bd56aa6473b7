#include "search/parts/flood.h"

#include "base/compiler.h"

NG_INLINE bool offer(flood *self, nodes *seen, size_t index, uint32_t cell, uint64_t mark) {
    uint64_t old = nodes_get(seen, index);
    if (mark >= old || mark_cost(mark) >= self->limit) return true;
    if (self->reached && !nodes_have_seen(seen, index) &&
        !NG_APPEND(self->allocator, *self->reached, unpack_cell(cell)))
        return false;
    nodes_set(seen, index, mark);
    return !mark_improves(mark, old) || buckets_add(&self->open, self->allocator, cell, mark, mark_cost(mark));
}

static bool offer_leaps(flood *self, ng_cell cell, uint64_t g) {
    bool ok = true;
    for (leap_way way = FORWARDS; way < LEAP_WAYS; way++) {
        if (way != self->way && !self->leaps_both_ways) continue;
        leap_range leaps = map_leaps_at(self->map, cell, way);
        for (const leap *each; ok && (each = next_open_leap(&leaps));)
            ok = ng_flood_offer(self, unpack_cell(each->far), make_mark(g + leap_cost(each), BY_LEAP));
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
        ng_cell cell = unpack_cell(entry.cell);
        size_t index = (size_t)cell.k * steps.stride + (size_t)cell.i;
        uint64_t g = mark_cost(entry.mark);
        if (mark_cost(nodes_get(&seen, index)) != g) continue;
        if (may_be_leap_end(steps.unlike, index, has_stops)) {
            self->nodes = seen;
            ok = offer_leaps(self, cell, g);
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

bool ng_flood_spread(flood *self) {
    return self->map->wide_vectors ? spread_wide(self) : spread_specialised(self);
}

bool ng_flood_spread_some(flood *self, uint64_t *allowance) {
    return spread(self, map_has_stops(self->map), allowance);
}

bool ng_flood_offer(flood *self, ng_cell cell, uint64_t mark) {
    return offer(self, &self->nodes, map_index(self->map, cell.i, cell.k), pack_cell(cell), mark);
}

void ng_flood_resume(flood *self, uint64_t least_cost) {
    ng_successors_for_cells(&self->successors, self->diagonals);
    ng_buckets_reset(&self->open, least_cost,
                     highest_bit(cheapest_steps(self->map, self->diagonals).straight) - BUCKETS_PER_STEP_BITS);
}

bool ng_flood_begin(flood *self, const cell_list *sources) {
    bool ok = ng_nodes_reset(&self->nodes, self->allocator, map_size(self->map));
    ng_flood_resume(self, 0);
    for (size_t n = 0; ok && n < sources->count; n++) ok = ng_flood_offer(self, sources->items[n], 0);
    return ok;
}

bool ng_flood_run(flood *self, const cell_list *sources) {
    return ng_flood_begin(self, sources) && ng_flood_spread(self);
}

void ng_flood_destroy(flood *self) {
    ng_release(self->allocator, self->nodes.words);
    ng_buckets_destroy(&self->open, self->allocator);
}
