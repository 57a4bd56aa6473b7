/* How far a scene's ground reaches, which is the default extent of its world. */
#ifndef NG_SCENE_GROUND_H
#define NG_SCENE_GROUND_H

#include "scene/scene.h"

typedef struct ground_bounds {
    ng_vec3 low, high;
} ground_bounds;

/* Round the solids on ground layers, with those that events add. False if there are none. */
bool ng_scene_ground_bounds(const ng_scene *scene, double narrowest, ground_bounds *bounds);
/* The length of the fewest whole cells that cover `extent`. */
double ng_whole_cells_over(double extent, double cell_size);

#endif
