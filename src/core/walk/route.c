#include "core/walk/route.h"

#include "core/queries/clearance.h"
#include "core/queries/ends.h"

#include <string.h>

void ng_route_measure(walked_route *self) {
    self->first_mended = self->plan.points.count;
    self->bounds = EMPTY_BOUNDS;
    for (size_t n = 0; n < self->plan.points.count; n++)
        self->bounds = bounds_union(self->bounds, bounds_around_point(self->plan.points.items[n]));
}

double ng_route_cost(const walked_route *self, const ng_grid *grid, area_filter filter) {
    double cost = 0;
    for (size_t n = self->next; n < self->plan.points.count; n++) {
        const route_link *taken = route_link_to(&self->plan, n);
        cost += taken ? taken->cost
                      : filtered_line_cost(grid, &filter, self->plan.points.items[n - 1], self->plan.points.items[n]);
    }
    return cost;
}

static double length_of_leg(const walked_route *self, size_t n) {
    const route_link *taken = route_link_to(&self->plan, n);
    return taken ? taken->cost : distance_from_above(self->plan.points.items[n - 1], self->plan.points.items[n]);
}

double ng_route_length(const walked_route *self) {
    double length = 0;
    for (size_t n = self->next; n < self->plan.points.count; n++) length += length_of_leg(self, n);
    return length;
}

bool ng_route_ends_within(const walked_route *self, double distance) {
    for (size_t n = self->next; n < self->plan.points.count && distance >= 0; n++) distance -= length_of_leg(self, n);
    return distance >= -1e-9;
}

static bool leg_passes_near(const walked_route *self, size_t n, cell_bounds cells) {
    vec2 low = {cells.first_i - 1, cells.first_k - 1};
    vec2 high = {cells.last_i + 2, cells.last_k + 2};
    vec2 from = from_above(self->plan.points.items[n - 1]);
    vec2 to = from_above(self->plan.points.items[n]);
    return bounds_overlap(cells, bounds_around(from, to, 1)) &&
           ng_point_segment_distance_squared(vec2_mix(low, high, 0.5), from, to) <=
               vec2_distance_squared(low, high) / 4;
}

bool ng_route_passes_near(const walked_route *self, cell_bounds cells) {
    for (size_t n = self->next; n < self->plan.points.count; n++) {
        if (leg_passes_near(self, n, cells)) return true;
    }
    return false;
}

bool ng_route_is_blocked_near(const walked_route *self, const ng_grid *grid, cell_bounds cells) {
    if (!bounds_overlap(cells, self->bounds)) return false;
    for (size_t n = NG_MAX(self->next, self->way_out_end + 1); n < self->plan.points.count; n++) {
        if (leg_passes_near(self, n, cells) &&
            !ng_leg_is_open(&self->plan, grid, n, self->plan.points.items[n - 1], self->plan.points.items[n]))
            return true;
    }
    return false;
}

bool ng_route_is_blocked_within(const walked_route *self, const ng_grid *grid, double distance) {
    for (size_t n = self->next; n < self->plan.points.count && distance >= 0; n++) {
        ng_vec3 from = self->plan.points.items[n - 1];
        ng_vec3 to = self->plan.points.items[n];
        double length = distance_from_above(from, to);
        if (length > distance) to = vec3_mix(from, to, distance / length);
        if (n > self->way_out_end && !ng_leg_is_open(&self->plan, grid, n, from, to)) return true;
        const route_link *taken = route_link_to(&self->plan, n);
        distance -= taken ? taken->cost : length;
    }
    return false;
}

/* One who has been pushed along the wall heads for a corner in the gate, though the line to that misses it. */
static bool ends_in_gate(const gate *wanted, ng_vec3 from, ng_vec3 to) {
    vec2 middle = gate_middle(wanted);
    return vec2_distance_squared(from_above(to), middle) <
               vec2_distance_squared(wanted->ends[0], wanted->ends[1]) / 2 &&
           is_left_of_gate(wanted, from_above(from)) != is_left_of_gate(wanted, from_above(to)) &&
           to.y >= wanted->heights.low && to.y <= wanted->heights.high;
}

double ng_distance_to_gate(const walked_route *self, ng_vec3 position, const gate *wanted, size_t *after) {
    double walked = 0;
    for (*after = self->next; *after < self->plan.points.count; position = self->plan.points.items[(*after)++]) {
        ng_vec3 to = self->plan.points.items[*after];
        const route_link *taken = route_link_to(&self->plan, *after);
        if (taken && taken->link != 0 && taken->link == wanted->link) return walked;
        double length = taken ? taken->cost : distance_from_above(position, to);
        if (!taken &&
            (line_passes_gate(wanted, position, to) || (*after == self->next && ends_in_gate(wanted, position, to)))) {
            double before = vec2_turn(wanted->ends[0], wanted->ends[1], from_above(position));
            return walked + length * before / (before - vec2_turn(wanted->ends[0], wanted->ends[1], from_above(to)));
        }
        walked += length;
    }
    return INFINITY;
}

double ng_route_advance(walked_route *self, double distance, ng_vec3 *position, vec2 *facing) {
    while (!route_is_over(self) && !route_link_to(&self->plan, self->next)) {
        ng_vec3 target = next_point(self);
        double left = distance_from_above(*position, target);
        if (left > 1e-6) *facing = from_above(vec3_sub(target, *position));
        /* Rounding must not leave a sliver of the way for one more step. */
        if (left > distance + 1e-9) {
            *position = vec3_mix(*position, target, distance / left);
            self->plan.points.items[self->next - 1] = *position;
            return 0;
        }
        *position = target;
        distance = NG_MAX(distance - left, 0);
        self->next++;
    }
    return distance;
}

bool ng_route_prepend(walked_route *self, const ng_allocator *allocator, ng_vec3 point) {
    if (self->next == 1) {
        if (!NG_RESERVE(allocator, self->plan.points, self->plan.points.count + 1)) return false;
        memmove(self->plan.points.items + 1, self->plan.points.items, self->plan.points.count++ * sizeof point);
        for (size_t n = 0; n < self->plan.links.count; n++) self->plan.links.items[n].landing++;
        for (size_t n = 0; n < self->plan.arcs.count; n++) {
            self->plan.arcs.items[n].first++;
            self->plan.arcs.items[n].last++;
        }
        self->first_mended++;
        self->next++;
    }
    self->next--;
    self->way_out_end = 0;
    size_t kept = 0;
    for (size_t n = 0; n < self->plan.links.count; n++) {
        if (self->plan.links.items[n].landing > self->next) self->plan.links.items[kept++] = self->plan.links.items[n];
    }
    self->plan.links.count = kept;
    route_begin_at(self, point);
    return true;
}
