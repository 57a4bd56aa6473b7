/* 2D colliders as upright obstacles, with Unity's x and y as x and z. */
#ifndef NG_IMPORT_UNITY_LEVEL_COLLIDERS_2D_H
#define NG_IMPORT_UNITY_LEVEL_COLLIDERS_2D_H

#include "scene/import/unity/level/placing.h"

/* Before any is added, notes which composites have parts that do more than merge. */
void ng_unity_mark_composites(const unity_level *level);
ng_status ng_unity_add_collider_2d(const placing *self);

#endif
