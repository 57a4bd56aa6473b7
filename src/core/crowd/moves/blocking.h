/*
 * Being blocked. One whom others have long kept from getting nearer to its goal stands still. It tries again when there
 * are fewer in its way or at rest round it, when a wall near it opens, or when it gets the turn that it waits for.
 */
#ifndef NG_CROWD_MOVES_BLOCKING_H
#define NG_CROWD_MOVES_BLOCKING_H

#include "core/crowd/moves/encounter.h"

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
