/* How high the ground is. On a flat world each of these gives a y of 0. */
#ifndef NG_QUERIES_GROUND_HEIGHTS_H
#define NG_QUERIES_GROUND_HEIGHTS_H

#include "core/grid/grid.h"

/*
 * Puts a point on the ground that an end there belongs to: the highest that is at most half a body above it, or
 * failing that the lowest. False, with the point as it was, where there is none, or it is deeper
 * than that in a solid.
 */
bool ng_put_on_ground(const ng_grid *grid, ng_vec3 *point);
/* The same, but in the open only as exactly as the floors around it tell, which spares a ray. */
bool ng_put_near_ground(const ng_grid *grid, ng_vec3 *point);
/* The same for an end of a path, if it is on ground in the open, which is quick. Writes its floor, which is walkable.
 */
bool ng_put_on_open_floor(const ng_grid *grid, ng_vec3 *point, table_cell *floor);
/* The same, only on ground. Unless that is level or cracked there, it writes its normal too, if that is not NULL. */
bool ng_find_ground(const ng_grid *grid, ng_vec3 *point, ng_vec3 *normal);
/* For a point that is on the ground give or take a step. Over a crack it keeps its height. */
ng_vec3 ng_exactly_on_ground(const ng_grid *grid, ng_vec3 point);
/* The same, but it may overlook what is lower than a step and thinner than a cell. */
ng_vec3 ng_quickly_on_ground(const ng_grid *grid, ng_vec3 point);
/* The same without a ray, if the floors round it lie in a plane. Should that be stairs, it is within half a cell. */
bool ng_put_on_plane(const ng_grid *grid, ng_vec3 *point);
/* Where going straight along the ground leads, to within a step. If it leads off the floors, the height stays. */
ng_vec3 ng_follow_ground(const ng_grid *grid, ng_vec3 from, vec2 to);

/* On ground: at a point beside a floor's centre, as far as the floors around it tell. */
static inline double height_by_floor(const ng_grid *grid, table_cell floor, vec2 point) {
    return ng_terrain_height_at(grid->terrain, floor, point);
}

static inline ng_vec3 point_towards(const ng_grid *grid, ng_vec3 from, vec2 to) {
    return grid_is_on_ground(grid) ? ng_follow_ground(grid, from, to) : at_height(to, 0);
}

#endif
