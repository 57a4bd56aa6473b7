#include "core/mapping/ground/corners.h"

#include "core/mapping/ground/floors.h"

#include <string.h>

/* All in cells. How far apart the points are that are tried along a leaning edge. */
#define EDGE_SPACING 0.5
/* Of an edge, as much as is searched for crossings at once. Those this near to its ends are with its own neighbours. */
#define PIECE_LENGTH 4.0
#define OWN_END 0.02
/* How far from a crossing a walk test aims. */
#define PAST_CROSSING 0.005
#define BESIDE_EDGE 0.0005
/* One that stops this far short of it has met something else. */
#define FAR_SHORT 0.25
/* A face that is steeper than this has its foot under its top, as near as matters. */
#define UPRIGHT_GRADIENT 50.0
/* Further behind a fence than this, a corner may jut out on the other side of something thin. */
#define DEEPEST_HIDDEN 0.25
#define ON_FENCE (TOUCH / 4)
/* What stands out no further from a fence is taken to be part of that wall, as the bumps of a scan are. */
#define ROUGHNESS 0.04

static bool is_in_the_way(const walk_limits *body, band edge, double floor_height) {
    return edge.high > floor_height + body->step && edge.low < floor_height + body->height;
}

static tried_corner *memory_of(const build_tile *self, vec2 point, band heights) {
    double mixed = point.x + 61.7 * point.z + 379.1 * heights.low + 1013.3 * heights.high;
    uint64_t bits;
    memcpy(&bits, &mixed, sizeof bits);
    return &self->tried.items[ng_mix_bits(bits) % REMEMBERED_CORNERS];
}

static bool is_new_corner(const build_tile *self, vec2 point, band heights) {
    tried_corner *last = memory_of(self, point, heights);
    if (vec2_equal(last->point, point) && last->heights.low == heights.low && last->heights.high == heights.high)
        return false;
    *last = (tried_corner){point, heights, false};
    return true;
}

/* The height that a floor's own plane has at a point near its centre. */
static double height_beside(const build_tile *self, const tile_floor *floor, vec2 point) {
    vec2 gradient = floor->is_uneven ? (vec2){0, 0} : self->bins.facets.items[floor->facet].gradient;
    return floor->height + vec2_dot(gradient, vec2_sub(point, tile_center(self, place_of(floor))));
}

/* Goes through the floors of a cell that an edge between two heights may be near the feet or the head of. */
typedef struct floor_iterator {
    uint32_t number;
    double highest;
} floor_iterator;

NG_INLINE floor_iterator floors_near(const build_tile *self, ng_cell place, band heights) {
    const walk_limits *body = self->limits;
    double slack = body->step + NG_MAX(NG_SQRT2 * body->gradient + HEIGHT_SLACK, 1);
    return (floor_iterator){tile_holds(self, place) ? tile_floor_over(self, place, heights.low - body->height - slack)
                                                    : 0,
                            heights.high + slack};
}

/* Of one of the four centres around a point. */
NG_INLINE floor_iterator floors_around(const build_tile *self, vec2 point, int corner, band heights) {
    ng_cell place = {floor_cell(point.x - 0.5) - self->rect.i + corner % 2,
                     floor_cell(point.z - 0.5) - self->rect.k + corner / 2};
    return floors_near(self, place, heights);
}

/* 0 after the last. */
NG_INLINE uint32_t next_floor(const build_tile *self, floor_iterator *each) {
    uint32_t number = each->number;
    each->number = self->floors.items[number].above;
    return self->floors.items[number].height <= each->highest ? number : 0;
}

/* The boundary points of a floor and of those that it is joined to, among the four centres round a point. */
typedef struct fence {
    int count;
    vec2 points[12];
    vec2 seen_from;
} fence;

static void fence_near(const build_tile *self, uint32_t number, vec2 point, fence *made) {
    const tile_floor *floors = self->floors.items;
    made->count = 0;
    made->seen_from = tile_center(self, place_of(&floors[number]));
    uint32_t across = floors[number].links[point.x < made->seen_from.x ? WEST : EAST];
    int along = point.z < made->seen_from.z ? SOUTH : NORTH;
    const uint32_t square[] = {number, across, floors[number].links[along], floors[across].links[along]};
    for (size_t corner = 0; corner < NG_COUNT(square); corner++) {
        for (uint32_t n = floors[square[corner]].fence; n && made->count < (int)NG_COUNT(made->points);
             n = self->boundary.items[n - 1].next)
            made->points[made->count++] = from_above(self->boundary.items[n - 1].found.point);
    }
}

/* How far a point is in front of the line between two points of a fence; infinite unless it is close to such a line. */
static double distance_before_fence(const fence *self, vec2 point) {
    double least = INFINITY;
    for (int first = 1; first < self->count; first++) {
        vec2 offset = vec2_sub(point, self->points[first]);
        for (int second = 0; second < first; second++) {
            vec2 along = vec2_sub(self->points[second], self->points[first]);
            double squared = vec2_dot(along, along);
            double ahead = vec2_dot(along, offset);
            if (ahead < -TOUCH || ahead > squared + TOUCH || squared > 2 || squared == 0) continue;
            double side = vec2_cross(along, vec2_sub(self->seen_from, self->points[first]));
            double before = (side > 0 ? 1 : -1) * vec2_cross(along, offset) / sqrt(squared);
            if (fabs(side) <= TOUCH) before = fabs(before);
            if (before >= -DEEPEST_HIDDEN) least = NG_MIN(least, before);
        }
    }
    return least;
}

/*
 * A body that keeps clear of a fence's points keeps its radius from the lines between them. So what does not stand out
 * from those need not be tried, which spares nearly all the detail of a wall. Nor need what stands out by no more than
 * `roughness`, which is made a boundary point just in case.
 */
static bool stands_out(build_tile *self, uint32_t floor, vec2 point, double roughness) {
    fence near;
    fence_near(self, floor, point, &near);
    double out = distance_before_fence(&near, point);
    if (out > ON_FENCE && out <= roughness)
        tile_add_boundary_point(self, floor, at_height(point, height_beside(self, &self->floors.items[floor], point)),
                                NG_PLACE_NEAR_WALL);
    return out > roughness;
}

/* Tries a short piece of an edge from the four centres around it. Returns whether it may be in the way of any. */
static bool try_corner(build_tile *self, vec2 point, band heights) {
    bool is_near = false;
    for (int corner = 0; corner < 4; corner++) {
        floor_iterator each = floors_around(self, point, corner, heights);
        for (uint32_t n; (n = next_floor(self, &each));) {
            const tile_floor *from = &self->floors.items[n];
            if (!is_in_the_way(self->limits, heights, height_beside(self, from, point))) continue;
            if (!stands_out(self, n, point, ROUGHNESS)) continue;
            is_near = true;
            walk_test taken = ng_test_walk_to(&self->tester, tile_floor_point(self, from), point);
            if (!taken.arrives)
                tile_add_boundary_point(self, n, taken.last_safe, taken.reason);
            else if (is_in_the_way(self->limits, heights, taken.height))
                tile_add_boundary_point(self, n, taken.last_safe, NG_PLACE_NEAR_WALL);
        }
    }
    return is_near;
}

/* An edge, or a piece of one, with its lower end first. */
typedef struct edge {
    ng_vec3 low, high;
    const binned_facet *owner;
    bool is_top, is_bottom; /* Of an upright face. */
} edge;

/* How far a point of it may stand out from a fence, and not be tried. */
static double slack_of(edge piece) {
    return vec3_distance(piece.low, piece.high) < 1 ? ROUGHNESS : ON_FENCE;
}

/* Where a corner may jut out, along an edge from a point of it on. */
typedef struct tip {
    edge along;
    ng_vec3 point;
    vec2 way;
    band wall; /* The heights of an upright face that crosses the edge there. */
} tip;

#define NO_WALL ((band){INFINITY, -INFINITY})

static bool is_slope(const binned_facet *found) {
    return found->is_steep && vec2_dot(found->gradient, found->gradient) < UPRIGHT_GRADIENT * UPRIGHT_GRADIENT;
}

/* Only an edge that is about level with the feet or the head can be in the way from one tread and not from the next. */
static bool is_borderline(const build_tile *self, const tile_floor *floor, const edge *along, band heights) {
    const walk_limits *body = self->limits;
    vec2 gradient = self->bins.facets.items[floor->facet].gradient;
    double slack = body->step + (floor->is_uneven ? 1 : fabs(gradient.x) + fabs(gradient.z));
    band above = {heights.low - floor->height, heights.high - floor->height};
    return (!along->is_bottom && above.high >= -slack && above.low <= body->step + slack) ||
           (!along->is_top && above.high >= body->height - slack && above.low <= body->height + slack);
}

/* From one side of an edge to the other, and far enough to tell a ledge from a crack. */
static void try_across(build_tile *self, uint32_t floor, ng_vec3 from, vec2 way) {
    walk_test taken =
        ng_test_walk_to(&self->tester, from, vec2_along(from_above(from), way, self->limits->crack + PAST_CROSSING));
    if (!taken.arrives && distance_from_above(taken.last_safe, from) < PAST_CROSSING)
        tile_add_boundary_point(self, floor, taken.last_safe, taken.reason);
}

/* Walks to both sides of a point of an edge. False if something else stops it on the way. */
static bool try_point(build_tile *self, uint32_t floor, vec2 on_edge, vec2 left) {
    ng_vec3 reached[2];
    bool stands[2];
    for (int side = 0; side < 2; side++) {
        vec2 beside = vec2_along(on_edge, left, side ? BESIDE_EDGE : -BESIDE_EDGE);
        walk_test taken = ng_test_walk_to(&self->tester, tile_floor_point(self, &self->floors.items[floor]), beside);
        double short_by = vec2_distance(from_above(taken.last_safe), beside);
        reached[side] = at_height(beside, taken.height);
        bool is_stopped =
            !taken.arrives || (taken.steep && !ng_is_on_low_stretch(&self->tester, reached[side], taken.steep));
        if (is_stopped && short_by > FAR_SHORT) return false;
        if (is_stopped) tile_add_boundary_point(self, floor, taken.last_safe, taken.reason);
        stands[side] = !is_stopped && short_by < BESIDE_EDGE;
    }
    /* The side of a stair is no boundary point to a walk test that comes by the next tread. */
    bool is_even = stands[0] && stands[1] && fabs(reached[0].y - reached[1].y) <= self->limits->step;
    for (int side = 0; side < 2 && !is_even; side++) {
        if (stands[side]) try_across(self, floor, reached[side], vec2_scale(left, side ? -1 : 1));
    }
    return true;
}

static bool is_level_neighbour(const build_tile *self, const tile_floor *floor, uint32_t other) {
    for (int d = 0; other && d < STRAIGHTS; d++) {
        if (floor->links[d] == other) return fabs(floor->height - self->floors.items[other].height) < HEIGHT_SLACK;
    }
    return false;
}

/* A wall that is plainly in the way has boundary points of its own. A level neighbour of a floor would find what that
 * has. */
static void try_tip(build_tile *self, tip tried) {
    vec2 on_edge = vec2_along(from_above(tried.point), tried.way, PAST_CROSSING);
    uint32_t got_there = 0;
    for (int turn = 0; turn < 4; turn++) {
        floor_iterator each = floors_around(self, on_edge, turn ^ turn >> 1, (band){tried.point.y, tried.point.y});
        for (uint32_t n; (n = next_floor(self, &each));) {
            const tile_floor *from = &self->floors.items[n];
            bool is_walled = tried.wall.high > from->height + 2 * self->limits->step &&
                             tried.wall.low < from->height + self->limits->step;
            if (is_walled || !is_borderline(self, from, &tried.along, (band){tried.point.y, tried.point.y})) continue;
            if (!stands_out(self, n, from_above(tried.point), slack_of(tried.along))) continue;
            if (is_level_neighbour(self, from, got_there) || try_point(self, n, on_edge, left_of(tried.way)))
                got_there = n;
        }
    }
}

static bool has_boundary_at(const build_tile *self, size_t first, vec2 point) {
    for (size_t n = first; n < self->boundary.count; n++) {
        if (vec2_distance(from_above(self->boundary.items[n].found.point), point) < PAST_CROSSING) return true;
    }
    return false;
}

static bool has_floor_within_step(const build_tile *self, ng_vec3 point) {
    for (int corner = 0; corner < 4; corner++) {
        floor_iterator each = floors_around(self, from_above(point), corner, (band){point.y, point.y});
        for (uint32_t n; (n = next_floor(self, &each));) {
            if (fabs(self->floors.items[n].height - point.y) <= self->limits->step) return true;
        }
    }
    return false;
}

/* Returns whether its edges must be tried too. Not if a straight walk test from below meets it, and it is no ledge's.
 */
static bool try_vertex(build_tile *self, ng_vec3 vertex) {
    vec2 point = from_above(vertex);
    band heights = {vertex.y, vertex.y};
    size_t first = self->boundary.count;
    tried_corner *memory = memory_of(self, point, heights);
    if (is_new_corner(self, point, heights))
        memory->is_in_doubt = try_corner(self, point, heights) &&
                              (!has_boundary_at(self, first, point) || has_floor_within_step(self, vertex));
    return memory->is_in_doubt;
}

static void try_end(build_tile *self, edge whole, ng_vec3 end, ng_vec3 other) {
    if (try_vertex(self, end)) try_tip(self, (tip){whole, end, way_from_above(end, other), NO_WALL});
}

static void note_crossing(build_tile *self, double at, band wall, band wanted) {
    /* Rounded, so that those of neighbouring facets are one whatever their order. */
    at = floor(at / BESIDE_EDGE + 0.5) * BESIDE_EDGE;
    if (at < wanted.low || at >= wanted.high) return;
    for (size_t n = 0; n < self->crossings.count; n++) {
        edge_crossing *old = &self->crossings.items[n];
        if (old->at != at) continue;
        old->wall = (band){NG_MIN(old->wall.low, wall.low), NG_MAX(old->wall.high, wall.high)};
        return;
    }
    if (!NG_APPEND(self->allocator, self->crossings, (edge_crossing){at, wall})) self->out_of_memory = true;
}

/* Where a section is a wall or ends at a rim, meets the edge, or gets a step or a body's height from it. */
static void note_crossings(build_tile *self, const section *other, double height, double slope, band wanted) {
    if (is_upright(other)) {
        band wall = {NG_MIN(other->from_height, other->to_height), NG_MAX(other->from_height, other->to_height)};
        note_crossing(self, other->from, wall, wanted);
        return;
    }
    if (other->from_rim) note_crossing(self, other->from, NO_WALL, wanted);
    if (other->to_rim) note_crossing(self, other->to, NO_WALL, wanted);
    double first = height + slope * other->from - other->from_height;
    double last = height + slope * other->to - other->to_height;
    const double apart[] = {0, self->limits->step, -self->limits->step, self->limits->height, -self->limits->height};
    for (size_t n = 0; n < NG_COUNT(apart) && fabs(last - first) > HEIGHT_SLACK; n++) {
        double share = (apart[n] - first) / (last - first);
        if (share >= 0 && share <= 1)
            note_crossing(self, other->from + share * (other->to - other->from), NO_WALL, wanted);
    }
}

/* Whether all of a short piece is hidden from every floor round it that it could matter to. */
static bool is_fenced_off(build_tile *self, edge piece) {
    vec2 ends[] = {from_above(piece.low), from_above(piece.high)};
    double slack = slack_of(piece);
    int count = 1 + (int)(vec2_distance(ends[0], ends[1]) / EDGE_SPACING);
    for (int step = 0; step <= count; step++) {
        vec2 point = vec2_mix(ends[0], ends[1], (double)step / count);
        for (int corner = 0; corner < 4; corner++) {
            floor_iterator each = floors_around(self, point, corner, (band){piece.low.y, piece.high.y});
            for (uint32_t n; (n = next_floor(self, &each));) {
                if (is_borderline(self, &self->floors.items[n], &piece, (band){piece.low.y, piece.high.y}) &&
                    stands_out(self, n, point, slack))
                    return false;
            }
        }
    }
    return true;
}

/* Not if no floor is near, nor if it is a crease in a surface that has nothing else over it or under it. */
static bool may_make_corner(const build_tile *self, edge piece) {
    bool is_near = false;
    bool is_alone = is_slope(piece.owner) && !piece.owner->shape.rims;
    cell_bounds cells =
        bounds_intersect(bounds_around(from_above(piece.low), from_above(piece.high), 0.5), bounds_of_rect(self->rect));
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            const tile_cell *cell = tile_cell_at(self, (ng_cell){i - self->rect.i, k - self->rect.k});
            is_alone = is_alone && cell->hits && !self->hits.items[cell->hits].above;
            floor_iterator each =
                floors_near(self, (ng_cell){i - self->rect.i, k - self->rect.k}, (band){piece.low.y, piece.high.y});
            for (uint32_t n; !is_near && (n = next_floor(self, &each));)
                is_near = is_borderline(self, &self->floors.items[n], &piece, (band){piece.low.y, piece.high.y});
            if (is_near && !is_alone) return true;
        }
    }
    return false;
}

/* A cut through the edge itself would be at the mercy of rounding, so it is made to one side. */
static void try_crossings_beside(build_tile *self, edge piece, vec2 aside, band wanted) {
    vec2 from = vec2_add(from_above(piece.low), aside);
    vec2 to = vec2_add(from_above(piece.high), aside);
    if (!is_new_corner(self, vec2_mix(from, to, 0.4),
                       (band){piece.low.y, piece.high.y + piece.is_top - piece.is_bottom}))
        return;
    double length = vec2_distance(from, to);
    ng_cut_ground(&self->tester, from, to,
                  (band){piece.low.y - self->limits->height, piece.high.y + self->limits->height});
    self->crossings.count = 0;
    for (size_t n = 0; n < self->tester.sections.count; n++)
        note_crossings(self, &self->tester.sections.items[n], piece.low.y, (piece.high.y - piece.low.y) / length,
                       wanted);
    for (size_t n = 0; n < self->crossings.count; n++) {
        edge_crossing each = self->crossings.items[n];
        ng_vec3 point = vec3_mix(piece.low, piece.high, each.at / length);
        try_tip(self, (tip){piece, point, way_from_above(piece.low, piece.high), each.wall});
        try_tip(self, (tip){piece, point, way_from_above(piece.high, piece.low), each.wall});
    }
}

/* Two pieces that run through each other make corners that neither has alone. None is inside a solid. */
static void try_crossings(build_tile *self, edge whole, band shares) {
    double run = distance_from_above(whole.low, whole.high);
    if (run <= 2 * OWN_END) return;
    vec2 left = left_of(way_from_above(whole.low, whole.high));
    double outwards =
        whole.owner->shape.bounds_solid ? vec2_dot(from_above(vec3_unit(facet_normal(&whole.owner->shape))), left) : 0;
    double pieces = floor(run / PIECE_LENGTH) + 1;
    for (int64_t n = (int64_t)(shares.low * pieces); (double)n < NG_MIN(shares.high * pieces + 1, pieces); n++) {
        edge piece = whole;
        piece.low = vec3_mix(whole.low, whole.high, (double)n / pieces);
        piece.high = vec3_mix(whole.low, whole.high, (double)(n + 1) / pieces);
        band wanted = {n == 0 ? OWN_END : 0, run / pieces - ((double)n + 1 == pieces ? OWN_END : 0)};
        if (!may_make_corner(self, piece) || is_fenced_off(self, piece)) continue;
        if (outwards > -0.99) try_crossings_beside(self, piece, vec2_scale(left, BESIDE_EDGE), wanted);
        if (outwards < 0.99) try_crossings_beside(self, piece, vec2_scale(left, -BESIDE_EDGE), wanted);
    }
}

/* The shares of the way along a line, on one axis, between which it is within some cells. */
static band shares_within(band shares, double from, double to, int32_t first, int32_t count) {
    if (from == to) return from >= first && from <= first + count ? shares : (band){1, 0};
    double enters = (first - from) / (to - from);
    double leaves = (first + count - from) / (to - from);
    return (band){NG_MAX(shares.low, NG_MIN(enters, leaves)), NG_MIN(shares.high, NG_MAX(enters, leaves))};
}

static edge edge_of(const binned_facet *owner, int number) {
    ng_vec3 a = owner->shape.corners[number];
    ng_vec3 b = owner->shape.corners[(number + 1) % 3];
    ng_vec3 third = owner->shape.corners[(number + 2) % 3];
    if (a.y > b.y || (a.y == b.y && (a.x > b.x || (a.x == b.x && a.z > b.z)))) NG_SWAP(ng_vec3, a, b);
    vec2 run = from_above(vec3_sub(b, a));
    double third_above =
        (third.y - a.y) * vec2_dot(run, run) - (b.y - a.y) * vec2_dot(run, from_above(vec3_sub(third, a)));
    bool is_wall = owner->is_steep && !is_slope(owner);
    return (edge){a, b, owner, is_wall && third_above < 0, is_wall && third_above > 0};
}

/* A corner is at the end of an edge, along one that leans, or where it crosses other ground. */
static void try_edge(build_tile *self, edge whole, ng_rect wanted) {
    ng_vec3 a = whole.low;
    ng_vec3 b = whole.high;
    band shares = shares_within((band){0, 1}, a.x, b.x, wanted.i, wanted.width);
    shares = shares_within(shares, a.z, b.z, wanted.k, wanted.depth);
    if (shares.low > shares.high) return;
    try_crossings(self, whole, shares);
    /* The foot of a slope is no higher than the floor that it stands on. */
    if (is_slope(whole.owner) && b.y - a.y > self->limits->step && has_floor_within_step(self, a))
        try_tip(self, (tip){whole, a, way_from_above(a, b), NO_WALL});
    double run = distance_from_above(a, b);
    if (b.y - a.y <= run * NG_MAX(self->limits->gradient, 1)) {
        try_end(self, whole, a, b);
        try_end(self, whole, b, a);
        return;
    }
    /* All the edges of a spike may be steep. */
    if (run > TOUCH) {
        try_vertex(self, a);
        try_vertex(self, b);
    }
    double pieces = floor(run / EDGE_SPACING) + 1;
    for (int64_t n = (int64_t)(shares.low * pieces); (double)n < NG_MIN(shares.high * pieces + 1, pieces); n++) {
        band heights = {a.y + (b.y - a.y) * ((double)n / pieces), a.y + (b.y - a.y) * ((double)(n + 1) / pieces)};
        vec2 point = vec2_mix(from_above(a), from_above(b), ((double)n + 0.5) / pieces);
        if (is_new_corner(self, point, heights)) try_corner(self, point, heights);
    }
}

void ng_find_corners(build_tile *self) {
    /* The outside of the border is there only for its floors. */
    ng_rect wanted =
        rect_of_bounds(bounds_grow(bounds_of_rect(self->rect), -1 - 2 * limits_cells_in_crack(self->limits)));
    for (const binned_facet *each = self->bins.facets.items; each < self->bins.facets.items + self->bins.facets.count;
         each++) {
        for (int n = 0; n < 3; n++) {
            if (is_edge(each, n)) try_edge(self, edge_of(each, n), wanted);
        }
    }
}
