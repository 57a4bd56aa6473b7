/* Selecting obstacles, and changing all that are selected as one. */
#ifndef NG_VIEWER_MODEL_SELECTION_H
#define NG_VIEWER_MODEL_SELECTION_H

#include "viewer/model/viewer.h"

/* Adds those whose middle is in a box on screen. Ground can be most of the level, and must be wholly in it. */
void selection_add_box(viewer *self, vec2s corner, vec2s opposite);
void selection_add_all(viewer *self);
void selection_duplicate(viewer *self);
void selection_delete(viewer *self);

/* Notes them as they are. The three below change them from that, so that rounding does not add up. */
void selection_hold(viewer *self);
/* What stands on ground keeps its height above it, unless this lifts it. */
void selection_move(viewer *self, ng_vec3 by);
/* About their middle. What rested on the ground still does. `axis` is a unit vector. */
void selection_turn(viewer *self, ng_vec3 axis, double degrees);
/* The same. A zero `axis` stands for all three. */
void selection_resize(viewer *self, ng_vec3 axis, double factor);

#endif
