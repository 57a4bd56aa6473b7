#include "scene/ground.h"

static bool is_ground(const ng_scene *scene, const ng_obstacle *shape) {
    return (scene->world.ground >> shape->layer & 1) && !(shape->flags & NG_OBSTACLE_COST_AREA);
}

bool ng_scene_ground_bounds(const ng_scene *scene, double narrowest, ground_bounds *bounds) {
    ng_vec3 low = {INFINITY, INFINITY, INFINITY};
    ng_vec3 high = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t n = 0; n < scene_obstacle_total(scene); n++) {
        const ng_obstacle *shape = &scene_obstacle_at(scene, n)->shape;
        ground_bounds own;
        if (!is_ground(scene, shape) || ng_obstacle_bounds(shape, &own.low, &own.high, NULL) != NG_OK) continue;
        if (fmin(own.high.x - own.low.x, own.high.z - own.low.z) < narrowest) continue;
        low = least_of(low, own.low);
        high = most_of(high, own.high);
    }
    *bounds = (ground_bounds){low, high};
    return low.x <= high.x;
}

double ng_whole_cells_over(double extent, double cell_size) {
    /* Models keep their points as floats, which must not earn a level one more row. */
    const double rounding = 1e-3;
    return fmax(ceil(extent / cell_size - rounding), 1) * cell_size;
}
