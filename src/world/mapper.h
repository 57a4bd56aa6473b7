/* The mapper: paints shapes, tiles and the world's edge into walkable bits, as one probe finds them. */
#ifndef NG_WORLD_MAPPER_H
#define NG_WORLD_MAPPER_H

#include "world/grid.h"

typedef struct mapper {
    const ng_world *world;
    probe probe;
    bool without_dynamic;
    bool wide_vectors;
} mapper;

/* The cells of the grid that something within `bounds` can affect, when it reaches `radius` further. */
cell_bounds ng_mapper_reach(const ng_world *world, cell_bounds bounds, double radius);
/* Writes the walkable bits of `cells`. */
void ng_mapper_walkable(const mapper *self, cell_bounds cells, bitmap *walkable);

static inline mapper mapper_of(const ng_grid *grid, bool without_dynamic) {
    return (mapper){grid->world, grid->probe, without_dynamic, grid->map.wide_vectors};
}

static inline bool mapper_leaves_out(const mapper *self, const ng_obstacle *obstacle) {
    return self->without_dynamic && (obstacle->flags & NG_OBSTACLE_DYNAMIC);
}

#endif
