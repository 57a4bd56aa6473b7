/* How much room there is beside a point, for the centre of a body. */
#ifndef NG_QUERIES_CONTACT_ROOM_H
#define NG_QUERIES_CONTACT_ROOM_H

#include "core/grid/grid.h"

/* How far it can go along `way`, up to `most`. */
double ng_room_along(const ng_grid *grid, ng_vec3 point, vec2 way, double most);
/* Moves a point by `way`, and on ground follows the floor. False where there is no walkable cell. */
bool ng_step_to_cell(const ng_grid *grid, ng_vec3 *point, vec2 way, table_cell *cell);
/* Whether the cells alone show that it can go that far, which is quicker to tell. */
bool ng_has_plain_room(const ng_grid *grid, ng_vec3 point, vec2 way, double distance);
bool ng_has_room(const ng_grid *grid, ng_vec3 point, vec2 way, double distance);
/* Whether the cells show that for every point of a line and every way. Never on ground. */
bool ng_is_plainly_open(const ng_grid *grid, vec2 from, vec2 to, double distance);
/* Whether they show that no move of up to `reach` can meet a wall. */
bool ng_has_no_wall_within(const ng_grid *grid, ng_vec3 point, double reach);
/* How far, up to `most`, before the ground becomes dearer. */
double ng_cheap_room_along(const ng_grid *grid, ng_vec3 point, vec2 way, double most);

/* As point_towards, for a short way. In a sparse world the height only tells the storey, which spares a ray. */
ng_vec3 ng_roughly_towards(const ng_grid *grid, ng_vec3 from, vec2 to);

#endif
