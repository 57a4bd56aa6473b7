#include "core/geometry/coverage.h"

#include "core/base/compiler.h"

/* Fixed blocks make loops that turn into vector instructions, and that small shapes go through once. */
enum { ROWS_AT_ONCE = 16 };

typedef struct interval {
    double low, high;
} interval;

void ng_coverage_begin(coverage *made, int32_t first_k, int32_t last_k) {
    made->first_k = first_k;
    made->last_k = NG_MIN(last_k, first_k + COVERAGE_ROWS - 1);
    for (int32_t block = 0; block <= made->last_k - first_k; block += ROWS_AT_ONCE) {
        for (int32_t row = block; row < block + ROWS_AT_ONCE; row++)
            made->reach[0][row] = made->reach[1][row] = -INFINITY;
    }
}

NG_INLINE void round_rows(coverage *self, cell_bounds within) {
    for (int32_t block = 0, rows = self->last_k - self->first_k; block <= rows; block += ROWS_AT_ONCE) {
        NG_UNROLL(1)
        for (int32_t lane = 0; lane < ROWS_AT_ONCE; lane++) {
            int32_t first = -floor_cell(self->reach[0][block + lane] + 0.5),
                    last = floor_cell(self->reach[1][block + lane] - 0.5);
            first = NG_MAX(first, within.first_i);
            self->first_i[block + lane] = NG_MIN(first, within.last_i);
            self->count[block + lane] = NG_MIN(last, within.last_i) - first + 1;
        }
    }
}

WIDE_VECTORS static void round_rows_wide(coverage *self, cell_bounds within) {
    round_rows(self, within);
}

void ng_coverage_round(coverage *self, cell_bounds within) {
    if (self->wide_vectors)
        round_rows_wide(self, within);
    else
        round_rows(self, within);
}

static void widen(coverage *self, int32_t k, double left, double right) {
    int32_t row = k - self->first_k;
    self->reach[0][row] = NG_MAX(self->reach[0][row], -left);
    self->reach[1][row] = NG_MAX(self->reach[1][row], right);
}

static int32_t first_row_from(const coverage *self, double z) {
    int32_t k = ceil_cell(z - 0.5);
    return NG_MAX(k, self->first_k);
}

static int32_t last_row_to(const coverage *self, double z) {
    int32_t k = floor_cell(z - 0.5);
    return NG_MIN(k, self->last_k);
}

static void add_disc(coverage *self, vec2 center, double radius) {
    for (int32_t k = first_row_from(self, center.z - radius), last = last_row_to(self, center.z + radius); k <= last;
         k++) {
        double offset = k + 0.5 - center.z, squared = (radius - offset) * (radius + offset);
        double half = sqrt(NG_MAX(squared, 0));
        widen(self, k, center.x - half, center.x + half);
    }
}

static void add_ball(coverage *self, ng_vec3 center, double radius) {
    if (fabs(center.y) <= radius) add_disc(self, from_above(center), sqrt((radius - center.y) * (radius + center.y)));
}

enum { EDGES_AT_ONCE = 4 };

/*
 * How far padded edges reach to their own side of each row: right for one that runs up, left for one that runs down.
 * Most shapes are only a few rows tall, so it is the edges that go side by side in vector lanes, and nothing branches.
 */
NG_INLINE void add_edges(coverage *self, const footprint *shape, int first_edge, double padding) {
    double x[EDGES_AT_ONCE], z[EDGES_AT_ONCE], run[EDGES_AT_ONCE], rise[EDGES_AT_ONCE];
    for (int e = 0; e < EDGES_AT_ONCE; e++) {
        int n = NG_MIN(first_edge + e, shape->count - 1);
        vec2 from = shape->points[n], along = vec2_sub(shape->points[n + 1 < shape->count ? n + 1 : 0], from);
        x[e] = from.x;
        z[e] = self->first_k + 0.5 - from.z;
        run[e] = along.x;
        /* A level edge is taken to run up if it runs right, and down if left, so that both of its ends are rounded. */
        rise[e] = fabs(along.z) > 1e-100 ? along.z : copysign(1e-100, along.x);
    }
    double side[EDGES_AT_ONCE], per_row[EDGES_AT_ONCE], lift[EDGES_AT_ONCE], middle[EDGES_AT_ONCE], half[EDGES_AT_ONCE];
    NG_UNROLL(1)
    for (int e = 0; e < EDGES_AT_ONCE; e++) {
        side[e] = copysign(1, rise[e]);
        per_row[e] = 1 / rise[e];
        lift[e] = run[e] * padding / sqrt(run[e] * run[e] + rise[e] * rise[e]);
        middle[e] = rise[e] / 2;
        half[e] = fabs(middle[e]) + padding;
    }
    for (int32_t row = 0; row <= self->last_k - self->first_k; row++) {
        double reach[2][EDGES_AT_ONCE];
        NG_UNROLL(1)
        for (int e = 0; e < EDGES_AT_ONCE; e++) {
            double at = z[e] + row, t = ng_clamp((at + lift[e]) * per_row[e], 0, 1), offset = at - t * rise[e];
            double furthest = side[e] * (x[e] + t * run[e]) + sqrt(fabs((padding - offset) * (padding + offset)));
            furthest = fabs(at - middle[e]) <= half[e] ? furthest : -INFINITY;
            reach[0][e] = side[e] < 0 ? furthest : -INFINITY;
            reach[1][e] = side[e] > 0 ? furthest : -INFINITY;
        }
        for (int way = 0; way < 2; way++) {
            double most = NG_MAX(NG_MAX(reach[way][0], reach[way][1]), NG_MAX(reach[way][2], reach[way][3]));
            self->reach[way][row] = NG_MAX(self->reach[way][row], most);
        }
    }
}

WIDE_VECTORS static void add_edges_wide(coverage *self, const footprint *shape, int first_edge, double padding) {
    add_edges(self, shape, first_edge, padding);
}

static void add_tapered(coverage *self, const footprint *shape, double padding) {
    for (int32_t k = self->first_k; k <= self->last_k; k++) {
        double left = ng_tapered_extreme(shape, padding, k + 0.5, -1);
        if (!isnan(left)) widen(self, k, left, ng_tapered_extreme(shape, padding, k + 0.5, 1));
    }
}

void ng_coverage_add_footprint(coverage *self, const footprint *shape, double padding) {
    if (shape->tapered) {
        add_tapered(self, shape, padding);
        return;
    }
    padding += shape->radius;
    /* An outline with no area has no sides to speak of. */
    for (int n = 0; n < shape->count && shape->count < 3; n++) add_disc(self, shape->points[n], padding);
    for (int n = 0; n < shape->count && shape->count > 1; n += EDGES_AT_ONCE) {
        if (self->wide_vectors)
            add_edges_wide(self, shape, n, padding);
        else
            add_edges(self, shape, n, padding);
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

static void add_cylinder(coverage *self, ng_vec3 center, ng_vec3 axis, double half_length, double radius) {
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

static void add_thickened_box(coverage *self, const solid *box, int thick_axis, double padding) {
    for (int32_t k = self->first_k; k <= self->last_k; k++) {
        interval t = {-INFINITY, INFINITY};
        for (int axis = 0; axis < 3; axis++)
            t = clip_to_slab(t, vec3_dot(offset_to_row(box->center, k), box->axes[axis]), box->axes[axis].x,
                             box->half[axis] + (axis == thick_axis ? padding : 0));
        if (t.low <= t.high) widen(self, k, box->center.x + t.low, box->center.x + t.high);
    }
}

/* A padded box is a ball on each corner, a cylinder on each edge, and the box thickened along each axis in turn. */
static void add_leaning_box(coverage *self, const solid *box, double padding) {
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

static void add_box(coverage *self, const solid *box, double padding) {
    int upright_axis = ng_solid_upright_axis(box);
    if (upright_axis < 0) {
        add_leaning_box(self, box, padding);
        return;
    }
    double gap = NG_MAX(fabs(box->center.y) - box->half[upright_axis], 0);
    if (gap > padding) return;
    footprint outline;
    ng_footprint_of_upright_box(&outline, box, upright_axis);
    ng_coverage_add_footprint(self, &outline, sqrt((padding - gap) * (padding + gap)));
}

void ng_coverage_add_solid(coverage *self, const solid *shape, double padding) {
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

/* A padded triangle is a ball on each corner, a cylinder on each edge, and the triangle thickened. */
void ng_coverage_add_triangle(coverage *self, const ng_vec3 corners[3], double padding) {
    ng_vec3 normal = vec3_unit(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    ng_vec3 inwards[3];
    double depths[3];
    for (int n = 0; n < 3; n++) {
        ng_vec3 edge = vec3_sub(corners[(n + 1) % 3], corners[n]);
        inwards[n] = vec3_cross(normal, vec3_unit(edge));
        depths[n] = vec3_dot(inwards[n], vec3_sub(corners[(n + 2) % 3], corners[n]));
        add_ball(self, corners[n], padding);
        if (vec3_dot(edge, edge) > 0)
            add_cylinder(self, vec3_along(corners[n], edge, 0.5), vec3_unit(edge), sqrt(vec3_dot(edge, edge)) / 2,
                         padding);
    }
    if (NG_MIN(NG_MIN(depths[0], depths[1]), depths[2]) < 1e-9) return;
    for (int32_t k = self->first_k; k <= self->last_k; k++) {
        ng_vec3 on_row = {corners[0].x, 0, k + 0.5};
        interval t = clip_to_slab((interval){-INFINITY, INFINITY}, vec3_dot(vec3_sub(on_row, corners[0]), normal),
                                  normal.x, padding);
        for (int n = 0; n < 3; n++)
            t = clip_to_slab(t, vec3_dot(vec3_sub(on_row, corners[n]), inwards[n]) - depths[n] / 2, inwards[n].x,
                             depths[n] / 2);
        if (t.low <= t.high) widen(self, k, on_row.x + t.low, on_row.x + t.high);
    }
}
