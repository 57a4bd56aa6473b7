/* A mesh from a model file of any format. */
#ifndef NG_IMPORT_MODEL_MODEL_H
#define NG_IMPORT_MODEL_MODEL_H

#include "scene/import/model/parts.h"
#include "scene/scene.h"

/* Each name of `skip` ends in a newline. The scene lends its allocator, and gets any warnings. */
ng_status ng_read_model(ng_scene *scene, source *from, uint32_t up, const char *skip, ng_mesh **mesh);
/* An OBJ or an FBX. Free the tree even when this fails, and while `from` lasts. */
ng_status ng_read_model_tree(source *from, model_tree *made);

#endif
