/* The second stage of mapping a plot: where its floors are joined, and where they end. */
#ifndef NG_MAPPING_GROUND_BOUNDARIES_H
#define NG_MAPPING_GROUND_BOUNDARIES_H

#include "core/mapping/ground/build_tile.h"

/* Linking a plot's floors to their neighbours, and finding the hazards where they cannot be linked. */

/* Also gives each floor its distance from the nearest hazard that it can walk up to, if that is within reach. */
void ng_find_borders(plot *self);

/* Finding the hazards at corners and posts, which may stand between the lines of centres. */

void ng_find_corners(plot *self);

#endif
