/* Coming to rest: beside a goal that others have taken up, and in the same place again after making way. */
#ifndef NG_CROWD_MOVES_SETTLING_H
#define NG_CROWD_MOVES_SETTLING_H

#include "core/crowd/moves/encounter.h"

/* Whether one who walks is now as near to its goal as this other allows. */
bool ng_settles_beside(const onlooker *viewer, const encounter *met);
/* Ends its walk where it is. */
void ng_settle(member *own, ng_walker *walker, bool is_loose);
/* After the move of one who has stopped: decides whether it goes home, or is at home where it is. */
void ng_mind_home(const ng_crowd *crowd, member *own, const ng_walker *walker, bool is_disturbed);
/* For one who has stopped: keeps the strongest pressure from behind. */
void ng_heed_pressure(vec2 *strongest, const encounter *met);
/* Notes the pressure that it passes on, and returns the velocity at which it gives way. */
vec2 ng_give_way_to_pressure(vec2 pressure, const onlooker *viewer);
/* Its walker's state, corrected for the others. */
uint32_t ng_member_state(const member *own, const ng_walker *walker);

#endif
