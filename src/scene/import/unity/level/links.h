/* OffMeshLinks and NavMeshLinks as links. */
#ifndef NG_IMPORT_UNITY_LEVEL_LINKS_H
#define NG_IMPORT_UNITY_LEVEL_LINKS_H

#include "scene/import/unity/level/hierarchy.h"

/* Once the world is settled. */
ng_status ng_unity_add_links(unity_level *level);

#endif
