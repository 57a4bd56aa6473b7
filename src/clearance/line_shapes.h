/* Testing a line against the true shapes, the written tiles and the world's edge. */
#ifndef NG_CLEARANCE_LINE_SHAPES_H
#define NG_CLEARANCE_LINE_SHAPES_H

#include "world/grid.h"

/* Whether the line keeps `radius` from the shapes in the probe's band, the written tiles and a walled edge. */
bool ng_line_keeps_clear(const ng_grid *grid, vec2 from, vec2 to, double radius);
/* Whether a point lies in an obstacle or a blocked tile. With `may_be_under`, an overhang does not count. */
bool ng_point_is_in_solid(const ng_grid *grid, vec2 point, bool may_be_under);
/* Whether the line from a point that is not buried passes through no obstacle. */
bool ng_line_crosses_nothing(const ng_grid *grid, vec2 from, vec2 to);

#endif
