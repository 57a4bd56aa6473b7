/* The questions that users ask of a grid. */
#ifndef NG_QUERIES_QUESTIONS_H
#define NG_QUERIES_QUESTIONS_H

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

/* False if memory ran out on the way. */
bool ng_numbering_end(numbering *self);

#endif
