#include "geometry/touch.h"

static touch gap_to_tapered(const footprint *self, vec2 point) {
    const double nudge = 1e-4;
    double distance = ng_footprint_distance(self, point, point);
    if (distance <= 0) return (touch){0, {0, 0}};
    vec2 east = {point.x + nudge, point.z};
    vec2 north = {point.x, point.z + nudge};
    return (touch){distance, vec2_unit((vec2){ng_footprint_distance(self, east, east) - distance,
                                              ng_footprint_distance(self, north, north) - distance})};
}

touch ng_footprint_gap(const footprint *self, vec2 point) {
    if (self->tapered) return gap_to_tapered(self, point);
    vec2 away = vec2_sub(point, ng_footprint_nearest(self, point));
    double distance = sqrt(vec2_dot(away, away));
    return distance > 1e-9 ? (touch){distance, {away.x / distance, away.z / distance}} : (touch){0, {0, 0}};
}

static void touch_tapered(const footprint *self, vec2 from, vec2 way, double padding, touch *first) {
    if (!ng_footprint_is_within(self, from, vec2_along(from, way, first->distance), padding)) return;
    double clear = 0;
    for (int halving = 0; halving < 32; halving++) {
        double middle = (clear + first->distance) / 2;
        *(ng_footprint_is_within(self, from, vec2_along(from, way, middle), padding) ? &first->distance : &clear) =
            middle;
    }
    *first = (touch){clear, gap_to_tapered(self, vec2_along(from, way, clear)).normal};
}

static void touch_corner(vec2 corner, vec2 from, vec2 way, double radius, touch *first) {
    vec2 offset = vec2_sub(corner, from);
    double aside = vec2_cross(way, offset);
    if (fabs(aside) >= radius) return;
    double distance = vec2_dot(way, offset) - sqrt(radius * radius - aside * aside);
    if (distance >= 0 && distance < first->distance)
        *first = (touch){distance, vec2_unit(vec2_sub(vec2_along(from, way, distance), corner))};
}

/* The outside is to the right of the side from `a` to `b`. */
static void touch_side(vec2 a, vec2 b, vec2 from, vec2 way, double radius, touch *first) {
    vec2 side = vec2_sub(b, a);
    if (vec2_cross(side, way) <= 0) return;
    vec2 normal = left_of(vec2_unit(vec2_sub(a, b)));
    double distance = (radius - vec2_dot(normal, vec2_sub(from, a))) / vec2_dot(normal, way);
    double along = vec2_dot(side, vec2_sub(vec2_along(from, way, distance), a));
    if (distance >= 0 && distance < first->distance && along >= 0 && along <= vec2_dot(side, side))
        *first = (touch){distance, normal};
}

bool ng_footprint_first_touch(const footprint *self, vec2 from, vec2 way, double padding, touch *first) {
    double before = first->distance;
    if (before <= 0 || !ng_footprint_is_within(self, from, vec2_along(from, way, before), padding)) return false;
    touch now = ng_footprint_gap(self, from);
    if (now.distance <= padding) {
        bool is_inside = now.distance == 0;
        if (!is_inside && vec2_dot(now.normal, way) > -1e-9) return false;
        *first = (touch){0, is_inside ? (vec2){-way.x, -way.z} : now.normal};
        return true;
    }
    if (self->tapered) touch_tapered(self, from, way, padding, first);
    for (int n = 0; n < self->count && !self->tapered; n++) {
        touch_corner(self->points[n], from, way, self->radius + padding, first);
        touch_side(self->points[n], self->points[(n + 1) % self->count], from, way, self->radius + padding, first);
    }
    return first->distance < before;
}
