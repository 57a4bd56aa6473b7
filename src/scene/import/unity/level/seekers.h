/* The paths that a scene's scripts ask for. */
#ifndef NG_IMPORT_UNITY_LEVEL_SEEKERS_H
#define NG_IMPORT_UNITY_LEVEL_SEEKERS_H

#include "scene/import/unity/level/hierarchy.h"

/* Sets `is_path_end` of the nodes. */
void ng_unity_mark_path_ends(const unity_level *level);
ng_status ng_unity_add_paths(unity_level *level);

#endif
