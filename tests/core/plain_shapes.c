#include "plain.h"

static double spine_of(const ng_obstacle *shape) {
    return shape->shape == NG_SHAPE_CAPSULE ? fmax(shape->height / 2 - shape->radius, 0) : 0;
}

double plain_distance(const ng_obstacle *shape, ng_vec3 point) {
    ng_quat back = {-shape->rotation.x, -shape->rotation.y, -shape->rotation.z, shape->rotation.w};
    ng_vec3 p = ng_quat_rotate(
        back, (ng_vec3){point.x - shape->position.x, point.y - shape->position.y, point.z - shape->position.z});
    if (shape->shape != NG_SHAPE_BOX)
        return fmax(hypot(hypot(p.x, p.z), fmax(fabs(p.y) - spine_of(shape), 0)) - shape->radius, 0);
    return hypot(hypot(fmax(fabs(p.x) - shape->size.x / 2, 0), fmax(fabs(p.y) - shape->size.y / 2, 0)),
                 fmax(fabs(p.z) - shape->size.z / 2, 0));
}

static ng_vec3 placed(const ng_obstacle *shape, ng_vec3 local) {
    ng_vec3 turned = ng_quat_rotate(shape->rotation, local);
    return (ng_vec3){shape->position.x + turned.x, shape->position.y + turned.y, shape->position.z + turned.z};
}

static ng_vec3 corner_of(const ng_obstacle *box, int n) {
    return placed(box, (ng_vec3){box->size.x * ((n & 1) - 0.5), box->size.y * ((n >> 1 & 1) - 0.5),
                                 box->size.z * ((n >> 2) - 0.5)});
}

static void add_box_points(plain_outline *made, const ng_obstacle *box, double low, double high) {
    for (int n = 0; n < 8; n++) {
        ng_vec3 a = corner_of(box, n);
        if (a.y >= low && a.y <= high) made->points[made->count++] = a;
        for (int crossing = 0; crossing < 6; crossing++) {
            ng_vec3 b = corner_of(box, n | 1 << crossing / 2);
            double level = crossing % 2 ? high : low;
            if ((a.y - level) * (b.y - level) >= 0) continue;
            double t = (level - a.y) / (b.y - a.y);
            made->points[made->count++] = (ng_vec3){a.x + t * (b.x - a.x), level, a.z + t * (b.z - a.z)};
        }
    }
}

static void add_discs(plain_outline *made, const ng_obstacle *shape, double low, double high) {
    /* Spread over just the stretch of the spine that reaches the band, so that a sliver is sampled as finely. */
    ng_vec3 a = placed(shape, (ng_vec3){0, -spine_of(shape), 0}), b = placed(shape, (ng_vec3){0, spine_of(shape), 0});
    double first = 0, last = 1;
    if (fabs(b.y - a.y) > 1e-9) {
        double below = (low - shape->radius - a.y) / (b.y - a.y), above = (high + shape->radius - a.y) / (b.y - a.y);
        first = fmax(fmin(below, above), 0);
        last = fmin(fmax(below, above), 1);
    }
    for (int n = 0, count = spine_of(shape) > 0 ? COUNT(made->points) : 1; n < count && first <= last; n++) {
        double t = first + (last - first) * n / (COUNT(made->points) - 1), y = a.y + t * (b.y - a.y);
        double gap = fmax(fmax(low - y, y - high), 0), squared = shape->radius * shape->radius - gap * gap;
        if (squared > -1e-12)
            made->points[made->count++] =
                (ng_vec3){a.x + t * (b.x - a.x), sqrt(fmax(squared, 0)), a.z + t * (b.z - a.z)};
    }
}

plain_outline plain_outline_of(const ng_obstacle *shape, double low, double high) {
    plain_outline made = {.is_hull = shape->shape == NG_SHAPE_BOX, .middle = shape->position};
    (made.is_hull ? add_box_points : add_discs)(&made, shape, low, high);
    for (int n = 0; n < made.count; n++) {
        ng_vec3 point = made.points[n];
        made.reach =
            fmax(made.reach, hypot(point.x - made.middle.x, point.z - made.middle.z) + (made.is_hull ? 0 : point.y));
    }
    return made;
}

static double to_segment(ng_vec3 p, ng_vec3 a, ng_vec3 b) {
    double dx = b.x - a.x, dz = b.z - a.z, squared = dx * dx + dz * dz;
    double t = squared > 0 ? ((p.x - a.x) * dx + (p.z - a.z) * dz) / squared : 0;
    t = t < 0 ? 0 : t > 1 ? 1 : t;
    double x = p.x - a.x - t * dx, z = p.z - a.z - t * dz;
    return sqrt(x * x + z * z);
}

static double side_of(ng_vec3 a, ng_vec3 b, ng_vec3 p) {
    return (b.x - a.x) * (p.z - a.z) - (b.z - a.z) * (p.x - a.x);
}

/* A point is in a hull exactly when it is in a triangle of the first point and two others. */
static double to_hull(const plain_outline *outline, ng_vec3 from, ng_vec3 to) {
    const ng_vec3 *points = outline->points;
    double least = INFINITY;
    for (int m = 0; m < outline->count; m++) {
        least = fmin(least, to_segment(points[m], from, to));
        for (int n = 0; n < m; n++) {
            ng_vec3 a = points[m], b = points[n];
            double turn = side_of(a, b, points[0]);
            bool crosses =
                side_of(a, b, from) * side_of(a, b, to) < 0 && side_of(from, to, a) * side_of(from, to, b) < 0;
            bool holds = turn * side_of(a, b, from) > 0 && turn * side_of(b, points[0], from) > 0 &&
                         turn * side_of(points[0], a, from) > 0;
            least = crosses || holds ? 0 : fmin(least, fmin(to_segment(from, a, b), to_segment(to, a, b)));
        }
    }
    return least;
}

double plain_clearance(const plain_outline *outline, ng_vec3 from, ng_vec3 to, double enough) {
    if (to_segment(outline->middle, from, to) > outline->reach + enough) return INFINITY;
    if (outline->is_hull) return to_hull(outline, from, to);
    double least = INFINITY;
    for (int n = 0; n < outline->count; n++)
        least = fmin(least, to_segment(outline->points[n], from, to) - outline->points[n].y);
    return least;
}
