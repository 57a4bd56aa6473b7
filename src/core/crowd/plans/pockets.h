/* A body can be pushed where no path leads: into a pocket whose cells are cut off from the rest, though it fits
 * through. */
#ifndef NG_CROWD_PLANS_POCKETS_H
#define NG_CROWD_PLANS_POCKETS_H

#include "core/crowd/crowd_state.h"

/* If it is in one, finds the centre of a cell near by from which it could go on as it meant to. */
bool ng_find_way_out_of_pocket(const ng_walker *walker, ng_vec3 *way_out);

#endif
