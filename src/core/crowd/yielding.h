/*
 * Making way. One who stands steps off the route of one who comes, or where there is no room backs along it. Those whom
 * it bumps into on that route do the same. Of two who walk and have been stuck face to face, the junior makes way.
 */
#ifndef NG_CROWD_YIELDING_H
#define NG_CROWD_YIELDING_H

#include "core/crowd/encounter.h"

/* Takes up the call to make way, if there is one. */
void ng_heed_for_yielding(const onlooker *viewer, const encounter *met);
/* The velocity at which it gets out of the way. It stops yielding once the other has passed. */
vec2 ng_make_way(const onlooker *viewer);
/* The way out of the path of one on a link whom it holds up; zero if it does not. */
vec2 ng_way_off_link(const onlooker *viewer, const encounter *met);
/* The velocity at which one who stands steps out of the path of a body that the game moves; it may be zero. */
vec2 ng_way_off_drifter(const onlooker *viewer, const encounter *met);
/* Of two who walk, whether the first has the right of way. */
bool ng_is_senior(const ng_crowd *crowd, uint32_t number, uint32_t other);

#endif
