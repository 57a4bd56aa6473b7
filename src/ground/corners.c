#include "ground/corners.h"

#include <string.h>

#include "ground/edges.h"

/* In cells: how far apart the points are that are tried along a leaning edge, and along a gentle one. */
#define EDGE_SPACING 0.5
#define GENTLE_EDGE_SPACING 2.0
/* A face that is steeper than this has its foot under its top, as near as matters. */
#define UPRIGHT_GRADIENT 50.0

static bool is_in_the_way(const gait *body, band edge, double floor_height) {
    return edge.high > floor_height + body->step && edge.low < floor_height + body->height;
}

static bool is_new_corner(const plot *self, vec2 point, band heights) {
    double mixed = point.x + 61.7 * point.z + 379.1 * heights.low + 1013.3 * heights.high;
    uint64_t bits;
    memcpy(&bits, &mixed, sizeof bits);
    tried_corner *last = &self->tried.items[ng_mix_bits(bits) % REMEMBERED_CORNERS];
    if (vec2_equal(last->point, point) && last->heights.low == heights.low && last->heights.high == heights.high)
        return false;
    *last = (tried_corner){point, heights};
    return true;
}

/* The height that a floor's own plane has at a point near its centre. */
static double height_beside(const plot *self, const plot_floor *floor, vec2 point) {
    vec2 gradient = floor->is_uneven ? (vec2){0, 0} : self->site.facets.items[floor->facet].gradient;
    return floor->height + vec2_dot(gradient, vec2_sub(point, plot_center(self, place_of(floor))));
}

/* The lowest floor of one of the four centres around a point. */
static uint32_t floors_around(const plot *self, vec2 point, int corner) {
    ng_cell place = {floor_cell(point.x - 0.5) - self->rect.i + corner % 2,
                     floor_cell(point.z - 0.5) - self->rect.k + corner / 2};
    return plot_holds(self, place) ? plot_cell_at(self, place)->floors : 0;
}

/* Tries a short piece of an edge from the four centres around it. */
static void try_corner(plot *self, vec2 point, band heights) {
    if (!is_new_corner(self, point, heights)) return;
    for (int corner = 0; corner < 4; corner++) {
        for (uint32_t n = floors_around(self, point, corner); n; n = self->floors.items[n].above) {
            const plot_floor *from = &self->floors.items[n];
            if (!is_in_the_way(self->gait, heights, height_beside(self, from, point))) continue;
            stride taken = ng_stride_to(&self->strider, plot_floor_point(self, from), point);
            if (!taken.arrives)
                plot_add_hazard(self, n, taken.last_safe, taken.trouble);
            else if (is_in_the_way(self->gait, heights, taken.height))
                plot_add_hazard(self, n, taken.last_safe, NG_PLACE_NEAR_WALL);
        }
    }
}

static bool is_in_any_way(const plot *self, ng_vec3 point) {
    for (int corner = 0; corner < 4; corner++) {
        for (uint32_t n = floors_around(self, from_above(point), corner); n; n = self->floors.items[n].above) {
            if (is_in_the_way(self->gait, (band){point.y, point.y},
                              height_beside(self, &self->floors.items[n], from_above(point))))
                return true;
        }
    }
    return false;
}

/* A wall begins where an edge gets more than a step above the ground, as along the side of a ramp. */
static void try_where_wall_begins(plot *self, ng_vec3 inside, ng_vec3 outside) {
    for (int halving = 0; halving < 7; halving++) {
        ng_vec3 middle = vec3_mix(inside, outside, 0.5);
        *(is_in_any_way(self, middle) ? &inside : &outside) = middle;
    }
    try_corner(self, from_above(inside), (band){inside.y, inside.y});
}

static void try_gentle_edge(plot *self, ng_vec3 a, ng_vec3 b, band shares) {
    try_corner(self, from_above(a), (band){a.y, a.y});
    try_corner(self, from_above(b), (band){b.y, b.y});
    double pieces = floor(distance_from_above(a, b) / GENTLE_EDGE_SPACING) + 1;
    int64_t first = (int64_t)(shares.low * pieces);
    ng_vec3 last = vec3_mix(a, b, (double)first / pieces);
    bool was_in_the_way = is_in_any_way(self, last);
    for (int64_t n = first + 1; (double)n <= NG_MIN(shares.high * pieces + 1, pieces); n++) {
        ng_vec3 next = vec3_mix(a, b, (double)n / pieces);
        bool is_now = is_in_any_way(self, next);
        if (is_now != was_in_the_way) try_where_wall_begins(self, is_now ? next : last, is_now ? last : next);
        was_in_the_way = is_now;
        last = next;
    }
}

/* A steep face that comes up through a floor has a corner where its edge does, which is no higher than the floor. */
static void try_foot(plot *self, ng_vec3 low, ng_vec3 high, ng_vec3 top) {
    for (int corner = 0; corner < 4; corner++) {
        for (uint32_t n = floors_around(self, from_above(low), corner); n; n = self->floors.items[n].above) {
            const plot_floor *from = &self->floors.items[n];
            double under = height_beside(self, from, from_above(low)) + HEIGHT_SLACK - low.y;
            double over = high.y - height_beside(self, from, from_above(high)) - HEIGHT_SLACK;
            if (under < 0 || over <= 0 || top.y - height_beside(self, from, from_above(top)) <= self->gait->step)
                continue;
            vec2 foot = from_above(vec3_mix(low, high, under / (under + over)));
            stride taken = ng_stride_to(&self->strider, plot_floor_point(self, from), foot);
            plot_add_hazard(self, n, taken.last_safe, taken.arrives ? NG_PLACE_NEAR_SLOPE : taken.trouble);
        }
    }
}

static void try_feet(plot *self, ng_vec3 a, ng_vec3 b, band shares) {
    double pieces = floor(distance_from_above(a, b) / EDGE_SPACING) + 1;
    for (int64_t n = (int64_t)(shares.low * pieces); (double)n < NG_MIN(shares.high * pieces + 1, pieces); n++)
        try_foot(self, vec3_mix(a, b, (double)n / pieces), vec3_mix(a, b, (double)(n + 1) / pieces), b);
}

/* The shares of the way along a line, on one axis, between which it is within some cells. */
static band shares_within(band shares, double from, double to, int32_t first, int32_t count) {
    if (from == to) return from >= first && from <= first + count ? shares : (band){1, 0};
    double enters = (first - from) / (to - from);
    double leaves = (first + count - from) / (to - from);
    return (band){NG_MAX(shares.low, NG_MIN(enters, leaves)), NG_MIN(shares.high, NG_MAX(enters, leaves))};
}

/* A corner is at the end of an edge, or along one that leans. */
static void try_edge(plot *self, ng_vec3 a, ng_vec3 b, bool bounds_slope) {
    if (a.y > b.y || (a.y == b.y && (a.x > b.x || (a.x == b.x && a.z > b.z)))) NG_SWAP(ng_vec3, a, b);
    band shares = shares_within((band){0, 1}, a.x, b.x, self->rect.i, self->rect.width);
    shares = shares_within(shares, a.z, b.z, self->rect.k, self->rect.depth);
    if (shares.low > shares.high) return;
    if (bounds_slope && b.y - a.y > self->gait->step) try_feet(self, a, b, shares);
    double run = distance_from_above(a, b);
    if (b.y - a.y <= run * NG_MAX(self->gait->gradient, 1)) {
        try_gentle_edge(self, a, b, shares);
        return;
    }
    double pieces = floor(run / EDGE_SPACING) + 1;
    for (int64_t n = (int64_t)(shares.low * pieces); (double)n < NG_MIN(shares.high * pieces + 1, pieces); n++) {
        band heights = {a.y + (b.y - a.y) * ((double)n / pieces), a.y + (b.y - a.y) * ((double)(n + 1) / pieces)};
        try_corner(self, vec2_mix(from_above(a), from_above(b), ((double)n + 0.5) / pieces), heights);
    }
}

void ng_find_corners(plot *self) {
    for (const site_facet *each = self->site.facets.items; each < self->site.facets.items + self->site.facets.count;
         each++) {
        bool is_slope =
            each->is_steep && vec2_dot(each->gradient, each->gradient) < UPRIGHT_GRADIENT * UPRIGHT_GRADIENT;
        for (int n = 0; n < 3; n++) {
            if (is_edge(each, n)) try_edge(self, each->shape.corners[n], each->shape.corners[(n + 1) % 3], is_slope);
        }
    }
}
