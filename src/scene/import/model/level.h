/* A model on its own as a scene: all of it is ground, for one body. */
#ifndef NG_IMPORT_MODEL_LEVEL_H
#define NG_IMPORT_MODEL_LEVEL_H

#include "scene/import/loader.h"

/* Telling from the way its faces point that a model is not a level as it stands. */

#define BODY_HEIGHT 1.8

/* Gives a scene whose ground is of this size an agent to walk it, if it has none, and cells to suit the body. */
ng_status ng_fit_level_to_body(loader *self, ng_vec3 size);
ng_status ng_read_level(loader *self);

#endif
