/* Parting bodies that were put on top of each other. They all move out from the middle, with those whom they press. */
#ifndef NG_CROWD_MOVES_KNOTS_H
#define NG_CROWD_MOVES_KNOTS_H

#include "core/crowd/moves/encounter.h"

typedef struct knot_view {
    uint32_t entangled; /* With how many. */
    vec2 way_apart;     /* From all with whom it is. */
    vec2 nudge;         /* The strongest from behind. */
} knot_view;

/* One who is entangled with so many is in a pile, where there is no point in looking at them all. */
enum { PILE = 16 };

void ng_heed_for_knot(knot_view *self, const onlooker *viewer, const encounter *met);
/* Notes its part in a knot, and returns the velocity that this calls for. */
vec2 ng_leave_knot(const knot_view *self, const onlooker *viewer);

#endif
