/* Where a walker is to go. */
#ifndef NG_WALK_ORDERS_H
#define NG_WALK_ORDERS_H

#include "core/walk/walker_state.h"

/* In all that bears on a route. */
bool ng_are_same_options(const ng_options *a, const ng_options *b);
/* Sets out afresh if its field has other goals than when it last looked. */
void ng_walker_heed_field(ng_walker *walker);

#endif
