/* The second stage of mapping a tile: where its floors are joined, and where they end. */
#ifndef NG_MAPPING_GROUND_BOUNDARIES_H
#define NG_MAPPING_GROUND_BOUNDARIES_H

#include "core/mapping/ground/build_tile.h"

/* Linking a tile's floors to their neighbours, and finding the boundary points where they cannot be linked. */

/* Also gives each floor its distance from the nearest boundary point that it can walk up to, if that is within reach.
 */
void ng_find_borders(build_tile *self);

/* Finding the boundary points at corners and posts, which may stand between the lines of centres. */

void ng_find_corners(build_tile *self);

#endif
