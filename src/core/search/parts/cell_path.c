#include "core/search/parts/cell_path.h"

#include "core/search/parts/costs.h"

bool ng_append_leap(cell_path *self, const sheet_stack *stack, const ng_allocator *allocator, const leap *taken) {
    return append_turn(self, stack, allocator, unpack_cell(taken->near)) &&
           NG_APPEND(allocator, self->leaps, (taken_leap){self->turns.count - 1, taken->link, taken->cost}) &&
           NG_APPEND(allocator, self->turns, unpack_cell(taken->far));
}

void ng_reverse_path(cell_path *self) {
    size_t last = self->turns.count - 1;
    for (size_t n = 0; 2 * n < last; n++) NG_SWAP(table_cell, self->turns.items[n], self->turns.items[last - n]);
    size_t leaps = self->leaps.count;
    for (size_t n = 0; n < leaps; n++) self->leaps.items[n].turn = last - 1 - self->leaps.items[n].turn;
    for (size_t n = 0; 2 * n + 1 < leaps; n++)
        NG_SWAP(taken_leap, self->leaps.items[n], self->leaps.items[leaps - 1 - n]);
}

static uint64_t cost_by_way_of(const nodes *marks, const cell_map *map, table_cell cell, uint64_t onward) {
    size_t index = map_index(map, cell.i, cell.k);
    return nodes_have_seen(marks, index) ? mark_cost(nodes_get(marks, index)) + onward : UNREACHED;
}

/* A mark has no room to say that it came by a leap, so its step is weighed against the leaps. */
const leap *ng_entering_leap(const nodes *marks, const cell_map *map, table_cell cell, leap_way way,
                             uint32_t diagonals) {
    leap_range leaps = map_leaps_at(map, cell, other_way(way));
    uint64_t mark = nodes_get(marks, map_index(map, cell.i, cell.k));
    if (leaps.next == leaps.end || mark_is_root(mark)) return NULL;
    int back = opposite_of(mark_direction(mark));
    uint64_t least = UNREACHED;
    if (map_steps(map, cell, diagonals) >> back & 1)
        least = cost_by_way_of(marks, map, step_over(map->stack, cell, back), step_cost(map, cell, back));
    const leap *best = NULL;
    for (const leap *each; (each = next_open_leap(&leaps));) {
        uint64_t cost = cost_by_way_of(marks, map, unpack_cell(each->far), leap_cost(each));
        if (cost >= least) continue;
        least = cost;
        best = each;
    }
    return best;
}

bool ng_trace_marks(const nodes *marks, const cell_map *map, table_cell cell, leap_way way, uint32_t diagonals,
                    cell_path *path, const ng_allocator *allocator) {
    const bool has_leaps = map_has_leaps(map);
    for (int heading = NO_DIRECTION;;) {
        uint64_t mark = nodes_get(marks, map_index(map, cell.i, cell.k));
        if (mark_is_root(mark)) return append_turn(path, map->stack, allocator, cell);
        const leap *taken = has_leaps ? ng_entering_leap(marks, map, cell, way, diagonals) : NULL;
        if (taken) {
            if (!ng_append_leap(path, map->stack, allocator, taken)) return false;
            cell = unpack_cell(taken->far);
            heading = NO_DIRECTION;
            continue;
        }
        if (mark_direction(mark) != heading && !append_turn(path, map->stack, allocator, cell)) return false;
        heading = mark_direction(mark);
        cell = step_over(map->stack, cell, opposite_of(heading));
    }
}
