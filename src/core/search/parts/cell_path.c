#include "core/search/parts/cell_path.h"

#include "core/search/parts/costs.h"

bool ng_append_link_edge(cell_path *self, const sheet_stack *stack, const ng_allocator *allocator,
                         const link_edge *taken) {
    return append_turn(self, stack, allocator, unpack_cell(taken->near)) &&
           NG_APPEND(allocator, self->edges, (taken_link_edge){self->turns.count - 1, taken->link, taken->cost}) &&
           NG_APPEND(allocator, self->turns, unpack_cell(taken->far));
}

void ng_reverse_path(cell_path *self) {
    size_t last = self->turns.count - 1;
    for (size_t n = 0; 2 * n < last; n++) NG_SWAP(table_cell, self->turns.items[n], self->turns.items[last - n]);
    size_t edges = self->edges.count;
    for (size_t n = 0; n < edges; n++) self->edges.items[n].turn = last - 1 - self->edges.items[n].turn;
    for (size_t n = 0; 2 * n + 1 < edges; n++)
        NG_SWAP(taken_link_edge, self->edges.items[n], self->edges.items[edges - 1 - n]);
}

static uint64_t cost_by_way_of(const nodes *marks, const cell_map *map, table_cell cell, uint64_t onward) {
    size_t index = map_index(map, cell.i, cell.k);
    return nodes_have_seen(marks, index) ? mark_cost(nodes_get(marks, index)) + onward : UNREACHED;
}

/* A mark has no room to say that it came by a link edge, so its step is weighed against the link edges. */
const link_edge *ng_entering_link_edge(const nodes *marks, const cell_map *map, table_cell cell, search_way way,
                                       uint32_t diagonals) {
    link_edge_range edges = map_link_edges_at(map, cell, other_way(way));
    uint64_t mark = nodes_get(marks, map_index(map, cell.i, cell.k));
    if (edges.next == edges.end || mark_is_source(mark)) return NULL;
    int back = opposite_of(mark_direction(mark));
    uint64_t least = UNREACHED;
    if (map_steps(map, cell, diagonals) >> back & 1)
        least = cost_by_way_of(marks, map, step_over(map->stack, cell, back), step_cost(map, cell, back));
    const link_edge *best = NULL;
    for (const link_edge *each; (each = next_open_link_edge(&edges));) {
        uint64_t cost = cost_by_way_of(marks, map, unpack_cell(each->far), link_edge_cost(each));
        if (cost >= least) continue;
        least = cost;
        best = each;
    }
    return best;
}

bool ng_trace_marks(const nodes *marks, const cell_map *map, table_cell cell, search_way way, uint32_t diagonals,
                    cell_path *path, const ng_allocator *allocator) {
    const bool has_link_edges = map_has_link_edges(map);
    for (int heading = NO_DIRECTION;;) {
        uint64_t mark = nodes_get(marks, map_index(map, cell.i, cell.k));
        if (mark_is_source(mark)) return append_turn(path, map->stack, allocator, cell);
        const link_edge *taken = has_link_edges ? ng_entering_link_edge(marks, map, cell, way, diagonals) : NULL;
        if (taken) {
            if (!ng_append_link_edge(path, map->stack, allocator, taken)) return false;
            cell = unpack_cell(taken->far);
            heading = NO_DIRECTION;
            continue;
        }
        if (mark_direction(mark) != heading && !append_turn(path, map->stack, allocator, cell)) return false;
        heading = mark_direction(mark);
        cell = step_over(map->stack, cell, opposite_of(heading));
    }
}
