/* A path of the table's cells, kept as its ends and the cells where it turns. */
#ifndef NG_SEARCH_PARTS_TURNS_H
#define NG_SEARCH_PARTS_TURNS_H

#include "cells/cell_map.h"
#include "search/parts/nodes.h"

/* Extends a path to a cell in one of the eight directions from its end, and keeps only the cells where it turns. */
static inline bool append_turn(cell_list *turns, const sheet_stack *stack, const ng_allocator *allocator,
                               ng_cell cell) {
    if (turns->count == 0) return NG_APPEND(allocator, *turns, cell);
    const ng_cell *end = &turns->items[turns->count - 1];
    if (cell_equal(*end, cell)) return true;
    if (turns->count > 1 && direction_between(stack, end[-1], *end) == direction_between(stack, *end, cell))
        turns->count--;
    return NG_APPEND(allocator, *turns, cell);
}

/* Appends the path that the marks lead along, from `cell` back to a root.  */
bool ng_trace_marks(const nodes *marks, const cell_map *map, ng_cell cell, cell_list *turns,
                    const ng_allocator *allocator);

#endif
