/* The second phase of a beat: each member looks round, and chooses the move that it would like to make. */
#ifndef NG_CROWD_MOVES_INTENDING_H
#define NG_CROWD_MOVES_INTENDING_H

#include "core/crowd/crowd_state.h"

void ng_intend(ng_crowd *crowd, uint32_t number);

#endif
