/* Plugs: bodies that leave a member no room between two walls, and that it cannot get past by asking them aside. */
#ifndef NG_CROWD_PLUGS_H
#define NG_CROWD_PLUGS_H

#include "core/crowd/encounter.h"

/* Looks along its route, and notes the first plug as its suspect. */
void ng_look_out_for_plug(const onlooker *viewer);
/*
 * Extends `points` along the lane that its last point is in, at first along `way`, to where there is room for a body of
 * `other_radius` to stand aside. Writes whether there is any. False when there is no memory.
 */
bool ng_find_way_out_of_lane(const ng_walker *walker, vec2 way, double other_radius, polyline *points, bool *is_found);

#endif
