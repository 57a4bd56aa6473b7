#include "search/parts/flood.h"

NG_INLINE bool spread(flood *self, const ng_allocator *allocator, const cell_map *map, uint64_t limit, bool has_costs) {
    for (uint32_t *head; (head = buckets_front(&self->open, limit));) {
        open_entry entry = self->open.entries.items[*head];
        buckets_recycle(&self->open, head);
        ng_cell cell = unpack_cell(entry.cell);
        size_t index = map_index(map, cell.i, cell.k);
        uint64_t g = mark_cost(entry.mark);
        if (nodes_get(&self->nodes, index) != entry.mark || g >= limit) continue;
        int entered = g == 0 || (has_costs && map->unlike[index]) ? NO_DIRECTION : mark_direction(entry.mark);
        for (unsigned steps = self->successors.steps[entered][map->neighbours[index]]; steps; steps &= steps - 1) {
            int d = lowest_bit(steps);
            ng_cell to = cell_step(cell, d);
            size_t next = map_index(map, to.i, to.k);
            uint64_t mark = make_mark(g + step_cost(map, cell, d), d);
            if (!mark_improves(mark, nodes_get(&self->nodes, next))) continue;
            nodes_set(&self->nodes, next, mark);
            if (!buckets_add(&self->open, allocator, pack_cell(to), mark, mark_cost(mark))) return false;
        }
    }
    return !self->open.out_of_memory;
}

bool ng_flood_run(flood *self, const ng_allocator *allocator, const cell_map *map, uint32_t diagonals,
                  const cell_list *sources, uint64_t limit) {
    if (!ng_nodes_reset(&self->nodes, allocator, map_size(map))) return false;
    ng_successors_for_cells(&self->successors, diagonals);
    ng_buckets_reset(&self->open, 0, highest_bit(cheapest_steps(map, diagonals).straight) - BUCKETS_PER_STEP_BITS);
    for (size_t n = 0; n < sources->count; n++) {
        ng_cell source = sources->items[n];
        nodes_set(&self->nodes, map_index(map, source.i, source.k), 0);
        if (!buckets_add(&self->open, allocator, pack_cell(source), 0, 0)) return false;
    }
    return map_has_costs(map) ? spread(self, allocator, map, limit, true) : spread(self, allocator, map, limit, false);
}

void ng_flood_destroy(flood *self, const ng_allocator *allocator) {
    ng_release(allocator, self->nodes.words);
    ng_buckets_destroy(&self->open, allocator);
}
