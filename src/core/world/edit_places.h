/*
 * The place of an edit: what the grids must map again. A long, slanting wall fills little of its bounding box, so a
 * place is also held within some distance of a line, and is mapped in strips along that.
 */
#ifndef NG_WORLD_EDIT_PLACES_H
#define NG_WORLD_EDIT_PLACES_H

#include "core/geometry/footprint.h"
#include "core/world/obstacles.h"

enum { EDIT_SOLID = 1, EDIT_TILES = 2, EDIT_COST = 4, EDIT_ALL = 7 };

typedef struct edit {
    cell_bounds bounds;
    uint32_t kinds;     /* EDIT_* bits */
    uint32_t layers;    /* Of the solids. */
    band heights;       /* Floors that are not near these need no mapping. */
    cell_bounds ground; /* Where the ground itself has changed. */
    bool is_slender;    /* The rest is set. */
    vec2 from, to;
    double thickness; /* How far it reaches from that line. */
} edit;

edit ng_edit_of_obstacle(const obstacle_slot *slot, const lattice *on);
edit ng_edit_merge(const edit *a, const edit *b);
/* About how many cells it holds. */
int64_t ng_edit_size(const edit *self);
/* The cells among the given rows that are within `reach` of it. They may lie outside the grid. */
cell_bounds ng_edit_strip(const edit *self, int32_t first_k, int32_t last_k, double reach);

static inline edit edit_of_cells(cell_bounds cells, uint32_t kinds) {
    return (edit){.bounds = cells,
                  .kinds = kinds,
                  .layers = kinds & EDIT_SOLID ? NG_ALL_LAYERS : 0,
                  .heights = EVERY_HEIGHT,
                  .ground = EMPTY_BOUNDS};
}

#endif
