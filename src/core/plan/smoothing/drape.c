#include "core/plan/smoothing/drape.h"

#include "core/queries/ground/heights.h"

bool ng_bends_hide_between_cells(const ng_grid *grid) {
    return grid->probe.limits.step < 1.5 * NG_MAX(grid->probe.limits.gradient, 1);
}

NG_INLINE float distance_from_chord(const profile *self, int32_t number, float chord) {
    float under = self->high[number] - chord;
    float over = chord - self->low[number];
    return NG_MAX(under, over);
}

/* Of the samples between two, the furthest from their chord, if it is too far; else 0. */
static int32_t worst_sample(const profile *self, kept_sample from, kept_sample to) {
    const int32_t end = NG_MIN(to.number, self->count - 1);
    const float rise = (float)(to.point.y - from.point.y) / (float)(to.number - from.number);
    const float base = (float)from.point.y;
    /* Floats that are not negative are in the order of their bits, and so each can carry its sample's number. */
    const int32_t numbers = (int32_t)(((uint64_t)2 << highest_bit((uint64_t)(to.number - from.number))) - 1);
    int32_t most = 0;
    for (int32_t n = 1; n < end - from.number; n++) {
        float off = distance_from_chord(self, from.number + n, base + rise * (float)n);
        int32_t bits;
        memcpy(&bits, &off, sizeof bits);
        bits = (bits & ~numbers) | n;
        most = NG_MAX(most, bits);
    }
    int32_t worst = most & numbers;
    bool is_too_far = worst > 0 && distance_from_chord(self, from.number + worst, base + rise * (float)worst) >
                                       0.9 * self->at.grid->probe.limits.step;
    return is_too_far ? from.number + worst : 0;
}

/* The worst is mostly on a crease. One near it that is on a plane does as well, and needs no ray. */
static kept_sample keep_near(const profile *self, int32_t worst, int32_t first, int32_t last) {
    static const int32_t offsets[] = {0, 2, -2, 1, -1};
    const ng_grid *grid = self->at.grid;
    for (size_t n = 0; n < NG_COUNT(offsets); n++) {
        int32_t number = worst + offsets[n];
        if (number <= first || number >= NG_MIN(last, self->count - 1)) continue;
        const float *own = self->own + number;
        kept_sample made = {point_of_sample(self, number), number};
        if (fabsf(own[1] - own[-1]) < grid->probe.limits.step && ng_put_on_plane(grid, &made.point)) return made;
    }
    return (kept_sample){ng_exactly_on_ground(grid, point_of_sample(self, worst)), worst};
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

/* Douglas and Peucker's halving, from the front. */
static bool drape_leg(smoother *self, ng_vec3 from, ng_vec3 to) {
    profile ground;
    if (!ng_take_profile(&ground, &self->profile, self->allocator, self->grid, from, to)) return false;
    ng_bound_profile(&ground);
    self->kept.count = 0;
    bool ok = NG_APPEND(self->allocator, self->kept, (kept_sample){to, ground.at.last});
    for (kept_sample last = {from, 0}; ok && self->kept.count > 0;) {
        kept_sample next = self->kept.items[self->kept.count - 1];
        int32_t worst = worst_sample(&ground, last, next);
        if (worst > 0) {
            ok = NG_APPEND(self->allocator, self->kept, keep_near(&ground, worst, last.number, next.number));
            continue;
        }
        if (next.number == last.number + 1 && ng_bends_hide_between_cells(self->grid))
            ok = add_hidden_bends(self, last.point, next.point);
        ok = ok && polyline_add(&self->spare, self->allocator, next.point);
        last = next;
        self->kept.count--;
    }
    return ok;
}

/* A centre has its floor's height already. */
static ng_vec3 exact_corner(const smoother *self, ng_vec3 point) {
    ng_cell cell = {floor_cell(point.x), floor_cell(point.z)};
    table_cell floor;
    bool is_center = vec2_distance_squared(from_above(point), center_of(cell)) < TOUCH * TOUCH / 16;
    if (is_center && !self->grid->sparse && grid_floor_near(self->grid, cell, point.y, &floor))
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
