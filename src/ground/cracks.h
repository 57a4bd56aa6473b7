/* Giving floors to the centres that fall in cracks. */
#ifndef NG_GROUND_CRACKS_H
#define NG_GROUND_CRACKS_H

#include "ground/plot.h"

void ng_bridge_cracks(plot *self);

#endif
