/* Linking a plot's floors to their neighbours, and finding the hazards where they cannot be linked. */
#ifndef NG_GROUND_BORDERS_H
#define NG_GROUND_BORDERS_H

#include "ground/plot.h"

/* Also gives each floor its distance from the nearest hazard that it can walk up to, if that is within reach. */
void ng_find_borders(plot *self);

#endif
