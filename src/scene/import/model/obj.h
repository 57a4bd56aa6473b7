/* Wavefront OBJ: its points and faces, and the names of their objects and groups. The rest is passed over. */
#ifndef NG_IMPORT_MODEL_OBJ_H
#define NG_IMPORT_MODEL_OBJ_H

#include "scene/import/model/parts.h"
#include "scene/import/model/skip_list.h"

/* `tree` is NULL, or the one that holds `into`, to keep the groups apart. */
ng_status ng_read_obj(source *from, skip_list *skip, triangle_list *into, model_tree *tree);

#endif
