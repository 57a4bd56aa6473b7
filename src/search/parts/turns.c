#include "search/parts/turns.h"

bool ng_trace_marks(const nodes *marks, const cell_map *map, ng_cell cell, cell_list *turns,
                    const ng_allocator *allocator) {
    for (int heading = NO_DIRECTION;; cell = step_over(map->stack, cell, opposite_of(heading))) {
        uint64_t mark = nodes_get(marks, map_index(map, cell.i, cell.k));
        if (mark_cost(mark) == 0) return append_turn(turns, map->stack, allocator, cell);
        if (mark_direction(mark) != heading && !append_turn(turns, map->stack, allocator, cell)) return false;
        heading = mark_direction(mark);
    }
}
