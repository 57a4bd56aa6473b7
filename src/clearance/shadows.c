#include "clearance/shadows.h"

void ng_shadows_add(shadows *self, const footprint *outline) {
    if (outline->tapered) return;
    shadow made = {{0, 0}, {0, 0}};
    for (int n = 0; n < outline->count; n++) {
        vec2 corner = vec2_sub(outline->points[n], self->eye);
        vec2 aside = left_of(vec2_unit(corner));
        vec2 left = vec2_along(corner, aside, outline->radius);
        vec2 right = vec2_along(corner, aside, -outline->radius);
        if (n == 0 || vec2_cross(made.left, left) > 0) made.left = left;
        if (n == 0 || vec2_cross(right, made.right) > 0) made.right = right;
    }
    if (vec2_cross(made.right, made.left) > 0) self->items[self->added++ % MAX_SHADOWS] = made;
}

/* How far a point can go along x and stay to the left of the line from `from` to `to`. Negative if it is not there now.
 */
static double room_on_left(vec2 from, vec2 to, vec2 point, int way) {
    double depth = vec2_turn(from, to, point);
    double loss = way * (to.z - from.z);
    if (depth <= 0) return -1;
    return loss > 0 ? depth / loss : INFINITY;
}

double ng_shadows_extent(const shadows *self, vec2 point, int way) {
    const vec2 eye = {0, 0};
    point = vec2_sub(point, self->eye);
    for (int n = 0; n < NG_MIN(self->added, MAX_SHADOWS); n++) {
        const shadow *each = &self->items[n];
        if (vec2_cross(each->right, point) <= 0 || vec2_cross(point, each->left) <= 0) continue;
        double behind = room_on_left(each->left, each->right, point, way);
        double to_right_side = room_on_left(eye, each->right, point, way);
        double to_left_side = room_on_left(each->left, eye, point, way);
        if (behind > 0) return NG_MIN(behind, NG_MIN(to_right_side, to_left_side));
    }
    return -1;
}
