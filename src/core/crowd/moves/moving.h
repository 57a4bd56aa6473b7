/* The last phase of a beat: each member makes its move, and notes where that has got it. */
#ifndef NG_CROWD_MOVES_MOVING_H
#define NG_CROWD_MOVES_MOVING_H

#include "core/crowd/crowd_state.h"

void ng_make_move(ng_crowd *crowd, uint32_t number);

#endif
