/* Settling the ends of a query: where its path may end, or why it has none. */
#ifndef NG_SEARCH_SETTLE_H
#define NG_SEARCH_SETTLE_H

#include "search/query_state.h"

/* Fills in the start, the goals' ends, the targets and the outcome. False when there is no memory. */
bool ng_settle_ends(ng_search *search);

#endif
