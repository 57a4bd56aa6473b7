/* How the world's links, and the drops, lie on one grid. */
#ifndef NG_GRID_LINKS_H
#define NG_GRID_LINKS_H

#include "core/grid/grid.h"

/* Where the ends of a link join a grid. */

/* How far from an end that may be, seen from above, and how far in height at some distance. */
double ng_joining_reach(const ng_grid *grid);
double ng_joining_slack(const ng_grid *grid, double apart);
/* An end does not join a place behind a wall, other than one that it is inside. */
bool ng_is_behind_wall(const ng_grid *grid, ng_vec3 end, ng_vec3 center);
/* An end that hangs in the air belongs to the ground that a path's end would. False if that is far below. */
bool ng_lower_link_end(const ng_grid *grid, ng_vec3 *end);
/* All that does not depend on its ends. It has flags only if the grid does not take the link. */
link_attachment ng_begin_attachment(const ng_grid *grid, const link_slot *slot);

/* Unless it is NULL, `supposed` is taken to be in the world too. */
link_attachment ng_attach_link(const ng_grid *grid, const link_slot *slot, const ng_obstacle *extra_obstacle);

/* Bringing the link edges of one grid up to date after its cells have been. */

bool ng_grid_reserve_links(ng_grid *grid);
/* It can fail only after an edit of the ground, and may then be called again. */
bool ng_grid_relink(ng_grid *grid, const edit *places, size_t count);

#endif
