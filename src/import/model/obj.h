/* Wavefront OBJ: its points and faces, and the names of their objects and groups. The rest is passed over. */
#ifndef NG_IMPORT_MODEL_OBJ_H
#define NG_IMPORT_MODEL_OBJ_H

#include "import/model/skip_list.h"
#include "import/model/triangles.h"

ng_status ng_read_obj(source *from, skip_list *skip, triangle_list *into);

#endif
