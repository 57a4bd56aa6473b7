/* What has happened to a walker. Each event is stamped with its step, so no step has to clear them. */
#ifndef NG_WALK_EVENTS_H
#define NG_WALK_EVENTS_H

#include "core/walk/walker_state.h"

/* Makes room for all that can happen on a route, so that a move never fails. False when there is no memory. */
bool ng_reserve_events(ng_walker *walker, const route *way);
void ng_add_event(ng_walker *walker, uint32_t kind);
/* Sets its state at the end of a move or a plan, and tells of a change. */
void ng_enter_state(ng_walker *walker, uint32_t state);
void ng_leave_link(ng_walker *walker);

#endif
