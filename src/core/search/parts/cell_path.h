/* A path of the table's cells, kept as its ends, the cells where it turns, and the ends of its link edges. */
#ifndef NG_SEARCH_PARTS_CELL_PATH_H
#define NG_SEARCH_PARTS_CELL_PATH_H

#include "core/cells/cell_map.h"
#include "core/search/parts/nodes.h"

typedef struct taken_link_edge {
    size_t turn; /* It leads from this one to the next. */
    uint64_t link;
    double cost;
} taken_link_edge;

typedef struct cell_path {
    cell_list turns;
    NG_ARRAY(taken_link_edge) edges;
} cell_path;

static inline void cell_path_clear(cell_path *self) {
    self->turns.count = 0;
    self->edges.count = 0;
}

static inline table_cell cell_path_end(const cell_path *self) {
    NG_ASSERT(self->turns.count > 0);
    return self->turns.items[self->turns.count - 1];
}

/* Extends a path to a cell in one of the eight directions from its end, and keeps only the cells where it turns. */
static inline bool append_turn(cell_path *self, const sheet_stack *stack, const ng_allocator *allocator,
                               table_cell cell) {
    cell_list *turns = &self->turns;
    if (turns->count == 0) return NG_APPEND(allocator, *turns, cell);
    const table_cell *end = &turns->items[turns->count - 1];
    if (cell_equal(*end, cell)) return true;
    size_t landing = self->edges.count > 0 ? self->edges.items[self->edges.count - 1].turn + 1 : 0;
    if (turns->count > landing + 1 && direction_between(stack, end[-1], *end) == direction_between(stack, *end, cell))
        turns->count--;
    return NG_APPEND(allocator, *turns, cell);
}

/* Extends a path to the near end of a link edge, and over it. */
bool ng_append_link_edge(cell_path *self, const sheet_stack *stack, const ng_allocator *allocator,
                         const link_edge *taken);
void ng_reverse_path(cell_path *self);
/* The link edge by which a search that went one `way` best came to a cell, as seen from there. NULL if it came by a
 * step. */
const link_edge *ng_entering_link_edge(const nodes *marks, const cell_map *map, table_cell cell, search_way way,
                                       uint32_t diagonals);
/* Appends the path that such a search's marks lead along, from `cell` back to a source. */
bool ng_trace_marks(const nodes *marks, const cell_map *map, table_cell cell, search_way way, uint32_t diagonals,
                    cell_path *path, const ng_allocator *allocator);

#endif
