/* Instances for links, and for the leaps that paths take over them. */
#ifndef NG_VIEWER_MODEL_PICTURE_LINKS_H
#define NG_VIEWER_MODEL_PICTURE_LINKS_H

#include "viewer/model/picture/sources.h"
#include "viewer/model/shapes/shape_table.h"

/* Adds to the routes' group, which must have been cleared. */
void links_build(shape_table *shapes, const picture_sources *from);
/* The handle on one end of a link. False if the link is not in the world at this time. */
bool link_marker(const picture_sources *from, uint32_t number, path_end end, instance *marker);
/* An arc from one place on the ground to another, in local space. */
void add_arc(shape_table *shapes, vec3s first, vec3s last, float radius, rgba colour);

#endif
