/* Unity's own navigation: the types of agent that a scene's surfaces are for, and what each surface is baked from. */
#ifndef NG_IMPORT_UNITY_LEVEL_NAVIGATION_H
#define NG_IMPORT_UNITY_LEVEL_NAVIGATION_H

#include "scene/ground.h"
#include "scene/import/unity/level/hierarchy.h"

/* Finds the surfaces and their types, and names what of Unity's navigation is not followed. */
ng_status ng_unity_find_navigation(unity_level *level);
/*
 * The area that a collider, a render mesh, a terrain or a modifier volume has for each type, within `bounds` unless
 * that is NULL. With no surface, colliders are what counts.
 */
area_set ng_unity_areas_of(const unity_level *level, uint32_t component, const ground_bounds *bounds);
/* Shrinks the bounds to the surfaces' volumes, if each has one. */
void ng_unity_clip_to_surfaces(const unity_level *level, ground_bounds *bounds);
/* Gives the scene an agent for each type, unless it has no surface. */
ng_status ng_unity_add_agents(unity_level *level);
/* The place among the level's types of a link's or an agent's; `type_count` if it is none of them. */
size_t ng_unity_type_of(const unity_level *level, uint32_t component);

static inline bool has_any_area(const unity_level *level, area_set areas) {
    for (size_t n = 0; n < level->navigation.type_count; n++) {
        if (areas.of_type[n] != NO_AREA) return true;
    }
    return false;
}

static inline int8_t area_of(const unity_object *component) {
    return (int8_t)(component->script.area >= 0 && component->script.area < AREA_COUNT ? component->script.area : 0);
}

#endif
