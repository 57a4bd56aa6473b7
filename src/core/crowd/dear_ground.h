/* A member strays from its route, but not onto dear ground that the route avoids: that is walled off to it. */
#ifndef NG_CROWD_DEAR_GROUND_H
#define NG_CROWD_DEAR_GROUND_H

#include "core/crowd/encounter.h"

/* Whether its move, or a push, could take it over such a border. */
bool ng_find_dear_ground(const onlooker *viewer, const intent *meant, wall *border);

#endif
