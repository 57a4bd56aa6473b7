/* Finding a plot's floors: where its centres have ground under them, headroom, and no solid around them. */
#ifndef NG_GROUND_FLOORS_H
#define NG_GROUND_FLOORS_H

#include "ground/plot.h"

/* The site must be gathered, and the edges noted. */
void ng_find_floors(plot *self);

#endif
