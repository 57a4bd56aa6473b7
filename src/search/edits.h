/* What edits mean for a search that is under way. It goes on if a fresh one would have done just the same so far. */
#ifndef NG_SEARCH_EDITS_H
#define NG_SEARCH_EDITS_H

#include "search/query_state.h"

/* Of all that was settled before the engine began: the ends, the choice of engine, and the heuristic. */
uint64_t ng_digest_of_plan(const ng_search *search);
/* Lowers the horizon for the edits since the query last looked. The plan must be as it was. */
void ng_heed_edits(ng_search *search);

static inline bool is_past_horizon(const engine_run *run) {
    return run->horizon != UNREACHED && run->frontier >= run->horizon;
}

#endif
