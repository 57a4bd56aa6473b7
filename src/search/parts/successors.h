/*
 * Which steps are worth taking from a cell, given the step that entered it. On uniform cost the others lead to cells
 * that some other way reaches at no greater cost, going diagonally first.
 */
#ifndef NG_SEARCH_PARTS_SUCCESSORS_H
#define NG_SEARCH_PARTS_SUCCESSORS_H

#include "cells/cell_map.h"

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

#endif
