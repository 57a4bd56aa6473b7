/* Judging and costing a straight line on ground. */
#ifndef NG_QUERIES_GROUND_LINES_H
#define NG_QUERIES_GROUND_LINES_H

#include "core/grid/grid.h"

/*
 * A line is clear where it runs between walkable centres, or else keeps off the boundary points and the other
 * obstacles. It must end on the floor that `to` is on.
 */
bool ng_ground_line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, const ng_obstacle *extra_obstacle);
/* The same for a line that smoothing would like to add, which must run between walkable centres but for its ends. */
bool ng_ground_line_has_room(const ng_grid *grid, ng_vec3 from, ng_vec3 to);
bool ng_ground_line_is_between_centers(const ng_grid *grid, ng_vec3 from, vec2 to);
double ng_ground_line_cost(const ng_grid *grid, ng_vec3 from, ng_vec3 to);

#endif
