/* Painting cost areas, written costs and an agent's margin into cost factors, a block of cells at a time. */
#ifndef NG_MAPPING_COST_MAPPER_H
#define NG_MAPPING_COST_MAPPER_H

#include "core/mapping/mapper.h"

/* What the cost areas that a mapper leaves out could do to any cell, wherever they move. */
typedef struct left_out_areas {
    float bare_factor;  /* The least that a cell under no other area could cost. */
    float least_factor; /* The least that any of them charges. */
    int32_t highest_priority;
} left_out_areas;

typedef struct cost_mapper {
    mapper solids;
    const cell_map *map; /* Whose factors are about to be replaced. */
    left_out_areas dynamic;
    cell_bounds wanted; /* Like the rest, in the lattice. */
    cell_bounds block;  /* The part of `wanted` in the block at hand. */

    /* The answer: the cells of that block that may need writing, and their factors from factors[0][0]. */
    cell_bounds cells;
    float (*factors)[COST_BLOCK];
} cost_mapper;

/* Paints over the world's drafts. */
void ng_cost_mapper_begin(cost_mapper *made, mapper solids, const cell_map *map, cell_bounds wanted);
/* Skips the blocks that have no costs and had none. False after the last. */
bool ng_map_more_costs(cost_mapper *self);

#endif
