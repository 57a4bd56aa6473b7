/* Baking Assimp's tree of nodes into one list of triangles. */
#ifndef NG_IMPORT_MODEL_NODES_H
#define NG_IMPORT_MODEL_NODES_H

#include "import/model/skip_list.h"
#include "import/model/triangles.h"

#include <assimp/scene.h>

/* Each row makes one coordinate, from x, y, z and 1. */
typedef struct placement {
    double rows[3][4];
} placement;

placement ng_placement_of_node(const struct aiNode *node);
/* `root` stands in for the root node's own matrix. */
ng_status ng_bake_nodes(const struct aiScene *model, placement root, skip_list *skip, triangle_list *into);

#endif
