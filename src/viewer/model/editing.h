/* What every change to the scene does: it makes a step to undo, and shows its own errors. */
#ifndef NG_VIEWER_MODEL_EDITING_H
#define NG_VIEWER_MODEL_EDITING_H

#include "viewer/model/viewer.h"

/* Call the first before changing the scene, and the second with the result. Each returns whether to go on. */
bool begin_edit(viewer *self);
bool commit_edit(viewer *self, ng_status status, const ng_error *error);
void restage_after_edit(viewer *self);
/* The first layer that blocks, and if possible one that is not ground. */
uint32_t layer_for_new_solids(const viewer *self);
/* Large enough to grip at the present zoom. */
double size_for_new_things(const viewer *self);
/* Adds an obstacle, after begin_edit, and selects it. */
void add_and_select(viewer *self, const char *name, const ng_obstacle *added);

#endif
