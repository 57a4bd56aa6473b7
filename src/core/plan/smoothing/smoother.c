#include "core/plan/smoothing/smoother.h"

#include "core/queries/ground/lines.h"

void ng_smoother_destroy(smoother *self) {
    void *owned[] = {self->line.items,     self->spare.items, self->profile.items, self->kept.items,
                     self->openings.items, self->bends.items, self->circles.items, self->wrapped.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(self->allocator, owned[n]);
}

double ng_polyline_cost(const smoother *self) {
    const polyline *line = &self->line;
    double cost = 0;
    for (size_t n = 1; n < line->count; n++) cost += leg_cost(self, line->items[n - 1], line->items[n]);
    return cost;
}

/* Most shortcuts fail at the corner that they skip. On ground, where a line is slow to follow, that is tried first. */
static bool is_blocked_at_corner(const smoother *self, ng_vec3 from, ng_vec3 corner, ng_vec3 to) {
    if (rules_of(self->grid)->is_flat || self->grid->sparse) return false;
    vec2 way = way_from_above(from, to);
    vec2 offset = from_above(vec3_sub(corner, from));
    double ahead = vec2_dot(way, offset);
    if (fabs(vec2_cross(way, offset)) > 2 || ahead < 3 || ahead > distance_from_above(from, to) - 3) return false;
    ng_vec3 before = at_height(vec2_along(from_above(from), way, ahead - 1), corner.y);
    return !ng_ground_line_is_between_centers(self->grid, before, vec2_along(from_above(from), way, ahead + 1));
}

void ng_take_shortcuts(smoother *self) {
    ng_vec3 *line = self->line.items;
    if (self->line.count < 3) return;
    size_t last = self->line.count - 1;
    size_t kept = 0;
    double behind = 0; /* The cost up to the last point that is kept. */
    double leg = leg_cost(self, line[0], line[1]);
    for (size_t n = 1; n < last; n++) {
        double next_leg = leg_cost(self, line[n], line[n + 1]);
        double direct = is_blocked_at_corner(self, line[kept], line[n], line[n + 1])
                            ? INFINITY
                            : new_line_cost(self, line[kept], line[n + 1], NO_DEARER * (leg + next_leg));
        if (direct < INFINITY) {
            leg = direct;
            continue;
        }
        line[++kept] = line[n];
        behind += leg;
        leg = next_leg;
    }
    if (kept > 0 && new_line_cost(self, line[0], line[last], NO_DEARER * (behind + leg)) < INFINITY) kept = 0;
    line[++kept] = line[last];
    self->line.count = kept + 1;
}
