/* STL, binary or text. */
#ifndef NG_IMPORT_MODEL_STL_H
#define NG_IMPORT_MODEL_STL_H

#include "scene/import/model/skip_list.h"
#include "scene/import/model/triangles.h"

ng_status ng_read_stl(source *from, skip_list *skip, triangle_list *into);

#endif
