/* The project's own script that runs the CheckSphere loop. */
#ifndef NG_IMPORT_UNITY_LEVEL_GRID_SCRIPT_H
#define NG_IMPORT_UNITY_LEVEL_GRID_SCRIPT_H

#include "scene/import/unity/level/hierarchy.h"

/* The first on an active object, or else the first at all; NO_OBJECT if there is none. Warns of the others. */
ng_status ng_unity_find_grid_script(unity_level *level, uint32_t *script);
ng_status ng_unity_take_script_mask(unity_level *level, uint32_t script);
/* Gives the world its size, its place and its node radius. */
ng_status ng_unity_take_script_world(unity_level *level, uint32_t script);

#endif
