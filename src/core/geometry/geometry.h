/* Small vector and rectangle arithmetic. Inside the library, lengths are in cells, measured from the world's origin. */
#ifndef NG_GEOMETRY_GEOMETRY_H
#define NG_GEOMETRY_GEOMETRY_H

#include "core/base/base.h"

#include <math.h>

/* A gap under this many cells counts as touching, so that flags do not depend on rounding. */
#define TOUCH 1e-3

/* A point seen from above. */
typedef struct vec2 {
    double x, z;
} vec2;

/* Cells, both corners included. Empty when a last is less than its first. */
typedef struct cell_bounds {
    int32_t first_i, first_k, last_i, last_k;
} cell_bounds;

/* In 3D, along the axes. */
typedef struct bounding_box {
    ng_vec3 low, high;
} bounding_box;

/*
 * An ng_cell is a cell of the lattice. This is one of a grid's table, which has a row for each row of each storey. On a
 * flat world the two have the same numbers, which is why they must not have the same type.
 */
typedef struct table_cell {
    int32_t i, k;
} table_cell;

/* Picks the one of two functions that takes the kind of cell given. */
#define FOR_CELL(cell, in_lattice, in_table) _Generic(cell, ng_cell : (in_lattice), table_cell : (in_table))

typedef NG_ARRAY(table_cell) cell_list;
typedef NG_ARRAY(ng_vec3) polyline;

#define EMPTY_BOUNDS ((cell_bounds){0, 0, -1, -1})
#define EMPTY_BOX ((bounding_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline ng_vec3 vec3_scale(ng_vec3 v, double by) {
    return (ng_vec3){v.x * by, v.y * by, v.z * by};
}

static inline ng_vec3 vec3_along(ng_vec3 from, ng_vec3 direction, double t) {
    return (ng_vec3){from.x + direction.x * t, from.y + direction.y * t, from.z + direction.z * t};
}

static inline double vec3_dot(ng_vec3 a, ng_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ng_vec3 vec3_sub(ng_vec3 a, ng_vec3 b) {
    return (ng_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline ng_vec3 vec3_mix(ng_vec3 a, ng_vec3 b, double t) {
    return vec3_along(a, vec3_sub(b, a), t);
}

static inline ng_vec3 vec3_cross(ng_vec3 a, ng_vec3 b) {
    return (ng_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline ng_vec3 vec3_abs(ng_vec3 v) {
    return (ng_vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline ng_vec3 vec3_unit(ng_vec3 v) {
    double length = sqrt(vec3_dot(v, v));
    return length > 0 ? (ng_vec3){v.x / length, v.y / length, v.z / length} : v;
}

static inline bool vec3_equal(ng_vec3 a, ng_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bounding_box box_with(bounding_box a, ng_vec3 point) {
    return (bounding_box){{NG_MIN(a.low.x, point.x), NG_MIN(a.low.y, point.y), NG_MIN(a.low.z, point.z)},
                          {NG_MAX(a.high.x, point.x), NG_MAX(a.high.y, point.y), NG_MAX(a.high.z, point.z)}};
}

static inline bounding_box box_around(ng_vec3 center, ng_vec3 half) {
    return (bounding_box){vec3_sub(center, half), vec3_along(center, half, 1)};
}

static inline bool boxes_overlap(bounding_box a, bounding_box b) {
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.z <= b.high.z) & (b.low.z <= a.high.z) &
           (a.low.y <= b.high.y) & (b.low.y <= a.high.y);
}

static inline ng_vec3 at_height(vec2 point, double y) {
    return (ng_vec3){point.x, y, point.z};
}

static inline vec2 from_above(ng_vec3 v) {
    return (vec2){v.x, v.z};
}

static inline vec2 vec2_sub(vec2 a, vec2 b) {
    return (vec2){a.x - b.x, a.z - b.z};
}

static inline vec2 vec2_add(vec2 a, vec2 b) {
    return (vec2){a.x + b.x, a.z + b.z};
}

static inline vec2 vec2_scale(vec2 v, double by) {
    return (vec2){v.x * by, v.z * by};
}

static inline vec2 vec2_along(vec2 from, vec2 direction, double t) {
    return (vec2){from.x + direction.x * t, from.z + direction.z * t};
}

static inline vec2 vec2_mix(vec2 a, vec2 b, double t) {
    return vec2_along(a, vec2_sub(b, a), t);
}

static inline double vec2_dot(vec2 a, vec2 b) {
    return a.x * b.x + a.z * b.z;
}

static inline double vec2_cross(vec2 a, vec2 b) {
    return a.x * b.z - a.z * b.x;
}

/* Positive when `b` lies to the left of the ray from `from` through `a`, with x to the right and z up. */
static inline double vec2_turn(vec2 from, vec2 a, vec2 b) {
    return vec2_cross(vec2_sub(a, from), vec2_sub(b, from));
}

static inline double vec2_distance_squared(vec2 a, vec2 b) {
    return vec2_dot(vec2_sub(a, b), vec2_sub(a, b));
}

static inline double vec2_distance(vec2 a, vec2 b) {
    return sqrt(vec2_distance_squared(a, b));
}

static inline vec2 nearest_on_segment(vec2 point, vec2 from, vec2 to) {
    vec2 along = vec2_sub(to, from);
    double length_squared = vec2_dot(along, along);
    double t = length_squared > 0 ? ng_clamp(vec2_dot(vec2_sub(point, from), along) / length_squared, 0, 1) : 0;
    return vec2_along(from, along, t);
}

static inline vec2 vec2_unit(vec2 v) {
    double length = sqrt(vec2_dot(v, v));
    return length > 0 ? (vec2){v.x / length, v.z / length} : v;
}

static inline double vec2_length(vec2 v) {
    return sqrt(vec2_dot(v, v));
}

static inline vec2 vec2_at_most(vec2 v, double length) {
    return vec2_dot(v, v) > length * length ? vec2_scale(v, length / vec2_length(v)) : v;
}

static inline bool vec2_is_zero(vec2 v) {
    return v.x == 0 && v.z == 0;
}

static inline bool vec2_equal(vec2 a, vec2 b) {
    return a.x == b.x && a.z == b.z;
}

static inline vec2 center_of(ng_cell cell) {
    return (vec2){cell.i + 0.5, cell.k + 0.5};
}

/* For a cell of the first sheet, which is the only one of a flat world. */
static inline table_cell in_first_sheet(ng_cell cell) {
    return (table_cell){cell.i, cell.k};
}

static inline bool same_in_lattice(ng_cell a, ng_cell b) {
    return a.i == b.i && a.k == b.k;
}

static inline bool same_in_table(table_cell a, table_cell b) {
    return a.i == b.i && a.k == b.k;
}

#define cell_equal(a, b) FOR_CELL(a, same_in_lattice, same_in_table)(a, b)

/*
 * Both clamp to well outside the largest grid, so any number is safe to pass and the result is safe to add to. Making
 * the number positive first lets the conversion do the rounding, to within 2^-32 of a cell, with no branch.
 */
static inline int32_t floor_cell(double value) {
    enum { FAR = 1 << 20 };
    return (int32_t)(ng_clamp(value, -FAR, FAR) + FAR) - FAR;
}

static inline int32_t ceil_cell(double value) {
    return -floor_cell(-value);
}

static inline bool bounds_is_empty(cell_bounds a) {
    return a.last_i < a.first_i || a.last_k < a.first_k;
}

static inline int64_t bounds_size(cell_bounds a) {
    return bounds_is_empty(a) ? 0 : (int64_t)(a.last_i - a.first_i + 1) * (a.last_k - a.first_k + 1);
}

static inline cell_bounds bounds_intersect(cell_bounds a, cell_bounds b) {
    return (cell_bounds){NG_MAX(a.first_i, b.first_i), NG_MAX(a.first_k, b.first_k), NG_MIN(a.last_i, b.last_i),
                         NG_MIN(a.last_k, b.last_k)};
}

static inline bool bounds_overlap(cell_bounds a, cell_bounds b) {
    return !bounds_is_empty(bounds_intersect(a, b));
}

static inline cell_bounds bounds_union(cell_bounds a, cell_bounds b) {
    if (bounds_is_empty(a)) return b;
    if (bounds_is_empty(b)) return a;
    return (cell_bounds){NG_MIN(a.first_i, b.first_i), NG_MIN(a.first_k, b.first_k), NG_MAX(a.last_i, b.last_i),
                         NG_MAX(a.last_k, b.last_k)};
}

static inline cell_bounds bounds_grow(cell_bounds a, int32_t by) {
    return (cell_bounds){a.first_i - by, a.first_k - by, a.last_i + by, a.last_k + by};
}

static inline cell_bounds bounds_at(int32_t i, int32_t k) {
    return (cell_bounds){i, k, i, k};
}

/* Like bounds_hold, it takes either kind of cell, and reads its argument twice. */
#define bounds_of_cell(cell) bounds_at((cell).i, (cell).k)

/* The cells that a segment's bounding box, grown by `padding`, reaches into. */
static inline cell_bounds bounds_around(vec2 a, vec2 b, double padding) {
    return (cell_bounds){floor_cell(NG_MIN(a.x, b.x) - padding), floor_cell(NG_MIN(a.z, b.z) - padding),
                         floor_cell(NG_MAX(a.x, b.x) + padding), floor_cell(NG_MAX(a.z, b.z) + padding)};
}

static inline cell_bounds bounds_of_rect(ng_rect rect) {
    return (cell_bounds){rect.i, rect.k, rect.i + rect.width - 1, rect.k + rect.depth - 1};
}

static inline ng_rect rect_of_bounds(cell_bounds a) {
    return (ng_rect){a.first_i, a.first_k, a.last_i - a.first_i + 1, a.last_k - a.first_k + 1};
}

static inline bool bounds_have(cell_bounds a, int32_t i, int32_t k) {
    return i >= a.first_i && i <= a.last_i && k >= a.first_k && k <= a.last_k;
}

#define bounds_hold(a, cell) bounds_have(a, (cell).i, (cell).k)

/* A quarter turn to the left, with x to the right and z up. */
static inline vec2 left_of(vec2 way) {
    return (vec2){-way.z, way.x};
}

static inline double vec3_distance(ng_vec3 a, ng_vec3 b) {
    return sqrt(vec3_dot(vec3_sub(a, b), vec3_sub(a, b)));
}

static inline double distance_from_above(ng_vec3 a, ng_vec3 b) {
    return vec2_distance(from_above(a), from_above(b));
}

static inline vec2 way_from_above(ng_vec3 from, ng_vec3 to) {
    return vec2_unit(vec2_sub(from_above(to), from_above(from)));
}

static inline ng_vec3 raised(ng_vec3 point, double by) {
    return (ng_vec3){point.x, point.y + by, point.z};
}

/* The nearest point that is far enough inside some cells for rounding along the longest line not to lead out of them.
 */
static inline vec2 point_within(cell_bounds cells, vec2 point) {
    const double inset = 1e-4;
    return (vec2){ng_clamp(point.x, cells.first_i + inset, cells.last_i + 1 - inset),
                  ng_clamp(point.z, cells.first_k + inset, cells.last_k + 1 - inset)};
}

#endif
