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

static inline ng_vec3 least_of(ng_vec3 a, ng_vec3 b) {
    return (ng_vec3){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
}

static inline ng_vec3 most_of(ng_vec3 a, ng_vec3 b) {
    return (ng_vec3){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}

static inline bool bounds_meet_from_above(ground_bounds a, ground_bounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

#endif
