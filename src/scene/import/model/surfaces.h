/* Telling from the way its faces point that a model is not a level as it stands. */
#ifndef NG_IMPORT_MODEL_SURFACES_H
#define NG_IMPORT_MODEL_SURFACES_H

#include "scene/import/loader.h"

/* Warns of a level that lies on its side, or has walls and no floor. `size` is that of its bounds, after scaling. */
ng_status ng_warn_of_surfaces(loader *self, const ng_mesh *mesh, ng_vec3 size);

#endif
