#include "world/spans.h"

typedef struct interval {
    double low, high;
} interval;

void ng_spans_begin(spans *made, int32_t first_k, int32_t last_k) {
    made->first_k = first_k;
    made->last_k = NG_MIN(last_k, first_k + SPAN_ROWS - 1);
    for (int32_t row = 0; row <= made->last_k - first_k; row++) {
        made->left[row] = INFINITY;
        made->right[row] = -INFINITY;
    }
}

static void widen(spans *self, int32_t k, double left, double right) {
    int32_t row = k - self->first_k;
    self->left[row] = NG_MIN(self->left[row], left);
    self->right[row] = NG_MAX(self->right[row], right);
}

static int32_t first_row_from(const spans *self, double z) {
    int32_t k = ceil_cell(z - 0.5);
    return NG_MAX(k, self->first_k);
}

static int32_t last_row_to(const spans *self, double z) {
    int32_t k = floor_cell(z - 0.5);
    return NG_MIN(k, self->last_k);
}

static void add_disc(spans *self, vec2 center, double radius) {
    for (int32_t k = first_row_from(self, center.z - radius), last = last_row_to(self, center.z + radius); k <= last;
         k++) {
        double offset = k + 0.5 - center.z, squared = (radius - offset) * (radius + offset);
        double half = sqrt(NG_MAX(squared, 0));
        widen(self, k, center.x - half, center.x + half);
    }
}

static void add_ball(spans *self, ng_vec3 center, double radius) {
    if (fabs(center.y) <= radius) add_disc(self, from_above(center), sqrt((radius - center.y) * (radius + center.y)));
}

/* The edge, moved to its right by `padding`. One that lies along a row adds nothing to the discs at its ends. */
static void add_edge(spans *self, vec2 from, vec2 to, double padding) {
    vec2 along = vec2_sub(to, from);
    if (along.z == 0) return;
    from = vec2_along(from, (vec2){along.z, -along.x}, padding / sqrt(vec2_dot(along, along)));
    double end = from.z + along.z, per_row = 1 / along.z;
    for (int32_t k = first_row_from(self, NG_MIN(from.z, end)), last = last_row_to(self, NG_MAX(from.z, end));
         k <= last; k++) {
        double x = from.x + along.x * ng_clamp((k + 0.5 - from.z) * per_row, 0, 1);
        widen(self, k, x, x);
    }
}

void ng_spans_add_footprint(spans *self, const footprint *shape, double padding) {
    if (shape->tapered) {
        for (int32_t k = self->first_k; k <= self->last_k; k++) {
            double left = ng_tapered_extreme(shape, padding, k + 0.5, -1);
            if (!isnan(left)) widen(self, k, left, ng_tapered_extreme(shape, padding, k + 0.5, 1));
        }
        return;
    }
    padding += shape->radius;
    for (int n = 0; n < shape->count; n++) {
        add_disc(self, shape->points[n], padding);
        add_edge(self, shape->points[n], shape->points[n + 1 < shape->count ? n + 1 : 0], padding);
    }
}

/* Narrows `t` to where |start + t × rate| ≤ half. */
static interval clip_to_slab(interval t, double start, double rate, double half) {
    if (fabs(rate) < 1e-30) return fabs(start) <= half ? t : (interval){1, 0};
    double a = (-half - start) / rate, b = (half - start) / rate;
    return (interval){NG_MAX(t.low, NG_MIN(a, b)), NG_MIN(t.high, NG_MAX(a, b))};
}

/* From `center` to the point of row `k` that has the same x. */
static ng_vec3 offset_to_row(ng_vec3 center, int32_t k) {
    return (ng_vec3){0, -center.y, k + 0.5 - center.z};
}

static void add_cylinder(spans *self, ng_vec3 center, ng_vec3 axis, double half_length, double radius) {
    /* At t along the row, the distance from the axis is the length of (offset + t × x̂) × axis = start + t × rate. */
    ng_vec3 rate = {0, -axis.z, axis.y};
    double rate_squared = vec3_dot(rate, rate);
    bool parallel = rate_squared < 1e-28;
    for (int32_t k = self->first_k; k <= self->last_k; k++) {
        ng_vec3 offset = offset_to_row(center, k);
        ng_vec3 start = {offset.y * axis.z - offset.z * axis.y, offset.z * axis.x, -offset.y * axis.x};
        double nearest = parallel ? 0 : -vec3_dot(start, rate) / rate_squared;
        ng_vec3 miss = vec3_along(start, rate, nearest);
        double room = radius * radius - vec3_dot(miss, miss);
        if (room < 0) continue;
        double half = parallel ? INFINITY : sqrt(room / rate_squared);
        interval t =
            clip_to_slab((interval){nearest - half, nearest + half}, vec3_dot(offset, axis), axis.x, half_length);
        if (t.low <= t.high) widen(self, k, center.x + t.low, center.x + t.high);
    }
}

static void add_thickened_box(spans *self, const solid *box, int thick_axis, double padding) {
    for (int32_t k = self->first_k; k <= self->last_k; k++) {
        interval t = {-INFINITY, INFINITY};
        for (int axis = 0; axis < 3; axis++)
            t = clip_to_slab(t, vec3_dot(offset_to_row(box->center, k), box->axes[axis]), box->axes[axis].x,
                             box->half[axis] + (axis == thick_axis ? padding : 0));
        if (t.low <= t.high) widen(self, k, box->center.x + t.low, box->center.x + t.high);
    }
}

/* A padded box is a ball on each corner, a cylinder on each edge, and the box thickened along each axis in turn. */
static void add_leaning_box(spans *self, const solid *box, double padding) {
    for (int axis = 0; axis < 3; axis++) add_thickened_box(self, box, axis, padding);
    for (int n = 0; n < 8; n++) {
        ng_vec3 corner = ng_solid_corner(box, n);
        add_ball(self, corner, padding);
        for (int axis = 0; axis < 3; axis++) {
            if (n >> axis & 1) continue;
            add_cylinder(self, vec3_along(corner, box->axes[axis], box->half[axis]), box->axes[axis], box->half[axis],
                         padding);
        }
    }
}

static void add_box(spans *self, const solid *box, double padding) {
    int upright_axis = ng_solid_upright_axis(box);
    if (upright_axis < 0) {
        add_leaning_box(self, box, padding);
        return;
    }
    double gap = NG_MAX(fabs(box->center.y) - box->half[upright_axis], 0);
    if (gap > padding) return;
    footprint outline;
    ng_footprint_of_upright_box(&outline, box, upright_axis);
    ng_spans_add_footprint(self, &outline, sqrt((padding - gap) * (padding + gap)));
}

void ng_spans_add_solid(spans *self, const solid *shape, double padding) {
    if (shape->shape == NG_SHAPE_BOX) {
        add_box(self, shape, padding);
        return;
    }
    double radius = shape->radius + padding, spine = shape->half[1];
    add_ball(self, vec3_along(shape->center, shape->axes[1], spine), radius);
    if (spine == 0) return;
    add_ball(self, vec3_along(shape->center, shape->axes[1], -spine), radius);
    add_cylinder(self, shape->center, shape->axes[1], spine, radius);
}
