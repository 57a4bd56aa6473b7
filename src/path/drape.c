#include "path/drape.h"

#include "clearance/ground/heights.h"
#include "clearance/ground/trail.h"

/* Lists the ground under a leg, but for its ends and for the inside of level stretches. */
bool ng_bends_hide_between_cells(const ng_grid *grid) {
    return grid->probe.gait.step < 1.5 * NG_MAX(grid->probe.gait.gradient, 1);
}

/* Adds true heights between two points of the profile, close enough that no bend between them is half a step off. */
static bool add_true_heights(smoother *self, ng_vec3 from, ng_vec3 to) {
    const gait *body = &self->grid->probe.gait;
    int pieces = (int)ng_clamp(ceil(2 * distance_from_above(from, to) * NG_MAX(body->gradient, 1) / body->step), 1, 16);
    bool ok = true;
    for (int n = 1; ok && n <= pieces; n++)
        ok = NG_APPEND(self->allocator, self->profile,
                       ng_exactly_on_ground(self->grid, vec3_mix(from, to, (double)n / pieces)));
    return ok;
}

static bool add_to_profile(smoother *self, const trail *at, ng_vec3 *last) {
    ng_vec3 from = *last;
    *last = at_height(trail_point_at(at, at->number), trail_height(at));
    if (!ng_bends_hide_between_cells(self->grid)) return NG_APPEND(self->allocator, self->profile, *last);
    return add_true_heights(self, from, *last);
}

/* Lists the ground under a leg, but for its ends and for the inside of level stretches. */
static bool take_profile(smoother *self, ng_vec3 from, ng_vec3 to) {
    trail at;
    self->profile.count = 0;
    bool has_floor = ng_trail_begin(&at, self->grid, from, from_above(to));
    ng_vec3 last = from;
    bool ok = true;
    while (ok && has_floor && at.number < at.last) {
        int32_t number = at.number;
        trail_cross_open(&at, true);
        if (at.number > number + 1) {
            last = at_height(trail_point_at(&at, at.number), trail_floor_height(&at));
            ok = NG_APPEND(self->allocator, self->profile, last);
            continue;
        }
        if (at.number == number) has_floor = trail_advance(&at);
        ok = !has_floor || add_to_profile(self, &at, &last);
    }
    if (has_floor && self->profile.count > 0) self->profile.count--;
    return ok;
}

/* Of the profile's points from `first` up to `end`, the furthest from a chord, if it is too far; else `end`. */
static size_t worst_point(const smoother *self, ng_vec3 from, ng_vec3 to, size_t first, size_t end) {
    vec2 along = vec2_sub(from_above(to), from_above(from));
    double rise = (to.y - from.y) / vec2_dot(along, along);
    /* The edge of a stair lies somewhere between two samples, where the chord may be further off than at either. */
    double step = self->grid->probe.gait.step;
    double most =
        NG_MAX(0.9 * step - NG_MAX(fabs(rise) * sqrt(vec2_dot(along, along)), self->grid->probe.gait.gradient / 2),
               0.4 * step);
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
            self->profile.items[worst] = ng_quickly_on_ground(self->grid, self->profile.items[worst]);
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
    return ng_quickly_on_ground(self->grid, point);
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
