/*
 * Simplifying contours, a corner at a time. First the notches are cut off, which lengthens no line between two points
 * that are left. Then pairs of corners on a rounded obstacle are replaced by the one where their outer sides meet.
 */
#include "core/geometry/footprint.h"
#include "core/navmesh/contours.h"

#include <stdlib.h>

/* In cells: how deep a notch may be, and how far a corner may move. A diagonal wall has notches of up to √2. */
#define DEEPEST_NOTCH 1.5
/* Between patches a deeper one would swallow a thin strip of cheap cells. */
#define DEEPEST_NOTCH_OF_PATCH 1.0
#define FURTHEST_MOVE 0.6
enum { LONGEST_STAIR = 6 };

enum { BUCKET_UNITS = BUCKET_CELLS * UNITS_PER_CELL };
/* Moving a corner looks at every side, which is not worth it in a chart that is all detail. */
enum { MOST_SIDES_TO_MOVE_AMONG = 1500 };

typedef struct simplifier {
    contour_set *contours;
    contour_point *points;
    mesh_point origin;
} simplifier;

static uint32_t *bucket_of(simplifier *self, int32_t x, int32_t z) {
    return &self->contours->buckets[(z - self->origin.z) / BUCKET_UNITS][(x - self->origin.x) / BUCKET_UNITS];
}

static mesh_point lowest_of(mesh_point a, mesh_point b) {
    return (mesh_point){NG_MIN(a.x, b.x), NG_MIN(a.z, b.z)};
}

static mesh_point highest_of(mesh_point a, mesh_point b) {
    return (mesh_point){NG_MAX(a.x, b.x), NG_MAX(a.z, b.z)};
}

static void fill_buckets(simplifier *self) {
    const contour_set *all = self->contours;
    self->origin = self->points[0].at;
    for (size_t n = 0; n < all->kept.count; n++)
        self->origin = lowest_of(self->origin, self->points[all->kept.items[n]].at);
    memset(self->contours->buckets, 0xff, sizeof all->buckets);
    for (size_t n = 0; n < all->kept.count; n++) {
        contour_point *point = &self->points[all->kept.items[n]];
        uint32_t *bucket = bucket_of(self, point->at.x, point->at.z);
        point->next_in_bucket = *bucket;
        *bucket = all->kept.items[n];
    }
}

/* With its edges. The corners go anticlockwise, or lie in a row. */
static bool is_in_triangle(mesh_point point, mesh_point a, mesh_point b, mesh_point c) {
    mesh_point low = lowest_of(a, lowest_of(b, c));
    mesh_point high = highest_of(a, highest_of(b, c));
    return point.x >= low.x && point.x <= high.x && point.z >= low.z && point.z <= high.z &&
           point_turn(c, a, point) >= 0 && point_turn(a, b, point) >= 0 && point_turn(b, c, point) >= 0;
}

/* A side can get into the triangle only with an end, as two of its edges are sides. */
static bool is_in_the_way(const simplifier *self, const contour_point *other, const contour_point *corner) {
    mesh_point a = self->points[corner->previous].at;
    mesh_point c = self->points[corner->next].at;
    if (other == corner || !is_in_triangle(other->at, a, corner->at, c)) return false;
    bool is_at_a = is_same_point(other->at, a);
    if (!is_at_a && !is_same_point(other->at, c)) return true;
    return other->kind != SIDE_NONE && is_same_point(self->points[other->next].at, is_at_a ? c : a);
}

static bool is_empty_notch(simplifier *self, const contour_point *corner) {
    mesh_point a = self->points[corner->previous].at;
    mesh_point c = self->points[corner->next].at;
    mesh_point low = lowest_of(a, lowest_of(corner->at, c));
    mesh_point high = highest_of(a, highest_of(corner->at, c));
    ptrdiff_t columns = bucket_of(self, high.x, low.z) - bucket_of(self, low.x, low.z);
    for (int32_t z = low.z - (low.z - self->origin.z) % BUCKET_UNITS; z <= high.z; z += BUCKET_UNITS) {
        for (uint32_t *row = bucket_of(self, low.x, z), *bucket = row; bucket <= row + columns; bucket++) {
            for (uint32_t *entry = bucket; *entry != NOWHERE;) {
                contour_point *other = &self->points[*entry];
                if (other->is_removed)
                    *entry = other->next_in_bucket;
                else if (is_in_the_way(self, other, corner))
                    return false;
                else
                    entry = &other->next_in_bucket;
            }
        }
    }
    return true;
}

static bool is_near_segment(mesh_point point, mesh_point from, mesh_point to, double distance) {
    return ng_point_segment_distance_squared(point_in_cells(point), point_in_cells(from), point_in_cells(to)) <=
           distance * distance;
}

static bool is_shallow_notch(const simplifier *self, const contour_point *corner) {
    const contour_point *from = &self->points[corner->previous];
    const contour_point *to = &self->points[corner->next];
    double deepest = corner->kind == SIDE_PATCH ? DEEPEST_NOTCH_OF_PATCH : DEEPEST_NOTCH;
    if (!is_near_segment(corner->at, from->at, to->at, deepest)) return false;
    for (const contour_point *each = &self->points[from->next_traced]; each != to;
         each = &self->points[each->next_traced]) {
        if (!is_near_segment(each->traced, from->at, to->at, deepest)) return false;
    }
    return true;
}

static void remove_point(simplifier *self, contour_point *point) {
    self->points[point->previous].next = point->next;
    self->points[point->next].previous = point->previous;
    point->is_removed = true;
}

/* Positive at a notch. */
static int64_t turn_at(const simplifier *self, const contour_point *point) {
    return point_turn(self->points[point->previous].at, point->at, self->points[point->next].at);
}

/* Beside a long, straight side of a road, a notch would be a long strip that only seems to be road. */
static bool has_short_sides(const simplifier *self, const contour_point *corner) {
    const contour_point *end = &self->points[corner->next];
    for (const contour_point *each = &self->points[corner->previous]; each != end;
         each = &self->points[each->next_traced]) {
        mesh_point next = self->points[each->next_traced].traced;
        if (abs(next.x - each->traced.x) + abs(next.z - each->traced.z) > LONGEST_STAIR * UNITS_PER_CELL) return false;
    }
    return true;
}

static bool cut_notch(simplifier *self, contour_point *corner) {
    if (corner->kind == SIDE_PATCH && !has_short_sides(self, corner)) return false;
    if (turn_at(self, corner) < 0 || !is_shallow_notch(self, corner) || !is_empty_notch(self, corner)) return false;
    remove_point(self, corner);
    return true;
}

/* Whether two segments cross at a point that is inside both. */
static bool segments_cross(mesh_point a, mesh_point b, mesh_point c, mesh_point d) {
    return are_on_both_sides(a, b, c, d) && are_on_both_sides(c, d, a, b);
}

/* `way` is four points of a contour, whose middle two `tip` would replace. */
static bool has_room_for_tip(const simplifier *self, const mesh_point *way, mesh_point tip) {
    mesh_point low = lowest_of(tip, lowest_of(way[0], way[3]));
    mesh_point high = highest_of(tip, highest_of(way[0], way[3]));
    for (size_t n = 0; n < self->contours->kept.count; n++) {
        const contour_point *other = &self->points[self->contours->kept.items[n]];
        mesh_point from = other->at;
        mesh_point to = other->kind == SIDE_NONE ? from : self->points[other->next].at;
        if ((NG_MAX(from.x, to.x) < low.x) | (NG_MIN(from.x, to.x) > high.x) | (NG_MAX(from.z, to.z) < low.z) |
            (NG_MIN(from.z, to.z) > high.z) | other->is_removed)
            continue;
        bool is_touched = is_in_triangle(tip, from, to, to);
        if (is_touched || segments_cross(way[0], tip, from, to) || segments_cross(tip, way[3], from, to)) return false;
        bool is_own = false;
        for (int end = 0; end < 4; end++) is_own |= is_same_point(from, way[end]);
        for (int side = 0; side < 3 && !is_own; side++) {
            if (is_in_triangle(from, way[side], way[side + 1], tip)) return false;
        }
    }
    return true;
}

/* Where the outer sides meet, rounded to the side of the patch. False if that is far off. */
static bool find_tip(const mesh_point *way, mesh_point *tip) {
    vec2 from = point_in_cells(way[1]);
    vec2 in = vec2_sub(from, point_in_cells(way[0]));
    vec2 between = vec2_sub(point_in_cells(way[2]), from);
    vec2 out = vec2_sub(point_in_cells(way[3]), point_in_cells(way[2]));
    if (vec2_cross(in, out) >= 0) return false;
    vec2 offset = vec2_scale(in, vec2_cross(between, out) / vec2_cross(in, out));
    if (vec2_length(offset) > LARGEST_TILE) return false;
    offset = vec2_along(vec2_scale(offset, UNITS_PER_CELL), vec2_unit(left_of(between)), 2);
    *tip = (mesh_point){way[1].x + (int32_t)floor(offset.x + 0.5), way[1].z + (int32_t)floor(offset.z + 0.5)};
    for (int side = 0; side < 3; side++) {
        if (point_turn(way[side], way[side + 1], *tip) <= 0) return false;
    }
    return true;
}

static bool is_near_traced(const simplifier *self, const contour_point *from, const contour_point *to, mesh_point tip,
                           double distance) {
    for (const contour_point *each = from; each != to; each = &self->points[each->next_traced]) {
        if (is_near_segment(tip, each->traced, self->points[each->next_traced].traced, distance)) return true;
    }
    return false;
}

static bool merge_corners(simplifier *self, contour_point *first, double distance) {
    contour_point *second = &self->points[first->next];
    if (second->is_junction || turn_at(self, first) >= 0 || turn_at(self, second) >= 0) return false;
    const contour_point *after = &self->points[second->next];
    const mesh_point way[] = {self->points[first->previous].at, first->at, second->at, after->at};
    mesh_point tip;
    if (!find_tip(way, &tip) || !is_near_traced(self, first, after, tip, distance) || !has_room_for_tip(self, way, tip))
        return false;
    first->at = tip;
    remove_point(self, second);
    return true;
}

static void drop_removed(contour_set *self) {
    size_t count = 0;
    for (size_t n = 0; n < self->kept.count; n++) {
        if (!self->points.items[self->kept.items[n]].is_removed) self->kept.items[count++] = self->kept.items[n];
    }
    self->kept.count = count;
}

/* With a `move` of 0 it cuts notches. Returns whether it changed anything. */
static bool make_pass(simplifier *self, double move) {
    contour_set *all = self->contours;
    bool has_changed = false;
    for (size_t n = 0; n < all->kept.count; n++) {
        contour_point *point = &self->points[all->kept.items[n]];
        if (point->is_junction || point->is_removed) continue;
        has_changed |= move > 0 ? merge_corners(self, point, move) : cut_notch(self, point);
    }
    drop_removed(all);
    return has_changed;
}

bool ng_simplify_contours(contour_set *self, const ng_allocator *allocator) {
    if (!NG_RESERVE(allocator, self->kept, self->points.count)) return false;
    self->kept.count = self->points.count;
    for (uint32_t n = 0; n < self->kept.count; n++) self->kept.items[n] = n;
    drop_removed(self);
    simplifier work = {.contours = self, .points = self->points.items};
    fill_buckets(&work);
    while (make_pass(&work, 0)) continue;
    if (self->kept.count > MOST_SIDES_TO_MOVE_AMONG) return true;
    /* The small moves go first, which leaves the corners evenly spread. */
    make_pass(&work, FURTHEST_MOVE / 4);
    make_pass(&work, FURTHEST_MOVE / 2);
    while (make_pass(&work, FURTHEST_MOVE)) continue;
    return true;
}
