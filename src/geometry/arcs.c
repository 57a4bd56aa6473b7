#include "geometry/arcs.h"

#include "geometry/angles.h"

static vec2 turned_by(vec2 way, vec2 turn) {
    return (vec2){way.x * turn.x - way.z * turn.z, way.z * turn.x + way.x * turn.z};
}

double ng_arc_degrees(vec2 in, vec2 out, double radius) {
    double degrees = ng_atan2_degrees(vec2_cross(in, out), vec2_dot(in, out));
    if (radius < 0) degrees = -degrees;
    return degrees < -90 ? degrees + 360 : degrees;
}

arc_polygon ng_arc_polygon(vec2 center, double radius, vec2 in, double degrees, double most_degrees) {
    int count = (int)NG_MAX(ceil(degrees / most_degrees), 1);
    vec2 half_turn;
    ng_sin_cos_degrees((radius < 0 ? -degrees : degrees) / count / 2, &half_turn.z, &half_turn.x);
    return (arc_polygon){center, radius / half_turn.x, count, turned_by(in, half_turn),
                         turned_by(half_turn, half_turn)};
}

vec2 ng_next_arc_corner(arc_polygon *self) {
    vec2 corner = touching_point(self->center, self->reach, self->way);
    self->way = turned_by(self->way, self->turn);
    return corner;
}
