/* The second stage of mapping a tile: where its floors are joined, and where they end. */
#ifndef NG_MAPPING_GROUND_BOUNDARIES_H
#define NG_MAPPING_GROUND_BOUNDARIES_H

#include "core/mapping/ground/build_tile.h"

/* Also gives each floor its distance from the nearest boundary point in reach that it can walk up to. */
void ng_find_borders(build_tile *self);

#endif
