/* The walkers of a scene's paths. */
#ifndef NG_SCENE_WALKERS_H
#define NG_SCENE_WALKERS_H

#include "scene/scene.h"

#include <navgrid/stage.h>

/* All that is needed to make them. */
typedef struct walker_recipe {
    ng_scene_path path;
    ng_options options;
    ng_grid *grid;
} walker_recipe;

ng_status ng_find_recipe(walker_recipe *made, ng_stage *stage, uint32_t path, ng_error *error);
/* It has the path's goal. */
ng_status ng_walker_from_recipe(const walker_recipe *recipe, ng_vec3 place, ng_walker **walker, ng_error *error);

#endif
