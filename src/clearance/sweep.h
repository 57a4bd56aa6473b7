/* A disc that is swept along a line, and the obstacles and tiles that it may meet. */
#ifndef NG_CLEARANCE_SWEEP_H
#define NG_CLEARANCE_SWEEP_H

#include "world/corridor.h"
#include "world/grid.h"

typedef struct sweep {
    const ng_grid *grid;
    vec2 from, to;
    double radius;
} sweep;

/* It returns true to end the visit, and the visit then returns true. */

typedef bool tile_visitor(void *context, ng_cell tile);

/* Visits, once each, at least the obstacles that block the probe and are within the radius.
 */
bool ng_sweep_obstacles(const sweep *self, obstacle_visitor *visit, void *context);
/* Visits the blocked tiles within the radius, row by row from `from`. */
bool ng_sweep_tiles(const sweep *self, tile_visitor *visit, void *context);

/* How far a point is inside the world's edge; negative outside. */
static inline double distance_from_edge(const ng_grid *grid, vec2 point) {
    vec2 extent = lattice_extent(grid_lattice(grid));
    return NG_MIN(NG_MIN(point.x, extent.x - point.x), NG_MIN(point.z, extent.z - point.z));
}

/* The part of an obstacle between two heights, from above. False if there is none. */
static inline bool outline_of(footprint *made, const ng_grid *grid, const ng_obstacle *obstacle, band heights) {
    solid shape;
    solid_init(&shape, obstacle, grid_lattice(grid));
    return ng_footprint_init(made, &shape, heights);
}

#endif
