/* Placing landmarks, and measuring from each to every sample. */
#ifndef NG_SEARCH_GUIDE_PLACEMENT_H
#define NG_SEARCH_GUIDE_PLACEMENT_H

#include "cells/landmarks.h"
#include "search/parts/flood.h"

/* The mean distance, in coarse units, from the middle sample to the others that it reaches. False when there is no
 * memory. */
bool ng_measure_spread(const landmarks *index, flood *scratch, double *spread);
/* Fills in the landmarks' cells and the table, which must be all zero. False when there is no memory. */
bool ng_place_landmarks(landmarks *index, flood *scratch);

#endif
