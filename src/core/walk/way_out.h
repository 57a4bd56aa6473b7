/* Finding the way to a walkable cell for a walker that cannot set out from where it is. */
#ifndef NG_WALK_WAY_OUT_H
#define NG_WALK_WAY_OUT_H

#include "core/plan/route.h"
#include "core/queries/depenetration.h"

#include <navgrid/search.h>

/*
 * Extends `points`, which holds only the buried point, to a walkable centre, or leaves it alone if there is no way.
 *  False when there is no memory.
 */
bool ng_find_way_out(burial buried, ng_search *search, polyline *points, const ng_allocator *allocator);

#endif
