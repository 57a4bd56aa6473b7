/* The walkers' bodies, with their headings and velocities. */
#ifndef NG_VIEWER_MODEL_PICTURE_BODIES_H
#define NG_VIEWER_MODEL_PICTURE_BODIES_H

#include "viewer/model/picture/sources.h"
#include "viewer/model/shapes/shape_table.h"

/* Adds to GROUP_WALKERS. */
void bodies_build(shape_table *shapes, const picture_sources *from);
/* The capsule of one of the timeline's walkers. */
instance body_shape(const picture_sources *from, uint32_t number);

#endif
