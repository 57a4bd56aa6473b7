/* A project's own scripts: the one that runs the CheckSphere loop, and those that ask for paths. */
#ifndef NG_IMPORT_UNITY_LEVEL_SCRIPTS_H
#define NG_IMPORT_UNITY_LEVEL_SCRIPTS_H

#include "scene/import/unity/level/hierarchy.h"

/* The project's own script that runs the CheckSphere loop. */

/* The first on an active object, or else the first at all; NO_OBJECT if there is none. Warns of the others. */
ng_status ng_unity_find_grid_script(unity_level *level, uint32_t *script);
ng_status ng_unity_take_script_mask(unity_level *level, uint32_t script);
/* Gives the world its size, its place and its node radius. */
ng_status ng_unity_take_script_world(unity_level *level, uint32_t script);

/* The paths that a scene's scripts ask for. */

/* Sets `is_path_end` of the nodes. */
void ng_unity_mark_path_ends(const unity_level *level);
ng_status ng_unity_add_paths(unity_level *level);

#endif
