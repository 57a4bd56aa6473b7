/* Baking Assimp's tree of nodes into one list of triangles, or into parts. */
#ifndef NG_IMPORT_MODEL_NODES_H
#define NG_IMPORT_MODEL_NODES_H

#include "import/model/parts.h"
#include "import/model/skip_list.h"

#include <assimp/scene.h>

placement ng_placement_of_node(const struct aiNode *node);
/* `root` stands in for the root node's own matrix. */
ng_status ng_bake_nodes(const struct aiScene *model, placement root, skip_list *skip, triangle_list *into);
/* Keeps the nodes of an FBX apart. `root` turns those at the top. */
ng_status ng_list_nodes(const struct aiScene *model, placement root, skip_list *skip, model_tree *into);

#endif
