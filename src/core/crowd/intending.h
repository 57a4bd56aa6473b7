/* The second phase of a substep: each member looks round, and chooses the move that it would like to make. */
#ifndef NG_CROWD_INTENDING_H
#define NG_CROWD_INTENDING_H

#include "core/crowd/crowd.h"

void ng_intend(ng_crowd *crowd, uint32_t number);

#endif
