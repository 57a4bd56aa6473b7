/*
 * All that one tile of a sparse world is built from. It is a copy, so the world may be edited while the tile is built.
 * Its digest tells whether polygons that were built at another time, or in another run, still hold.
 */
#ifndef NG_SPARSE_INPUTS_H
#define NG_SPARSE_INPUTS_H

#include "core/polygons/sparse_mesh.h"

typedef struct input_obstacle {
    uint64_t digest;
    obstacle_slot slot; /* With a share in its mesh. */
} input_obstacle;

/* All zero is empty. */
typedef struct tile_inputs {
    const ng_grid *grid; /* Only what never changes is read of it, and of its world. */
    uint32_t number;
    cell_bounds cells;
    cell_bounds reach; /* The cells of the lattice whose contents may matter. */
    uint64_t digest;
    input_obstacle *obstacles; /* In the order of their digests. */
    size_t obstacle_count;
    uint8_t *walkable; /* What is written over `reach`; NULL if nothing is. */
    float *factors;
} tile_inputs;

/* Destroy it even when there is no memory. */
bool ng_take_inputs(tile_inputs *made, const ng_grid *grid, uint32_t number);
void ng_inputs_destroy(tile_inputs *self);

/* Of the lattice and the body. */
uint64_t ng_digest_of_grid(const ng_grid *grid);
/* What the inputs would have, without copying them. It is never 0. */
uint64_t ng_digest_of_tile(const ng_grid *grid, uint32_t number);

/* How many cells round those that are wanted must be mapped too. It is less where there is only ground. */
int32_t ng_window_border(const ng_grid *grid, bool has_props);
/* How many cells from a tile an obstacle may change it. */
int32_t ng_tile_reach(const ng_grid *grid);

#endif
