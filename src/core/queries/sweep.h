/* A disc that is swept along a line, and the obstacles and tiles that it may meet. */
#ifndef NG_QUERIES_SWEEP_H
#define NG_QUERIES_SWEEP_H

#include "core/geometry/parts.h"
#include "core/grid/grid.h"
#include "core/world/obstacles.h"

typedef struct sweep {
    const ng_grid *grid;
    vec2 from, to;
    double radius;
    band heights;
    uint32_t layers;
} sweep;

/* It returns true to end the visit, and the visit then returns true. */

typedef bool tile_visitor(void *context, ng_cell tile);

/* Visits, once each, at least the solids on its layers that are within the radius. */
bool ng_sweep_obstacles(const sweep *self, obstacle_visitor *visit, void *context);
/* The same for their convex parts. Where it starts inside a solid mesh, one part is the point at which it does. */
bool ng_sweep_parts(const sweep *self, part_visitor *visit, void *context);
/* The parts of one obstacle, which need not be in the world. */
bool ng_sweep_parts_of(const sweep *self, const ng_obstacle *obstacle, part_visitor *visit, void *context);
/* Visits the blocked tiles within the radius, row by row from `from`. */
bool ng_sweep_tiles(const sweep *self, tile_visitor *visit, void *context);

/* How far a point is inside the world's edge; negative outside. */
static inline double distance_from_edge(const ng_grid *grid, vec2 point) {
    vec2 extent = lattice_extent(grid_lattice(grid));
    return NG_MIN(NG_MIN(point.x, extent.x - point.x), NG_MIN(point.z, extent.z - point.z));
}

/* Of what blocks the probe, on a flat world. */
static inline sweep sweep_of(const ng_grid *grid, vec2 from, vec2 to, double radius) {
    return (sweep){grid, from, to, radius, grid->probe.heights, grid->probe.unwalkable};
}

#endif
