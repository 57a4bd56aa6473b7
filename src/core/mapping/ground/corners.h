/* The boundary points at corners and posts, which may stand between the lines of centres. */
#ifndef NG_MAPPING_GROUND_CORNERS_H
#define NG_MAPPING_GROUND_CORNERS_H

#include "core/mapping/ground/build_tile.h"

/* The floors must be linked, and have the boundary points that lie between their centres. */
void ng_find_corners(build_tile *self);

#endif
