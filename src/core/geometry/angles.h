/* Angles, rotations and arcs. */
#ifndef NG_GEOMETRY_ANGLES_H
#define NG_GEOMETRY_ANGLES_H

#include "core/geometry/geometry.h"

/* Trigonometry from + - × ÷ √ alone. C libraries differ in the last bit of sin and atan, and paths must not. */

void ng_sin_cos_degrees(double degrees, double *sine, double *cosine);
double ng_atan2_degrees(double y, double x);

/* Lines that pass circles. A radius is positive for a circle on the left of the line, and negative on its right. */

/* The corners of a polygon that goes round the outside of an arc. */
typedef struct arc_polygon {
    vec2 center;
    double reach; /* From the centre to each corner, with the sign of the radius. */
    int count;
    vec2 way;  /* The direction of the arc beside the next corner. */
    vec2 turn; /* The cosine and sine of the turn from one corner to the next. */
} arc_polygon;

/* How far a line turns round a circle, from -90 to 270 degrees. It is negative if the line bends away from it. */
double ng_arc_degrees(vec2 in, vec2 out, double radius);
/* The polygon turns by at most `most_degrees` at a corner, and has at least one. */
arc_polygon ng_arc_polygon(vec2 center, double radius, vec2 in, double degrees, double most_degrees);
vec2 ng_next_arc_corner(arc_polygon *self);

/* The direction of the line from one circle to the next; zero if they are too close to have one. */
static inline vec2 tangent_between(vec2 from, double from_radius, vec2 to, double to_radius) {
    vec2 apart = vec2_sub(to, from);
    double across = to_radius - from_radius;
    double along_squared = vec2_dot(apart, apart) - across * across;
    if (along_squared <= 0) return (vec2){0, 0};
    return vec2_unit(vec2_along(vec2_along((vec2){0, 0}, apart, sqrt(along_squared)), left_of(apart), -across));
}

/* Where a line of that direction touches a circle. */
static inline vec2 touching_point(vec2 center, double radius, vec2 way) {
    return vec2_along(center, left_of(way), -radius);
}

#endif
