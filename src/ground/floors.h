/* Finding a plot's floors: where its centres have ground under them, headroom, and no solid around them. */
#ifndef NG_GROUND_FLOORS_H
#define NG_GROUND_FLOORS_H

#include "ground/plot.h"

/* The site must be gathered, and the edges noted. */
void ng_find_floors(plot *self);
void ng_add_floor(plot *self, ng_cell place, double height, uint32_t facet_number, bool is_uneven);

#endif
