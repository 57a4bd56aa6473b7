/* Straight lines: over the cells that they cross, and past the true shapes. */
#ifndef NG_CLEARANCE_CLEARANCE_H
#define NG_CLEARANCE_CLEARANCE_H

#include "world/world.h"

/* How near to a cell's corner a line must come to count as passing through it. */
#define EXACT_CORNER 1e-7

typedef struct sight_rule {
    uint32_t diagonals; /* Decides on passing through a corner. */
    double corner;
    bool through_walls; /* Only the cost is wanted. */
} sight_rule;

/* The sum of each cell's factor times the line's length in it, or infinity if it is blocked. Symmetric. */
double ng_line_cost(const ng_grid *grid, vec2 from, vec2 to, sight_rule rule);
/* Whether the line keeps `radius` from the shapes in the probe's band, the written tiles and a walled edge. */
bool ng_line_keeps_clear(const ng_grid *grid, vec2 from, vec2 to, double radius);
/* Whether a point lies in an obstacle or a blocked tile. */
bool ng_point_is_buried(const ng_grid *grid, vec2 point);
/* Whether the line from a point that is not buried passes through no obstacle. */
bool ng_line_crosses_nothing(const ng_grid *grid, vec2 from, vec2 to);

/* What "clear" means on a grid: by true shapes for an agent, and by cells otherwise. */
static inline bool grid_line_is_clear(const ng_grid *grid, vec2 from, vec2 to, uint32_t diagonals) {
    if (grid->probe.is_agent) return ng_line_keeps_clear(grid, from, to, grid->probe.body_radius);
    return ng_line_cost(grid, from, to, (sight_rule){diagonals, EXACT_CORNER, false}) < INFINITY;
}

#endif
