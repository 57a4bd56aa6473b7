/* Building a mesh's bounding-volume tree. */
#ifndef NG_GEOMETRY_MESH_TREE_H
#define NG_GEOMETRY_MESH_TREE_H

#include "geometry/mesh/mesh.h"

/* A node has half of its parent's leaves, so a tree is no deeper than this. */
enum { DEEPEST_TREE = 32 };

/* Fills in `nodes`, and puts the triangles in the order of the leaves. False when there is no memory. */
bool ng_mesh_build_tree(ng_mesh *self);

#endif
