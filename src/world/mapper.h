/* The mapper: paints shapes, tiles and the world's edge into cells, as one probe sees them. */
#ifndef NG_WORLD_MAPPER_H
#define NG_WORLD_MAPPER_H

#include "world/world.h"

typedef struct mapping {
    const ng_world *world;
    probe probe;
    bool without_dynamic, wide_vectors;
    float bare_factor; /* Of cells under no cost area. */
} mapping;

mapping ng_mapping_of(const ng_grid *grid, bool without_dynamic);
/* The cells of the grid that something within `bounds` can affect, when it reaches `radius` further. */
area ng_map_reach(const ng_world *world, area bounds, double radius);
/* Writes the walkable bits of `cells`. */
void ng_map_walkable(const mapping *self, area cells, bitmap *walkable);
/* Clears the bits that one obstacle blocks among `cells`. */
void ng_map_obstacle(const mapping *self, const ng_obstacle *obstacle, area cells, bitmap *walkable);
bool ng_map_obstacle_blocks(const mapping *self, const ng_obstacle *obstacle, ng_cell cell);
/* Writes the cost factors of at most COST_TILE × COST_TILE `cells`, from factors[0][0]. Paints over `scratch`. */
void ng_map_costs(const mapping *self, area cells, bitmap *scratch, float factors[COST_TILE][COST_TILE]);

/* Cuts `cells` into such pieces: start with EMPTY_AREA, and stop at the next one. */
static inline area next_cost_tile(area cells, area tile) {
    ng_cell corner = area_is_empty(tile)          ? (ng_cell){cells.first_i, cells.first_k}
                     : tile.last_i < cells.last_i ? (ng_cell){tile.last_i + 1, tile.first_k}
                                                  : (ng_cell){cells.first_i, tile.last_k + 1};
    return area_intersect(area_of_rect((ng_rect){corner.i, corner.k, COST_TILE, COST_TILE}), cells);
}

#endif
