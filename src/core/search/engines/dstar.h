/* What D* Lite keeps from one search to the next. */
#ifndef NG_SEARCH_ENGINES_DSTAR_H
#define NG_SEARCH_ENGINES_DSTAR_H

#include "core/base/containers.h"
#include "core/search/heuristics/problem.h"

enum { PAGE_BITS = 4, PAGE_SIDE = 1 << PAGE_BITS, PAGE_CELLS = PAGE_SIDE * PAGE_SIDE };

typedef struct dstar_node {
    uint64_t g;
    uint64_t offered; /* The least step plus G among its neighbours: the paper's rhs. */
} dstar_node;

/* Nodes come in pages, as they are reached, because each walker has its own. */
typedef struct dstar_state {
    NG_ARRAY(uint32_t) page_numbers; /* From 1, or 0 for none yet. */
    NG_ARRAY(dstar_node) nodes;
    int32_t page_columns;
    heap open;
    uint64_t drift; /* How far the start has moved, which all later keys carry: the paper's km. */
    bool out_of_memory;

    /* What the nodes hold good for. It has a share of the grid, so that no other can take its address. */
    const ng_grid *grid; /* NULL if they cannot be repaired. */
    change_cursor cursor;
    table_cell source;
    ng_cell target_place;
    uint32_t diagonals;
    step_costs estimate;
} dstar_state;

#endif
