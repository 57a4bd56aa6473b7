#include "core/walk/route.h"

#include "core/queries/ends.h"

#include <string.h>

void ng_route_measure(route *self) {
    self->first_mended = self->points.count;
    self->bounds = EMPTY_BOUNDS;
    for (size_t n = 0; n < self->points.count; n++)
        self->bounds = bounds_union(self->bounds, bounds_around_point(self->points.items[n]));
}

double ng_route_cost(const route *self, const ng_grid *grid) {
    double cost = 0;
    for (size_t n = self->next; n < self->points.count; n++) {
        const route_leap *taken = route_leap_to(self, n);
        cost += taken ? taken->cost : grid_line_cost(grid, self->points.items[n - 1], self->points.items[n]);
    }
    return cost;
}

static double length_of_leg(const route *self, size_t n) {
    const route_leap *taken = route_leap_to(self, n);
    return taken ? taken->cost : distance_from_above(self->points.items[n - 1], self->points.items[n]);
}

double ng_route_length(const route *self) {
    double length = 0;
    for (size_t n = self->next; n < self->points.count; n++) length += length_of_leg(self, n);
    return length;
}

bool ng_route_ends_within(const route *self, double distance) {
    for (size_t n = self->next; n < self->points.count && distance >= 0; n++) distance -= length_of_leg(self, n);
    return distance >= -1e-9;
}

/* For the leg that ends at point `n`. One that is walked is tested as far as `to`. */
static bool is_open(const route *self, const ng_grid *grid, size_t n, ng_vec3 to) {
    const route_leap *taken = route_leap_to(self, n);
    const ng_vec3 *points = self->points.items;
    return taken ? ng_leap_is_open(grid, points[n - 1], points[n], taken->link)
                 : grid_line_is_clear(grid, points[n - 1], to, self->diagonals);
}

bool ng_route_is_blocked_near(const route *self, const ng_grid *grid, cell_bounds cells) {
    if (!bounds_overlap(cells, self->bounds)) return false;
    vec2 low = {cells.first_i - 1, cells.first_k - 1};
    vec2 high = {cells.last_i + 2, cells.last_k + 2};
    for (size_t n = NG_MAX(self->next, self->way_out_end + 1); n < self->points.count; n++) {
        vec2 from = from_above(self->points.items[n - 1]);
        vec2 to = from_above(self->points.items[n]);
        if (!bounds_overlap(cells, bounds_around(from, to, 1))) continue;
        if (ng_point_segment_distance_squared(vec2_mix(low, high, 0.5), from, to) >
            vec2_distance_squared(low, high) / 4)
            continue;
        if (!is_open(self, grid, n, self->points.items[n])) return true;
    }
    return false;
}

bool ng_route_is_blocked_within(const route *self, const ng_grid *grid, double distance) {
    for (size_t n = self->next; n < self->points.count && distance >= 0; n++) {
        ng_vec3 from = self->points.items[n - 1];
        ng_vec3 to = self->points.items[n];
        double length = distance_from_above(from, to);
        if (length > distance) to = vec3_mix(from, to, distance / length);
        if (n > self->way_out_end && !is_open(self, grid, n, to)) return true;
        const route_leap *taken = route_leap_to(self, n);
        distance -= taken ? taken->cost : length;
    }
    return false;
}

double ng_route_advance(route *self, double distance, ng_vec3 *position, vec2 *facing) {
    while (!route_is_over(self) && !route_leap_to(self, self->next)) {
        ng_vec3 target = self->points.items[self->next];
        double left = distance_from_above(*position, target);
        if (left > 1e-6) *facing = from_above(vec3_sub(target, *position));
        /* Rounding must not leave a sliver of the way for one more step. */
        if (left > distance + 1e-9) {
            *position = vec3_mix(*position, target, distance / left);
            self->points.items[self->next - 1] = *position;
            return 0;
        }
        *position = target;
        distance = NG_MAX(distance - left, 0);
        self->next++;
    }
    return distance;
}

bool ng_route_prepend(route *self, const ng_allocator *allocator, ng_vec3 point) {
    if (self->next == 1) {
        if (!NG_RESERVE(allocator, self->points, self->points.count + 1)) return false;
        memmove(self->points.items + 1, self->points.items, self->points.count++ * sizeof point);
        for (size_t n = 0; n < self->leaps.count; n++) self->leaps.items[n].landing++;
        self->first_mended++;
        self->next++;
    }
    self->next--;
    self->way_out_end = 0;
    size_t kept = 0;
    for (size_t n = 0; n < self->leaps.count; n++) {
        if (self->leaps.items[n].landing > self->next) self->leaps.items[kept++] = self->leaps.items[n];
    }
    self->leaps.count = kept;
    route_begin_at(self, point);
    return true;
}
