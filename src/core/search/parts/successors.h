/*
 * Which steps are worth taking from a cell, given the step that entered it. On uniform cost the others lead to cells
 * that some other way reaches at no greater cost, going diagonally first.
 */
#ifndef NG_SEARCH_PARTS_SUCCESSORS_H
#define NG_SEARCH_PARTS_SUCCESSORS_H

#include "core/search/parts/costs.h"

/* By the direction of entry, or NO_DIRECTION for all the allowed steps, and by the cell's byte. */
typedef struct successor_table {
    uint8_t steps[DIRECTIONS + 1][256];
    uint32_t diagonals;
    bool is_built;
} successor_table;

/* For the bytes of cell_map.neighbours. Does nothing if the table is for this rule already. */
void ng_successors_for_cells(successor_table *table, uint32_t diagonals);
/* For the bytes of cell_map.jumps. */
void ng_successors_for_jumps(successor_table *table);

/*
 * At a border, the same reasoning holds among the neighbours that cost what the cell does. So the others count as walls
 * to the table, and every step that they have a part in is taken.
 */
NG_INLINE unsigned steps_at_border(const successor_table *table, unsigned neighbours, unsigned unlike, int entered) {
    const uint8_t *allowed = table->steps[NO_DIRECTION];
    unsigned alike = neighbours & ~unlike;
    bool came_over_alike = entered != NO_DIRECTION && allowed[alike] >> opposite_of(entered) & 1;
    return table->steps[came_over_alike ? entered : NO_DIRECTION][alike] | (allowed[neighbours] & ~allowed[alike]);
}

/* What a search from cell to cell reads, copied to where the compiler can see that no node overlaps it. */
typedef struct cell_steps {
    const successor_table *table;
    const uint8_t *neighbours;
    const uint8_t *unlike;
    const uint32_t *factors;
    const sheet_stack *stack;
    size_t stride;
    ptrdiff_t offsets[DIRECTIONS]; /* From a cell's index to its neighbour's. */
} cell_steps;

static inline cell_steps cell_steps_of(const cell_map *map, const successor_table *table) {
    cell_steps made = {table, map->neighbours, map->unlike, map->factors, map->stack, (size_t)map->stride, {0}};
    for (int d = 0; d < DIRECTIONS; d++) made.offsets[d] = (ptrdiff_t)step_k[d] * map->stride + step_i[d];
    return made;
}

NG_INLINE unsigned steps_worth_taking(const cell_steps *self, size_t index, int entered, bool has_stops) {
    if (has_stops && self->unlike[index])
        return steps_at_border(self->table, self->neighbours[index], self->unlike[index], entered);
    return self->table->steps[entered][self->neighbours[index]];
}

/* One step from a cell. */
typedef struct taken_step {
    table_cell cell;
    size_t index;
    uint64_t cost;
} taken_step;

NG_INLINE taken_step take_step(const cell_steps *self, table_cell cell, size_t index, int direction, bool has_stops) {
    taken_step made = {cell_step(cell, direction), index + (size_t)self->offsets[direction],
                       STRAIGHT_COST + (uint64_t)(direction / STRAIGHTS) * (DIAGONAL_COST - STRAIGHT_COST)};
    if (!has_stops) return made;
    if (NG_UNLIKELY(self->stack) && self->unlike[index]) {
        made.cell = step_over(self->stack, cell, direction);
        made.index = (size_t)made.cell.k * self->stride + (size_t)made.cell.i;
    }
    made.cost = weighted_step(direction, unpack_factor(self->factors[index]), unpack_factor(self->factors[made.index]));
    return made;
}

/* A quick test that is true at the end of any link edge, and at few other cells. */
NG_INLINE bool may_be_link_edge_end(const uint8_t *unlike, size_t index, bool has_stops) {
    return has_stops && NG_UNLIKELY(unlike[index] == ALL_DIRECTION_BITS);
}

#endif
