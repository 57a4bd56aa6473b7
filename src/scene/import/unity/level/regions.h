/* A grid script's walkableRegions as cost areas. The script looks down from above each cell for their colliders. */
#ifndef NG_IMPORT_UNITY_LEVEL_REGIONS_H
#define NG_IMPORT_UNITY_LEVEL_REGIONS_H

#include "scene/import/unity/level/hierarchy.h"

uint32_t ng_unity_region_layers(const unity_level *level, uint32_t script);
/* Once the world is settled. */
ng_status ng_unity_add_regions(unity_level *level, uint32_t script);

#endif
