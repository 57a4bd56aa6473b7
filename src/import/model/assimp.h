/* glTF, GLB, FBX, DAE and STL. The build picks assimp.c or, without that library, no_assimp.c. */
#ifndef NG_IMPORT_MODEL_ASSIMP_H
#define NG_IMPORT_MODEL_ASSIMP_H

#include "import/identify.h"
#include "import/model/parts.h"
#include "import/model/skip_list.h"

/* The scene gets any warnings. `tree` is NULL, or for an FBX the one that holds `into`, to keep the nodes apart. */
ng_status ng_read_with_assimp(ng_scene *scene, source *from, model_format format, skip_list *skip, triangle_list *into,
                              model_tree *tree);

#endif
