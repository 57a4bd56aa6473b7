#include "path/drape.h"

#include "clearance/ground/heights.h"
#include "clearance/ground/trail.h"

/* Lists the ground under a leg, but for its ends and for the inside of level stretches. */
static bool take_profile(smoother *self, ng_vec3 from, ng_vec3 to) {
    trail at;
    self->profile.count = 0;
    if (!ng_trail_begin(&at, self->grid, from, from_above(to))) return true;
    if (!NG_RESERVE(self->allocator, self->profile, (size_t)at.last + 1)) return false;
    trail before = at;
    bool was_level = true;
    while (at.number < at.last && trail_advance(&at)) {
        bool is_level = trail_floor_height(&at) == trail_floor_height(&before);
        if (!(is_level && was_level) && before.number > 0)
            self->profile.items[self->profile.count++] =
                at_height(trail_point_at(&before, before.number), ng_trail_height(&before));
        was_level = is_level;
        before = at;
    }
    return true;
}

/* Of the profile's points from `first` up to `end`, the furthest from a chord, if it is too far; else `end`. */
static size_t worst_point(const smoother *self, ng_vec3 from, ng_vec3 to, size_t first, size_t end) {
    vec2 along = vec2_sub(from_above(to), from_above(from));
    double rise = (to.y - from.y) / vec2_dot(along, along);
    /* The edge of a stair lies somewhere between two samples, where the chord may be further off than at either. */
    double step = self->grid->probe.gait.step;
    double most = NG_MAX(0.8 * step - fabs(rise) * sqrt(vec2_dot(along, along)), 0.4 * step);
    size_t worst = end;
    for (size_t n = first; n < end; n++) {
        ng_vec3 point = self->profile.items[n];
        double off = fabs(from.y + rise * vec2_dot(along, vec2_sub(from_above(point), from_above(from))) - point.y);
        if (off <= most) continue;
        most = off;
        worst = n;
    }
    return worst;
}

/* Douglas and Peucker's halving, from the front, which needs no stack. */
static bool drape_leg(smoother *self, ng_vec3 from, ng_vec3 to) {
    if (!take_profile(self, from, to)) return false;
    for (size_t first = 0;;) {
        size_t end = self->profile.count;
        ng_vec3 next = to;
        for (size_t worst; (worst = worst_point(self, from, next, first, end)) < end; end = worst) {
            self->profile.items[worst] = ng_exactly_on_ground(self->grid, self->profile.items[worst]);
            next = self->profile.items[worst];
        }
        if (!polyline_add(&self->spare, self->allocator, next)) return false;
        if (end == self->profile.count) return true;
        from = next;
        first = end + 1;
    }
}

/* A centre has its floor's height already. */
static ng_vec3 exact_corner(const smoother *self, ng_vec3 point) {
    ng_cell cell = {floor_cell(point.x), floor_cell(point.z)};
    ng_cell floor;
    bool is_center = vec2_distance_squared(from_above(point), center_of(cell)) < TOUCH * TOUCH / 16;
    if (is_center && grid_floor_near(self->grid, cell, point.y, &floor))
        return at_height(from_above(point), terrain_height(self->grid->terrain, floor));
    return ng_exactly_on_ground(self->grid, point);
}

bool ng_drape_line(smoother *self) {
    const ng_vec3 *line = self->line.items;
    self->spare.count = 0;
    /* The ends were put on the ground when they were located. */
    bool ok = polyline_add(&self->spare, self->allocator, line[0]);
    for (size_t n = 1; ok && n < self->line.count; n++)
        ok = drape_leg(self, self->spare.items[self->spare.count - 1],
                       n + 1 < self->line.count ? exact_corner(self, line[n]) : line[n]);
    return ok && adopt_spare(self);
}
