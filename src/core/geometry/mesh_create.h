/* Making a mesh from points and triangles. */
#ifndef NG_GEOMETRY_MESH_CREATE_H
#define NG_GEOMETRY_MESH_CREATE_H

#include "core/geometry/mesh.h"

/* Finding a mesh's rims, and which of its pieces are solid inside. */

/* The start of a mesh, for those who fill it in themselves. */

/* It is empty, and has one share. NULL when there is no memory. */
ng_mesh *ng_mesh_allocate(const ng_allocator *allocator);

#endif
