#include "core/geometry/footprint.h"

/* How far a height is from the band. */
static double gap_to(band heights, double y) {
    return NG_MAX(NG_MAX(heights.low - y, y - heights.high), 0);
}

/* The radius of what the band leaves of a ball whose centre is `gap` from it. */
static double slice_radius(double radius, double gap) {
    return sqrt(NG_MAX((radius - gap) * (radius + gap), 0));
}

static bool comes_before(vec2 a, vec2 b) {
    return a.x < b.x || (a.x == b.x && a.z < b.z);
}

/* Andrew's monotone chain. */
static void wrap_in_hull(footprint *made, vec2 *points, int count) {
    for (int n = 1; n < count; n++) {
        for (int at = n; at > 0 && comes_before(points[at], points[at - 1]); at--)
            NG_SWAP(vec2, points[at], points[at - 1]);
    }
    vec2 hull[2 * MAX_FOOTPRINT_POINTS];
    int size = 0;
    for (int side = 0; side < 2; side++) {
        int base = size;
        for (int n = 0; n < count; n++) {
            vec2 next = points[side ? count - 1 - n : n];
            while (size >= base + 2 && vec2_turn(hull[size - 2], hull[size - 1], next) <= 0) size--;
            hull[size++] = next;
        }
        size--;
    }
    made->count = NG_MIN(NG_MAX(size, 1), MAX_FOOTPRINT_POINTS);
    for (int n = 0; n < made->count; n++) made->points[n] = hull[n];
}

void ng_footprint_of_upright_box(footprint *made, const solid *box, int upright_axis) {
    int a = (upright_axis + 1) % 3, b = (upright_axis + 2) % 3;
    vec2 u = from_above(vec3_scale(box->axes[a], box->half[a])), v = from_above(vec3_scale(box->axes[b], box->half[b]));
    if (vec2_cross(u, v) < 0) NG_SWAP(vec2, u, v);
    static const double signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (int n = 0; n < 4; n++)
        made->points[n] = vec2_along(vec2_along(from_above(box->center), u, signs[n][0]), v, signs[n][1]);
    made->count = 4;
    made->radius = 0;
    made->tapered = false;
}

void ng_footprint_of_cells(footprint *made, cell_bounds cells) {
    made->points[0] = (vec2){cells.first_i, cells.first_k};
    made->points[1] = (vec2){cells.last_i + 1, cells.first_k};
    made->points[2] = (vec2){cells.last_i + 1, cells.last_k + 1};
    made->points[3] = (vec2){cells.first_i, cells.last_k + 1};
    made->count = 4;
    made->radius = 0;
    made->tapered = false;
}

/* The corners of what a band leaves of a shape with straight edges, seen from above. */
typedef struct clipping {
    band heights;
    int count;
    vec2 points[MAX_FOOTPRINT_POINTS];
} clipping;

static void clip_corner(clipping *self, ng_vec3 corner) {
    if (gap_to(self->heights, corner.y) == 0) self->points[self->count++] = from_above(corner);
}

static void clip_edge(clipping *self, ng_vec3 a, ng_vec3 b) {
    for (int side = 0; side < 2; side++) {
        double level = side ? self->heights.high : self->heights.low;
        if ((a.y - level) * (b.y - level) < 0)
            self->points[self->count++] = vec2_mix(from_above(a), from_above(b), (level - a.y) / (b.y - a.y));
    }
}

static bool clip_leaning_box(footprint *made, const solid *box, band heights) {
    ng_vec3 corners[8];
    clipping left = {.heights = heights};
    for (int n = 0; n < 8; n++) {
        corners[n] = ng_solid_corner(box, n);
        clip_corner(&left, corners[n]);
    }
    for (int edge = 0; edge < 24; edge++) {
        int n = edge / 3;
        int bit = 1 << edge % 3;
        if (!(n & bit)) clip_edge(&left, corners[n], corners[n | bit]);
    }
    if (left.count > 0) wrap_in_hull(made, left.points, left.count);
    return left.count > 0;
}

static vec2 furthest_from(const footprint *self, vec2 point) {
    vec2 furthest = point;
    for (int n = 0; n < self->count; n++) {
        if (vec2_distance_squared(self->points[n], point) > vec2_distance_squared(furthest, point))
            furthest = self->points[n];
    }
    return furthest;
}

/* An upright triangle leaves a line. Rounding may give that a sliver of width, whose sides would be only noise. */
static void flatten_sliver(footprint *self) {
    vec2 first = furthest_from(self, self->points[0]);
    vec2 last = furthest_from(self, first);
    double slack = 1e-9 * vec2_distance(first, last);
    for (int n = 0; n < self->count; n++) {
        if (fabs(vec2_turn(first, last, self->points[n])) > slack) return;
    }
    self->points[0] = first;
    self->points[1] = last;
    self->count = vec2_distance_squared(first, last) < 1e-18 ? 1 : 2;
}

bool ng_footprint_of_triangle(footprint *made, const ng_vec3 corners[3], band heights) {
    clipping left;
    left.heights = heights;
    left.count = 0;
    for (int n = 0; n < 3; n++) {
        ng_vec3 a = corners[n];
        ng_vec3 b = corners[(n + 1) % 3];
        clip_corner(&left, a);
        clip_edge(&left, a.y < b.y ? a : b, a.y < b.y ? b : a);
    }
    if (left.count == 0) return false;
    made->radius = 0;
    made->tapered = false;
    wrap_in_hull(made, left.points, left.count);
    flatten_sliver(made);
    return true;
}

static void clip_capsule(footprint *made, const solid *capsule, band heights) {
    ng_vec3 bottom = vec3_along(capsule->center, capsule->axes[1], -capsule->half[1]);
    ng_vec3 top = vec3_along(capsule->center, capsule->axes[1], capsule->half[1]);
    if (bottom.y > top.y) NG_SWAP(ng_vec3, bottom, top);
    double rise = top.y - bottom.y;
    made->points[0] = from_above(bottom);
    made->points[1] = from_above(top);
    made->count = vec2_distance_squared(made->points[0], made->points[1]) < 1e-18 ? 1 : 2;
    bool inside = bottom.y >= heights.low && top.y <= heights.high;
    if (made->count == 1 || rise < 1e-9 || inside) {
        double gap = NG_MAX(NG_MAX(heights.low - top.y, bottom.y - heights.high), 0);
        made->radius = slice_radius(capsule->radius, gap);
        return;
    }
    /* Keep the stretch of the spine whose balls reach the band. */
    made->spine_heights[0] = NG_MAX(bottom.y, heights.low - capsule->radius);
    made->spine_heights[1] = NG_MIN(top.y, heights.high + capsule->radius);
    for (int end = 0; end < 2; end++)
        made->points[end] = vec2_mix(from_above(bottom), from_above(top), (made->spine_heights[end] - bottom.y) / rise);
    made->radius = capsule->radius;
    made->heights = heights;
    made->tapered = true;
}

bool ng_footprint_init(footprint *made, const solid *shape, band heights) {
    if (gap_to(heights, shape->center.y) > solid_reach(shape).y) return false;
    made->radius = 0;
    made->tapered = false;
    if (shape->shape != NG_SHAPE_BOX) {
        clip_capsule(made, shape, heights);
        return true;
    }
    int upright_axis = ng_solid_upright_axis(shape);
    if (upright_axis < 0) return clip_leaning_box(made, shape, heights);
    ng_footprint_of_upright_box(made, shape, upright_axis);
    return true;
}

bool ng_footprint_on_slope(footprint *made, const solid *shape, band heights, vec2 gradient) {
    solid leaning = *shape;
    leaning.center = sheared(shape->center, gradient);
    for (int axis = 0; axis < 3; axis++) leaning.axes[axis] = sheared(shape->axes[axis], gradient);
    if (shape->shape != NG_SHAPE_BOX) return ng_footprint_init(made, &leaning, heights);
    made->radius = 0;
    made->tapered = false;
    return clip_leaning_box(made, &leaning, heights);
}

double ng_point_segment_distance_squared(vec2 point, vec2 from, vec2 to) {
    return vec2_distance_squared(point, nearest_on_segment(point, from, to));
}

vec2 ng_footprint_nearest(const footprint *self, vec2 point) {
    vec2 nearest = self->points[0];
    bool is_inside = self->count > 2;
    for (int n = 0; n < self->count; n++) {
        vec2 a = self->points[n];
        vec2 b = self->points[n + 1 < self->count ? n + 1 : 0];
        vec2 on_edge = nearest_on_segment(point, a, b);
        is_inside = is_inside && vec2_turn(a, b, point) >= 0;
        if (vec2_distance_squared(on_edge, point) < vec2_distance_squared(nearest, point)) nearest = on_edge;
    }
    double distance = vec2_distance(nearest, point);
    return is_inside || distance <= self->radius ? point : vec2_mix(nearest, point, self->radius / distance);
}

/* A question put to each disc of a tapered footprint. Along the spine, the score falls and then rises. */
typedef struct disc_test {
    double (*score)(const struct disc_test *test, vec2 center, double radius);
    vec2 from, to;
    double padding, z, side;
} disc_test;

static double score_at(const footprint *self, const disc_test *test, double t) {
    double y = self->spine_heights[0] + t * (self->spine_heights[1] - self->spine_heights[0]);
    return test->score(test, vec2_mix(self->points[0], self->points[1], t),
                       slice_radius(self->radius, gap_to(self->heights, y)));
}

/* Golden-section search. */
static double least_score(const footprint *self, const disc_test *test) {
    const double golden = 0.6180339887498949;
    double low = 0, high = 1, left = 1 - golden, right = golden;
    double left_score = score_at(self, test, left), right_score = score_at(self, test, right);
    for (int step = 0; step < 44; step++) {
        if (left_score <= right_score) {
            high = right;
            right = left;
            right_score = left_score;
            left = high - golden * (high - low);
            left_score = score_at(self, test, left);
        } else {
            low = left;
            left = right;
            left_score = right_score;
            right = low + golden * (high - low);
            right_score = score_at(self, test, right);
        }
    }
    return NG_MIN(left_score, right_score);
}

static double distance_score(const disc_test *test, vec2 center, double radius) {
    return sqrt(ng_point_segment_distance_squared(center, test->from, test->to)) - radius;
}

/* A disc that misses the row scores worse than any that meets it, and worse the further it misses. */
#define MISSED_ROW 1e60

static double extreme_score(const disc_test *test, vec2 center, double radius) {
    double reach = radius + test->padding, offset = fabs(test->z - center.z);
    if (offset > reach) return MISSED_ROW * (1 + offset - reach);
    return -test->side * center.x - slice_radius(reach, offset);
}

double ng_tapered_extreme(const footprint *self, double padding, double z, double side) {
    double score = least_score(self, &(disc_test){.score = extreme_score, .padding = padding, .z = z, .side = side});
    return score >= MISSED_ROW ? NAN : -side * score;
}

double ng_footprint_distance(const footprint *self, vec2 from, vec2 to) {
    if (self->tapered) return least_score(self, &(disc_test){.score = distance_score, .from = from, .to = to});
    double least = INFINITY;
    bool inside = self->count > 2;
    for (int n = 0; n < self->count; n++) {
        vec2 a = self->points[n], b = self->points[n + 1 < self->count ? n + 1 : 0];
        double from_side = vec2_turn(a, b, from);
        inside = inside && from_side >= 0;
        if (from_side * vec2_turn(a, b, to) < 0 && vec2_turn(from, to, a) * vec2_turn(from, to, b) < 0) return 0;
        double ends = ng_point_segment_distance_squared(from, a, b),
               other = ng_point_segment_distance_squared(to, a, b);
        double corner = ng_point_segment_distance_squared(a, from, to);
        least = NG_MIN(NG_MIN(least, corner), NG_MIN(ends, other));
    }
    return inside ? 0 : sqrt(least) - self->radius;
}

/* Most outlines that are asked about lie wholly to one side of the line. */
bool ng_footprint_is_within(const footprint *self, vec2 from, vec2 to, double distance) {
    double least = INFINITY;
    double most = -INFINITY;
    for (int n = 0; n < self->count; n++) {
        double aside = vec2_turn(from, to, self->points[n]);
        least = NG_MIN(least, aside);
        most = NG_MAX(most, aside);
    }
    bool is_aside = NG_MAX(least, -most) > (distance + self->radius) * vec2_distance(from, to);
    return !is_aside && ng_footprint_distance(self, from, to) < distance;
}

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
