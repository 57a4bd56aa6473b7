/* The mapper: paints shapes, tiles and the world's edge into cells, as one probe sees them. */
#ifndef NG_WORLD_MAPPER_H
#define NG_WORLD_MAPPER_H

#include "world/grid.h"

typedef struct mapper {
    const ng_world *world;
    probe probe;
    bool without_dynamic, wide_vectors;
    float bare_factor; /* Of cells under no cost area. */
} mapper;

mapper ng_mapper_of(const ng_grid *grid, bool without_dynamic);
/* The cells of the grid that something within `bounds` can affect, when it reaches `radius` further. */
cell_bounds ng_mapper_reach(const ng_world *world, cell_bounds bounds, double radius);
/* Writes the walkable bits of `cells`. */
void ng_mapper_walkable(const mapper *self, cell_bounds cells, bitmap *walkable);
/* Writes the cost factors of at most COST_TILE × COST_TILE `cells`, from factors[0][0]. Paints over `scratch`. */
void ng_mapper_costs(const mapper *self, cell_bounds cells, bitmap *scratch, float factors[COST_TILE][COST_TILE]);

/* Cuts `cells` into such pieces: start with EMPTY_BOUNDS, and stop at the next one. */
static inline cell_bounds next_cost_tile(cell_bounds cells, cell_bounds tile) {
    ng_cell corner = {tile.last_i + 1, tile.first_k};
    if (tile.last_i >= cells.last_i) corner = (ng_cell){cells.first_i, tile.last_k + 1};
    if (bounds_is_empty(tile)) corner = (ng_cell){cells.first_i, cells.first_k};
    return bounds_intersect(bounds_of_rect((ng_rect){corner.i, corner.k, COST_TILE, COST_TILE}), cells);
}

#endif
