/* PLY, as text or in either byte order. */
#ifndef NG_IMPORT_MODEL_PLY_H
#define NG_IMPORT_MODEL_PLY_H

#include "scene/import/model/triangles.h"

ng_status ng_read_ply(source *from, triangle_list *into);

#endif
