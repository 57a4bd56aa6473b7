/* Testing a line against the true shapes, the written tiles and the world's edge. */
#ifndef NG_QUERIES_FLAT_SHAPE_LINES_H
#define NG_QUERIES_FLAT_SHAPE_LINES_H

#include "core/grid/grid.h"
#include "core/queries/sweep.h"

/* In cells. A line at exactly its radius is clear; one of no radius must miss by this much. */
#define LINE_ROUNDING 1e-7

/* Whether it comes within its radius of a written tile. */
bool ng_sweep_meets_tile(const sweep *line);
/* Or of a walled edge. */
bool ng_sweep_meets_tile_or_edge(const sweep *line);
/* Whether the line keeps `radius` from the shapes in the probe's band, the written tiles and a walled edge. */
bool ng_line_keeps_clear(const ng_grid *grid, vec2 from, vec2 to, double radius);
/* The same for one obstacle, which need not be in the world. */
bool ng_line_clears_obstacle(const ng_grid *grid, const ng_obstacle *obstacle, vec2 from, vec2 to, double radius);
/* Whether a point lies in an obstacle or a blocked tile. With `may_be_under`, an overhang does not count. */
bool ng_point_is_in_solid(const ng_grid *grid, vec2 point, bool may_be_under);
/* Whether the line from a point that is not buried passes through anything. If so, writes what it met. */
bool ng_line_meets_solid(const ng_grid *grid, vec2 from, vec2 to, footprint *met);
/* The outline of a part for one who stands at `point`: of an overhang, only the part that meets the plane. */
bool ng_outline_from_under(footprint *made, convex_part part, band heights, vec2 point);

#endif
