/* FBX from version 7: its nodes, and the meshes that they place. */
#ifndef NG_IMPORT_MODEL_FBX_FBX_H
#define NG_IMPORT_MODEL_FBX_FBX_H

#include "scene/import/model/instances.h"
#include "scene/import/model/parts.h"
#include "scene/import/model/skip_list.h"

/*
 * In metres, with y up. With a `tree` the nodes are kept apart, as an engine keeps them, and the parts' triangles are
 * those of `into`, once it is baked.
 */
ng_status ng_read_fbx(source *from, skip_list *skip, instance_list *into, model_tree *tree);

#endif
