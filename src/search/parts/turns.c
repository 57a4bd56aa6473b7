#include "search/parts/turns.h"

bool ng_trace_marks(const nodes *marks, int32_t stride, ng_cell cell, cell_list *turns, const ng_allocator *allocator) {
    for (int heading = NO_DIRECTION;; cell = cell_before(cell, heading)) {
        uint64_t mark = nodes_get(marks, (size_t)cell.k * (size_t)stride + (size_t)cell.i);
        if (mark_cost(mark) == 0) return append_turn(turns, allocator, cell);
        if (mark_direction(mark) != heading && !append_turn(turns, allocator, cell)) return false;
        heading = mark_direction(mark);
    }
}
