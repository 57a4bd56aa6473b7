/* The cut, which hides the storeys above it. Heights here are the world's. A flat world is never cut. */
#ifndef NG_VIEWER_MODEL_CUT_H
#define NG_VIEWER_MODEL_CUT_H

#include "viewer/model/viewer.h"

/* The heights that a slider covers. At the highest, nothing is cut away. */
typedef struct cut_range {
    double lowest, highest;
} cut_range;

cut_range cut_limits(const viewer *self);
/* The highest of the range while nothing is cut away. */
double cut_height(const viewer *self);
void cut_set(viewer *self, double height);
/* By half of the body's height. */
void cut_raise(viewer *self);
void cut_lower(viewer *self);

#endif
