/* The mapper: paints shapes, tiles and the world's edge into walkable bits, as one probe finds them. */
#ifndef NG_MAPPING_MAPPER_H
#define NG_MAPPING_MAPPER_H

#include "core/mapping/painter.h"
#include "core/world/world.h"

typedef struct mapper {
    const ng_world *world;
    probe probe;
    const terrain *terrain; /* NULL for a flat world. */
    sheet sheet;
    bool without_dynamic;
    bool wide_vectors;
} mapper;

/* The cells of the grid that something within `bounds` can affect, when it reaches `radius` further. */
cell_bounds ng_mapper_reach(const ng_world *world, cell_bounds bounds, double radius);
/* Writes the walkable bits that its sheet has for `cells`. Both those and the bitmap's rows are the lattice's. */
void ng_mapper_walkable(const mapper *self, cell_bounds cells, bitmap *walkable);

static inline paint_job paint_job_of(const mapper *self, cell_bounds cells, canvas target) {
    return (paint_job){&self->probe, &self->world->lattice, self->terrain, self->sheet, self->wide_vectors, cells,
                       target};
}

static inline bool mapper_leaves_out(const mapper *self, const ng_obstacle *obstacle) {
    return self->without_dynamic && (obstacle->flags & NG_OBSTACLE_DYNAMIC);
}

/* Clearing the cells that one obstacle blocks: any shape, for any probe. */

void ng_block_cells(const paint_job *job, const ng_obstacle *obstacle);

#endif
