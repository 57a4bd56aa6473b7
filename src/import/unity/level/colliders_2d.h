/* 2D colliders as upright obstacles, with Unity's x and y as x and z. */
#ifndef NG_IMPORT_UNITY_LEVEL_COLLIDERS_2D_H
#define NG_IMPORT_UNITY_LEVEL_COLLIDERS_2D_H

#include "import/unity/level/placing.h"

ng_status ng_unity_add_collider_2d(const placing *self);

#endif
