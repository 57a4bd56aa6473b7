/* Unity's areas as obstacles: props where nobody may walk, and cost areas. */
#ifndef NG_IMPORT_UNITY_LEVEL_AREAS_H
#define NG_IMPORT_UNITY_LEVEL_AREAS_H

#include "scene/import/unity/level/hierarchy.h"

/* Of the level's marked shapes, once all of its ground is in the scene. */
ng_status ng_unity_add_areas(unity_level *level);
/* A layer that is no ground, and that only this type of agent heeds. */
ng_status ng_unity_layer_of_type(unity_level *level, size_t type, uint32_t *layer);
/* Once the scene has its agents and links, tells each agent which of those layers is its own. */
void ng_unity_share_out_layers(const unity_level *level);

/* Against walkable ground. */
static inline double factor_of_area(const unity_level *level, int area) {
    return ng_clamp(level->project.areas[area].cost / level->project.areas[0].cost, NG_MIN_COST, NG_MAX_COST);
}

#endif
