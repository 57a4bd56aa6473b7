/* The start of a mesh, for those who fill it in themselves. */
#ifndef NG_GEOMETRY_MESH_CREATE_H
#define NG_GEOMETRY_MESH_CREATE_H

#include "geometry/mesh/mesh.h"

/* It is empty, and has one share. NULL when there is no memory. */
ng_mesh *ng_mesh_allocate(const ng_allocator *allocator);

#endif
