/* Reading many of a grid's cells at once. */
#ifndef NG_QUERIES_READING_H
#define NG_QUERIES_READING_H

#include "core/grid/grid.h"

typedef struct numbered {
    uint32_t label, number;
} numbered;

typedef struct numbering {
    const ng_grid *grid;
    uint32_t diagonals;
    numbered *entries; /* A hash table. */
    uint32_t mask, count;
    region_graph reversed;
    region_set onward, back;
    bool out_of_memory;
} numbering;

/* For the floors of some cells. False, with nothing to end, when there is no memory. */
bool ng_numbering_begin(numbering *made, const ng_grid *grid, ng_rect cells, uint32_t diagonals);
/* 0 for a blocked floor. */
uint32_t ng_region_number(numbering *self, table_cell floor);
/* False if memory ran out on the way. */
bool ng_numbering_end(numbering *self);

#endif
