/* The convex hull of a mesh, by Qhull. */
#ifndef NG_IMPORT_MODEL_HULL_H
#define NG_IMPORT_MODEL_HULL_H

#include "scene/import/model/triangles.h"

/* Replaces the triangles with those of their points' hull, facing outwards. Points in one plane have none: false. */
ng_status ng_wrap_in_hull(triangle_list *self, bool *has_hull);

#endif
