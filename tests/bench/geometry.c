/* Distances to shapes, worked out without the library. */
#include "bench.h"

static double length_of(double x, double y, double z) {
    return sqrt(x * x + y * y + z * z);
}

double distance_between(ng_vec3 from, ng_vec3 to) {
    return length_of(to.x - from.x, to.y - from.y, to.z - from.z);
}

static double overhang(double offset, double size) {
    return fmax(fabs(offset) - size / 2, 0);
}

double distance_to_obstacle(const ng_obstacle *obstacle, ng_vec3 point) {
    if (obstacle->shape == NG_SHAPE_SPHERE)
        return fmax(distance_between(obstacle->position, point) - obstacle->radius, 0);
    double sine = 2 * obstacle->rotation.w * obstacle->rotation.y;
    double cosine = 1 - 2 * obstacle->rotation.y * obstacle->rotation.y;
    double x = point.x - obstacle->position.x;
    double z = point.z - obstacle->position.z;
    return length_of(overhang(cosine * x - sine * z, obstacle->size.x),
                     overhang(point.y - obstacle->position.y, obstacle->size.y),
                     overhang(sine * x + cosine * z, obstacle->size.z));
}

double reach_of(const ng_obstacle *obstacle) {
    if (obstacle->shape == NG_SHAPE_SPHERE) return obstacle->radius;
    return length_of(obstacle->size.x, 0, obstacle->size.z) / 2;
}

static ng_vec3 point_along(ng_vec3 from, ng_vec3 to, double share) {
    return (ng_vec3){from.x + share * (to.x - from.x), from.y, from.z + share * (to.z - from.z)};
}

/* Along a line, the distance to a convex shape has one minimum, so a third of the line can be dropped at a time. */
static double least_distance(const ng_obstacle *obstacle, ng_vec3 from, ng_vec3 to) {
    while (distance_between(from, to) > 1e-8) {
        ng_vec3 early = point_along(from, to, 1 / 3.0);
        ng_vec3 late = point_along(from, to, 2 / 3.0);
        if (distance_to_obstacle(obstacle, early) < distance_to_obstacle(obstacle, late))
            to = late;
        else
            from = early;
    }
    return distance_to_obstacle(obstacle, from);
}

bool keeps_clear(const layout *plan, ng_vec3 from, ng_vec3 to, double radius) {
    ng_vec3 middle = point_along(from, to, 0.5);
    double half_length = distance_between(from, middle);
    for (const ng_obstacle *each = plan->obstacles; each < plan->obstacles + plan->count; each++) {
        if (each->flags & NG_OBSTACLE_COST_AREA) continue;
        if (distance_to_obstacle(each, middle) > half_length + radius) continue;
        if (least_distance(each, from, to) < radius - 1e-6) return false;
    }
    return true;
}
