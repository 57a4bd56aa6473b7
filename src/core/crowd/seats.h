/* Room for a crowd's members, and finding them by id. */
#ifndef NG_CROWD_SEATS_H
#define NG_CROWD_SEATS_H

#include "core/crowd/crowd_state.h"

/* Takes all the memory that a step of so many needs. False when there is none. */
bool ng_crowd_reserve(ng_crowd *crowd, size_t seats);
/* Makes the crowd's search ready for a grid, or the first step that plans would take several times as long. */
bool ng_crowd_warm_up(ng_crowd *crowd, const ng_grid *grid);
/* Makes a walker a member, in a free seat. */
void ng_crowd_seat(ng_crowd *crowd, uint32_t number, ng_walker *walker);
ng_status ng_crowd_find_member(const ng_crowd *crowd, ng_member_id id, uint32_t *number, ng_error *error);

#endif
