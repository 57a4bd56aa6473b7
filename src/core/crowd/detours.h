/*
 * Detours round queues and plugs. A member searches the mesh with the gate closed, from where it is to a point of its
 * route beyond that, and changes if it would clearly be sooner there. The gate then stays closed to it.
 */
#ifndef NG_CROWD_DETOURS_H
#define NG_CROWD_DETOURS_H

#include "core/crowd/crowd.h"

/* Twice a second, within half of the budget. */
ng_status ng_choose_detours(ng_crowd *crowd, ng_error *error);
/* After planning, which knows nothing of gates: leads new routes round those that are closed to their members. */
ng_status ng_keep_to_detours(ng_crowd *crowd, ng_error *error);

#endif
