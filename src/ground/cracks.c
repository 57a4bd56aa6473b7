#include "ground/cracks.h"

#include "geometry/angles.h"
#include "ground/floors.h"

static const int one_way_each[] = {EAST, NORTH, NORTH_EAST, NORTH_WEST};

static bool has_hit_between(const plot *self, ng_cell place, double low, double high) {
    for (uint32_t n = plot_cell_at(self, place)->hits; n; n = self->hits.items[n].above) {
        if (self->hits.items[n].height > low && self->hits.items[n].height < high) return true;
    }
    return false;
}

static ng_cell cell_along(ng_cell from, int direction, int32_t cells) {
    return (ng_cell){from.i + cells * step_i[direction], from.k + cells * step_k[direction]};
}

static double height_in_crack(const plot_floor *from, const plot_floor *to, int32_t number, int32_t count) {
    return from->height + (to->height - from->height) * number / (count + 1);
}

/* As the bottom of a valley is. */
static bool is_walked_to(plot *self, const plot_floor *from, ng_cell place) {
    if (!plot_floor_near(self, place, from->height, self->gait->height)) return false;
    stride taken = ng_stride_to(&self->strider, plot_floor_point(self, from), plot_center(self, place));
    return !taken.arrives || plot_floor_near(self, place, taken.height, self->gait->step);
}

/* The `count` centres between two floors get floors too, if they are all in a crack that a stride crosses. */
static bool try_bridge(plot *self, const plot_floor *from, const plot_floor *to, int direction, int32_t count) {
    for (int32_t n = 1; n <= count; n++) {
        double height = height_in_crack(from, to, n, count);
        if (has_hit_between(self, cell_along(place_of(from), direction, n),
                            NG_MIN(from->height, to->height) - self->gait->step, height + self->gait->height))
            return false;
    }
    for (int32_t n = 1; n <= count; n++) {
        if (is_walked_to(self, from, cell_along(place_of(from), direction, n))) return false;
    }
    stride over = ng_stride_to(&self->strider, plot_floor_point(self, from), plot_center(self, place_of(to)));
    if (!over.arrives || fabs(over.height - to->height) > self->gait->step) return false;
    for (int32_t n = 1; n <= count; n++) {
        ng_cell place = cell_along(place_of(from), direction, n);
        plot_floor made = {.height = height_in_crack(from, to, n, count),
                           .facet = from->facet,
                           .i = (int16_t)place.i,
                           .k = (int16_t)place.k};
        if (!NG_APPEND(self->allocator, self->bridges, made)) self->out_of_memory = true;
    }
    return true;
}

static void bridge_crack(plot *self, const plot_floor *from, int direction) {
    const gait *body = self->gait;
    for (int32_t count = 1; count <= gait_cells_in_crack(body); count++) {
        ng_cell beyond = cell_along(place_of(from), direction, count + 1);
        ng_cell last = cell_along(place_of(from), direction, count);
        if (!plot_holds(self, beyond) ||
            has_hit_between(self, last, from->height - body->step, from->height + body->height))
            return;
        uint32_t to = plot_floor_near(self, beyond, from->height, gait_rise_within(body, count + 1));
        if (to && !self->floors.items[to].is_uneven &&
            try_bridge(self, from, &self->floors.items[to], direction, count))
            return;
    }
}

/* A floor at the bottom of a crack gives way to the one that spans it. */
static void add_bridge(plot *self, const plot_floor *bridge) {
    uint32_t number = plot_floor_near(self, place_of(bridge), bridge->height, self->gait->height);
    plot_floor *old = &self->floors.items[number];
    if (!number) {
        ng_add_floor(self, place_of(bridge), bridge->height, bridge->facet, true);
    } else if (old->height <= bridge->height - self->gait->step) {
        old->height = bridge->height;
        old->facet = bridge->facet;
        old->is_uneven = true;
    }
}

/* The height of the next floor that is within a step of another's, as far on as a crack can be wide; else infinity. */
static double next_height(const plot *self, const plot_floor *from, int direction) {
    for (int32_t cells = 1; cells <= gait_cells_in_crack(self->gait); cells++) {
        ng_cell place = cell_along(place_of(from), direction, cells);
        uint32_t floor = plot_holds(self, place) ? plot_floor_near(self, place, from->height, self->gait->step) : 0;
        if (floor) return self->floors.items[floor].height;
    }
    return INFINITY;
}

/* The length of the gap round a point, along a line that reaches `reach` each way. Infinite if it is in none. */
static double gap_along(plot *self, ng_vec3 middle, vec2 way, double reach) {
    band heights = {middle.y - self->gait->step, middle.y + self->gait->step};
    ng_cut_ground(&self->strider, vec2_along(from_above(middle), way, -reach),
                  vec2_along(from_above(middle), way, reach), heights);
    band gap = {-INFINITY, INFINITY};
    for (size_t n = 0; n < self->strider.sections.count; n++) {
        const section *each = &self->strider.sections.items[n];
        if (each->is_steep) continue;
        if (each->from < reach && each->to > reach && each->from_height >= heights.low) return INFINITY;
        if (each->to <= reach && each->to_height >= heights.low && each->to_height <= heights.high)
            gap.low = NG_MAX(gap.low, each->to);
        if (each->from >= reach && each->from_height >= heights.low && each->from_height <= heights.high)
            gap.high = NG_MIN(gap.high, each->from);
    }
    return gap.high - gap.low;
}

/* In how many of some directions a crack leads away from a point. */
static int count_cracks_around(plot *self, ng_vec3 middle) {
    enum { WAYS = 24 };
    double widest = 1.1 * self->gait->crack;
    int count = 0;
    for (int n = 0; n < WAYS; n++) {
        vec2 way;
        ng_sin_cos_degrees(360.0 * n / WAYS, &way.z, &way.x);
        ng_vec3 along = at_height(vec2_along(from_above(middle), way, 1.3 * self->gait->crack), middle.y);
        count += gap_along(self, along, left_of(way), widest) <= widest;
    }
    return count;
}

/* Where two cracks cross, the gap is wider than either. It has floors close by nearly all round, as a hole has too. */
static bool is_in_crossing(plot *self, const plot_floor *middle) {
    ng_cell place = place_of(middle);
    if (!plot_holds(self, place) || plot_floor_near(self, place, middle->height, self->gait->step) ||
        has_hit_between(self, place, middle->height - self->gait->step, middle->height + self->gait->height))
        return false;
    int closed = 0;
    double lowest = middle->height;
    for (size_t n = 0; n < NG_COUNT(one_way_each); n++) {
        double ahead = next_height(self, middle, one_way_each[n]);
        double behind = next_height(self, middle, opposite_of(one_way_each[n]));
        closed += isfinite(ahead + behind);
        lowest = NG_MIN(lowest, NG_MIN(ahead, behind));
    }
    /* A bottom that can be stepped onto from any side is ground like any other. */
    return closed >= 3 && !has_hit_between(self, place, lowest - self->gait->step, middle->height) &&
           count_cracks_around(self, plot_floor_point(self, middle)) >= 2;
}

static bool is_beside_edge(const plot *self, const plot_floor *floor) {
    const plot_cell *cell = plot_cell_at(self, place_of(floor));
    return cell->edge_heights || (floor->i > 0 && cell[-1].edge_heights);
}

static void bridge_crossing(plot *self, const plot_floor *from, int direction) {
    plot_floor beside = *from;
    for (int32_t n = 0; n < gait_cells_in_crack(self->gait); n++) {
        beside.i = (int16_t)(beside.i + step_i[direction]);
        beside.k = (int16_t)(beside.k + step_k[direction]);
        if (!is_in_crossing(self, &beside)) return;
        if (!NG_APPEND(self->allocator, self->bridges, beside)) self->out_of_memory = true;
    }
}

static void add_bridges(plot *self) {
    for (size_t n = 0; n < self->bridges.count; n++) add_bridge(self, &self->bridges.items[n]);
    self->bridges.count = 0;
}

void ng_bridge_cracks(plot *self) {
    for (uint32_t number = 1; number < self->floors.count; number++) {
        const plot_floor *from = &self->floors.items[number];
        if (from->is_uneven || !is_beside_edge(self, from)) continue;
        for (size_t n = 0; n < NG_COUNT(one_way_each); n++) bridge_crack(self, from, one_way_each[n]);
    }
    add_bridges(self);
    for (uint32_t number = 1; number < self->floors.count; number++) {
        const plot_floor *from = &self->floors.items[number];
        if (!is_beside_edge(self, from)) continue;
        for (int d = 0; d < DIRECTIONS; d++) bridge_crossing(self, from, d);
    }
    add_bridges(self);
}
