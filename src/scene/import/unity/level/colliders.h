/* A Unity scene's colliders, or the meshes that its surfaces bake, as obstacles, or as notes that name them. */
#ifndef NG_IMPORT_UNITY_LEVEL_COLLIDERS_H
#define NG_IMPORT_UNITY_LEVEL_COLLIDERS_H

#include "scene/import/unity/level/hierarchy.h"

/* Whether more of the colliders that would block are 2D than 3D. */
bool ng_unity_looks_2d(const unity_level *level);
ng_status ng_unity_add_colliders(unity_level *level);

#endif
