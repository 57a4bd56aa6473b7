/* Why a member stands: it has come to rest at its goal, or it is blocked. */
#ifndef NG_CROWD_STOPPING_H
#define NG_CROWD_STOPPING_H

#include "core/crowd/encounter.h"

/* Coming to rest: beside a goal that others have taken up, and in the same place again after making way. */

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
/*
 * For one who has stopped in range of its goal: adds walls that keep it so, and returns whether it has. Pushed out, it
 * would push another out in turn, and a pack would never come to rest.
 */
bool ng_add_edge_of_range(const onlooker *viewer, walls *around);
/* Its walker's state, corrected for the others. */
uint32_t ng_member_state(const member *own, const ng_walker *walker);

/*
 * Being blocked. One whom others have long kept from getting nearer to its goal stands still. It tries again when there
 * are fewer in its way or at rest round it, when a wall near it opens, or when it gets the turn that it waits for.
 */

typedef struct blockers {
    double hold; /* How many seconds each second behind them counts for; 0 if nobody is in the way. */
    uint32_t crowding;
    bool is_anyone_ahead;
} blockers;

/* For one who has a leg to walk. */
void ng_heed_for_blocking(blockers *self, const onlooker *viewer, const encounter *met);
/* After that: notes whether it is blocked, or is so no more. */
void ng_note_progress(const blockers *self, const onlooker *viewer);
/* Before its walker has taken note of the edits. */
void ng_heed_openings(member *own, const ng_walker *walker);

/* Two whose goals are in one narrow lane could otherwise drive each other out for ever. */
static inline bool has_given_up(const member *own) {
    enum { MOST_RETRIES = 6 };
    return own->home.retries >= MOST_RETRIES;
}

#endif
