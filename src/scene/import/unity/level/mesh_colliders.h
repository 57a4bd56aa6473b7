/* Mesh and terrain colliders as obstacles. */
#ifndef NG_IMPORT_UNITY_LEVEL_MESH_COLLIDERS_H
#define NG_IMPORT_UNITY_LEVEL_MESH_COLLIDERS_H

#include "scene/import/unity/level/placing.h"

ng_status ng_unity_add_mesh_collider(const placing *self);
ng_status ng_unity_add_terrain_collider(const placing *self);
/* One of the solid built-in meshes, as a number among the project's. */
ng_status ng_unity_find_built_in_mesh(unity_level *level, int64_t id, uint32_t *mesh);

#endif
