#include "walk/route.h"

double ng_route_cost(const route *self, const ng_grid *grid) {
    double cost = 0;
    for (size_t n = self->next; n < self->points.count; n++)
        cost += ng_known_line_cost(grid, self->points.items[n - 1], self->points.items[n]);
    return cost;
}

bool ng_route_ends_within(const route *self, double distance) {
    for (size_t n = self->next; n < self->points.count && distance >= 0; n++)
        distance -= distance_from_above(self->points.items[n - 1], self->points.items[n]);
    return distance >= -1e-9;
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
        if (!grid_line_is_clear(grid, self->points.items[n - 1], self->points.items[n], self->diagonals)) return true;
    }
    return false;
}

bool ng_route_is_blocked_within(const route *self, const ng_grid *grid, double distance) {
    for (size_t n = self->next; n < self->points.count && distance >= 0; n++) {
        ng_vec3 from = self->points.items[n - 1];
        ng_vec3 to = self->points.items[n];
        double length = distance_from_above(from, to);
        if (length > distance) to = vec3_mix(from, to, distance / length);
        if (n > self->way_out_end && !grid_line_is_clear(grid, from, to, self->diagonals)) return true;
        distance -= length;
    }
    return false;
}

void ng_route_advance(route *self, double distance, ng_vec3 *position, vec2 *facing) {
    while (!route_is_over(self)) {
        ng_vec3 target = self->points.items[self->next];
        double left = distance_from_above(*position, target);
        if (left > 1e-6) *facing = from_above(vec3_sub(target, *position));
        /* Rounding must not leave a sliver of the way for one more step. */
        if (left > distance + 1e-9) {
            *position = vec3_mix(*position, target, distance / left);
            self->points.items[self->next - 1] = *position;
            return;
        }
        *position = target;
        distance = NG_MAX(distance - left, 0);
        self->next++;
    }
}
