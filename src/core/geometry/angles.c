#include "core/geometry/angles.h"

#include "core/base/base.h"
#include "core/geometry/solid.h"

#include <math.h>

void ng_sin_cos_degrees(double degrees, double *sine, double *cosine) {
    if (!isfinite(degrees)) {
        *sine = *cosine = NAN;
        return;
    }
    /* Reducing in degrees is exact, so right angles give exactly 0 and 1. */
    double turned = fmod(degrees, 360);
    double quarters = floor(turned / 90 + 0.5);
    double x = (turned - 90 * quarters) * (NG_PI / 180);
    double s = 1, c = 1;
    for (int n = 18; n > 0; n -= 2) {
        s = 1 - s * x * x / (n * (n + 1));
        c = 1 - c * x * x / (n * (n - 1));
    }
    s *= x;
    const double cycle[4] = {s, c, -s, -c};
    int quadrant = ((int)quarters + 4) % 4;
    *sine = cycle[quadrant];
    *cosine = cycle[(quadrant + 1) % 4];
}

/* For 0 ≤ ratio ≤ 1. Halving the angle twice makes the series short. */
static double atan_degrees(double ratio) {
    if (ratio == 1) return 45;
    for (int halving = 0; halving < 2; halving++) ratio /= 1 + sqrt(1 + ratio * ratio);
    double sum = 0;
    for (int n = 23; n > 0; n -= 2) sum = 1.0 / n - ratio * ratio * sum;
    return 4 * ratio * sum * (180 / NG_PI);
}

double ng_atan2_degrees(double y, double x) {
    if (y == 0) return x < 0 ? 180 : 0;
    double angle = fabs(y) <= fabs(x) ? atan_degrees(fabs(y / x)) : 90 - atan_degrees(fabs(x / y));
    if (x < 0) angle = 180 - angle;
    return y < 0 ? -angle : angle;
}

/* Quaternions, with Unity's order of Euler angles. */

static double length_squared(ng_quat q) {
    return q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
}

/* Keeps the squares of very long and very short quaternions in range. */
static ng_quat tame(ng_quat q) {
    if (length_squared(q) > 1e-200 && length_squared(q) < 1e200) return q;
    double sum = fabs(q.x) + fabs(q.y) + fabs(q.z) + fabs(q.w);
    return (ng_quat){q.x / sum, q.y / sum, q.z / sum, q.w / sum};
}

static ng_quat normalize(ng_quat q) {
    q = tame(q);
    double scale = 1 / sqrt(length_squared(q));
    return (ng_quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

void ng_quat_axes(ng_quat rotation, ng_vec3 *axes) {
    ng_quat q = tame(rotation);
    double s = 2 / length_squared(q);
    axes[0] = (ng_vec3){1 - s * (q.y * q.y + q.z * q.z), s * (q.x * q.y + q.z * q.w), s * (q.x * q.z - q.y * q.w)};
    axes[1] = (ng_vec3){s * (q.x * q.y - q.z * q.w), 1 - s * (q.x * q.x + q.z * q.z), s * (q.y * q.z + q.x * q.w)};
    axes[2] = (ng_vec3){s * (q.x * q.z + q.y * q.w), s * (q.y * q.z - q.x * q.w), 1 - s * (q.x * q.x + q.y * q.y)};
}

ng_quat ng_quat_multiply(ng_quat second, ng_quat first) {
    ng_quat a = second, b = first;
    return (ng_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

ng_quat ng_quat_from_euler(ng_vec3 degrees) {
    ng_quat x = {0}, y = {0}, z = {0};
    ng_sin_cos_degrees(degrees.x / 2, &x.x, &x.w);
    ng_sin_cos_degrees(degrees.y / 2, &y.y, &y.w);
    ng_sin_cos_degrees(degrees.z / 2, &z.z, &z.w);
    return ng_quat_multiply(ng_quat_multiply(y, x), z);
}

ng_vec3 ng_quat_to_euler(ng_quat rotation) {
    ng_vec3 axes[3];
    ng_quat_axes(rotation, axes);
    double level = sqrt(axes[2].x * axes[2].x + axes[2].z * axes[2].z);
    double pitch = ng_atan2_degrees(-axes[2].y, level);
    /* Looking straight up or down, yaw and roll are one turn. */
    if (level < 1e-8) return (ng_vec3){pitch, ng_atan2_degrees(-axes[0].z, axes[0].x), 0};
    return (ng_vec3){pitch, ng_atan2_degrees(axes[2].x, axes[2].z), ng_atan2_degrees(axes[0].y, axes[1].y)};
}

ng_vec3 ng_quat_rotate(ng_quat rotation, ng_vec3 vector) {
    ng_vec3 axes[3];
    ng_quat_axes(rotation, axes);
    return vec3_along(vec3_along(vec3_scale(axes[0], vector.x), axes[1], vector.y), axes[2], vector.z);
}

ng_quat ng_quat_slerp(ng_quat from, ng_quat to, double t) {
    from = normalize(from);
    ng_quat turn = ng_quat_multiply(normalize(to), (ng_quat){-from.x, -from.y, -from.z, from.w});
    double axis_length = sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
    if (axis_length == 0) return from;
    double sine, cosine;
    ng_sin_cos_degrees(t * ng_atan2_degrees(axis_length, fabs(turn.w)), &sine, &cosine);
    double scale = (turn.w < 0 ? -sine : sine) / axis_length;
    return ng_quat_multiply((ng_quat){turn.x * scale, turn.y * scale, turn.z * scale, cosine}, from);
}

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
