/* Finding the hazards at corners and posts, which may stand between the lines of centres. */
#ifndef NG_GROUND_CORNERS_H
#define NG_GROUND_CORNERS_H

#include "ground/plot.h"

void ng_find_corners(plot *self);

#endif
