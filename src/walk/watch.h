/* When a walker changes its route. */
#ifndef NG_WALK_WATCH_H
#define NG_WALK_WATCH_H

#include "walk/walker_state.h"

/* Takes note of edits, and plans if it must or would gain by it. `stride` is how far it is about to walk, in cells. */
ng_status ng_walker_watch(ng_walker *walker, ng_search *search, double stride, ng_error *error);

#endif
