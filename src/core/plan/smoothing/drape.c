#include "core/plan/smoothing/drape.h"

#include "core/queries/ground/heights.h"
#include "core/queries/ground/trail.h"

bool ng_bends_hide_between_cells(const ng_grid *grid) {
    return grid->probe.limits.step < 1.5 * NG_MAX(grid->probe.limits.gradient, 1);
}

NG_INLINE ground_sample sample_of(const trail *at) {
    vec2 point = trail_point_at(at, at->number);
    relief around = trail_relief(at);
    double rise = relief_rise(around, vec2_sub(point, center_of(lattice_cell_of(at->grid->map.stack, at->floor))));
    return (ground_sample){at_height(point, trail_floor_height(at) + rise), relief_roughness(around), false};
}

/* Lists the ground under a leg, but for its ends and for the inside of level stretches. */
static bool take_profile(smoother *self, ng_vec3 from, ng_vec3 to) {
    trail at;
    self->profile.count = 0;
    bool has_floor = ng_trail_begin(&at, self->grid, from, from_above(to));

    bool ok = true;
    while (ok && has_floor && at.number < at.last) {
        int32_t number = at.number;
        trail_cross_open(&at, true);
        if (at.number > number + 1) {
            ok = NG_APPEND(self->allocator, self->profile, sample_of(&at));
            continue;
        }
        if (at.number == number) has_floor = trail_advance(&at);
        ok = !has_floor || NG_APPEND(self->allocator, self->profile, sample_of(&at));
    }
    if (has_floor && self->profile.count > 0) self->profile.count--;
    return ok;
}

/* Of the profile's points from `first` up to `end`, the furthest from a chord, if it is too far; else `end`. */
static size_t worst_point(const smoother *self, ng_vec3 from, ng_vec3 to, size_t first, size_t end) {
    vec2 along = vec2_sub(from_above(to), from_above(from));
    double rise = (to.y - from.y) / vec2_dot(along, along);
    /* The edge of a stair lies somewhere between two samples, where the chord may be further off than at either. */
    double step = self->grid->probe.limits.step;
    double most =
        NG_MAX(0.9 * step - NG_MAX(fabs(rise) * sqrt(vec2_dot(along, along)), self->grid->probe.limits.gradient / 2),
               0.4 * step);
    size_t worst = end;
    double excess = 0;
    for (size_t n = first; n < end; n++) {
        ng_vec3 point = self->profile.items[n].point;
        double off = fabs(from.y + rise * vec2_dot(along, vec2_sub(from_above(point), from_above(from))) - point.y);
        double allowed = NG_MIN(most, 0.95 * step - self->profile.items[n].doubt);
        if (off - allowed <= excess) continue;
        excess = off - allowed;
        worst = n;
    }
    return worst;
}

/* Halves a line between two neighbouring samples for as long as the ground at its middle is half a step off. */
static bool add_hidden_bends(smoother *self, ng_vec3 from, ng_vec3 to) {
    enum { MOST_HALVINGS = 10 };
    ng_vec3 ends[MOST_HALVINGS + 1] = {to};
    for (int depth = 0;;) {
        ng_vec3 middle = vec3_mix(from, ends[depth], 0.5);
        ng_vec3 on_ground = ng_quickly_on_ground(self->grid, middle);
        bool is_long = distance_from_above(from, ends[depth]) > 2 * TOUCH;
        if (depth < MOST_HALVINGS && is_long && fabs(on_ground.y - middle.y) > self->grid->probe.limits.step / 2) {
            ends[++depth] = on_ground;
            continue;
        }
        if (depth == 0) return true;
        from = ends[depth--];
        if (!polyline_add(&self->spare, self->allocator, from)) return false;
    }
}

/* Douglas and Peucker's halving, from the front. The points that it has put on the ground are its stack. */
static bool drape_leg(smoother *self, ng_vec3 from, ng_vec3 to) {
    if (!take_profile(self, from, to)) return false;
    for (size_t first = 0;;) {
        size_t end = first;
        while (end < self->profile.count && !self->profile.items[end].is_kept) end++;
        ng_vec3 next = end < self->profile.count ? self->profile.items[end].point : to;
        for (size_t worst; (worst = worst_point(self, from, next, first, end)) < end; end = worst) {
            ground_sample *kept = &self->profile.items[worst];
            kept->point = ng_quickly_on_ground(self->grid, kept->point);
            kept->is_kept = true;
            next = kept->point;
        }
        if (first == end && ng_bends_hide_between_cells(self->grid) && !add_hidden_bends(self, from, next))
            return false;
        if (!polyline_add(&self->spare, self->allocator, next)) return false;
        if (end == self->profile.count) return true;
        from = next;
        first = end + 1;
    }
}

/* A centre has its floor's height already. */
static ng_vec3 exact_corner(const smoother *self, ng_vec3 point) {
    ng_cell cell = {floor_cell(point.x), floor_cell(point.z)};
    table_cell floor;
    bool is_center = vec2_distance_squared(from_above(point), center_of(cell)) < TOUCH * TOUCH / 16;
    if (is_center && grid_floor_near(self->grid, cell, point.y, &floor))
        return at_height(from_above(point), grid_floor_height(self->grid, floor));
    return ng_quickly_on_ground(self->grid, point);
}

/* The ends were put on the ground when they were located. */
void ng_put_corners_on_ground(smoother *self) {
    for (size_t n = 1; n + 1 < self->line.count; n++) self->line.items[n] = exact_corner(self, self->line.items[n]);
}

bool ng_drape_legs(smoother *self) {
    const ng_vec3 *line = self->line.items;
    self->spare.count = 0;
    bool ok = polyline_add(&self->spare, self->allocator, line[0]);
    for (size_t n = 1; ok && n < self->line.count; n++)
        ok = drape_leg(self, self->spare.items[self->spare.count - 1], line[n]);
    return ok && adopt_spare(self);
}

bool ng_drape_line(smoother *self) {
    ng_put_corners_on_ground(self);
    return ng_drape_legs(self);
}

/* Draping again gives the new points their heights, and adds what bends lie between them. */
bool ng_space_on_ground(smoother *self, double spacing) {
    const ng_vec3 *line = self->line.items;
    self->spare.count = 0;
    bool ok = true;
    for (size_t n = 0; n + 1 < self->line.count; n++) {
        size_t pieces = pieces_for_spacing(self->grid, spacing, line + n);
        for (size_t piece = 0; ok && piece < pieces; piece++)
            ok = polyline_add(&self->spare, self->allocator,
                              vec3_mix(line[n], line[n + 1], (double)piece / (double)pieces));
    }
    return ok && polyline_add(&self->spare, self->allocator, line[self->line.count - 1]) && adopt_spare(self) &&
           ng_drape_line(self);
}
