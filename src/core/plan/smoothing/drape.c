#include "core/plan/smoothing/drape.h"

#include "core/queries/ground/heights.h"
#include "core/queries/ground/trail.h"

bool ng_bends_hide_between_cells(const ng_grid *grid) {
    return grid->probe.limits.step < 1.5 * NG_MAX(grid->probe.limits.gradient, 1);
}

/* The ground under a leg, at each sample of its trail, for as far as that has floors. */
typedef struct profile {
    trail at;
    int32_t count;
    float *own, *beside; /* The heights of a sample's floor, and of the next one on the side where the line passes. */
    float *low, *high;   /* The ground lies between these, up to the samples on either side. */
} profile;

static void take_sample(profile *self, bool runs_along_x) {
    const trail *at = &self->at;
    const terrain *ground = at->grid->terrain;
    vec2 offset = vec2_sub(trail_point_at(at, at->number), center_of(at->place));
    int side = runs_along_x ? (offset.z < 0 ? SOUTH : NORTH) : (offset.x < 0 ? WEST : EAST);
    table_cell beside = step_over(&ground->stack, at->floor, side);
    self->own[at->number] = ground->heights[trail_index(at)];
    self->beside[at->number] =
        ground->heights[terrain_index(ground, terrain_has_floor(ground, beside) ? beside : at->floor)];
}

/* Goes on for as long as the floors are walkable and no seam is near, where all that is needed lies in one sheet. */
NG_INLINE void take_samples_in_sheet(profile *self, bool runs_along_x) {
    enum { FRACTION = 32 };
    trail *at = &self->at;
    const cell_map map = at->grid->map;
    const float *heights = at->grid->terrain->heights;
    ptrdiff_t index = (ptrdiff_t)trail_index(at);
    if (!at->is_on_floor || map.unlike[index]) return;
    const int32_t shift = at->floor.k - at->place.k;
    const vec2 first = trail_point_at(at, at->number);
    const int64_t by_x = (int64_t)(at->step.x * 0x1p32);
    const int64_t by_z = (int64_t)(at->step.z * 0x1p32);
    int64_t x = (int64_t)(first.x * 0x1p32);
    int64_t z = (int64_t)((first.z + shift) * 0x1p32);
    int32_t number = at->number;
    for (const int32_t last = at->last; number < last; number++) {
        ptrdiff_t own = (ptrdiff_t)((z + by_z) >> FRACTION) * map.stride + (ptrdiff_t)((x + by_x) >> FRACTION);
        ptrdiff_t is_ahead = (ptrdiff_t)((runs_along_x ? z + by_z : x + by_x) >> (FRACTION - 1) & 1);
        ptrdiff_t beside = own + (2 * is_ahead - 1) * (runs_along_x ? map.stride : 1);
        if (NG_UNLIKELY(((map.neighbours[index] & map.neighbours[own]) ^ ALL_DIRECTION_BITS) | map.unlike[own])) {
            table_cell floor = {(int32_t)((x + by_x) >> FRACTION), (int32_t)((z + by_z) >> FRACTION)};
            if (map.unlike[own] || !terrain_has_floor(at->grid->terrain, floor)) break;
            *(runs_along_x ? &floor.k : &floor.i) += is_ahead ? 1 : -1;
            if (!terrain_has_floor(at->grid->terrain, floor)) beside = own;
        }
        self->own[number + 1] = heights[own];
        self->beside[number + 1] = heights[beside];
        index = own;
        x += by_x;
        z += by_z;
    }
    if (number == at->number) return;
    at->number = number;
    at->floor = (table_cell){(int32_t)(x >> FRACTION), (int32_t)(z >> FRACTION)};
    at->place = (ng_cell){at->floor.i, at->floor.k - shift};
}

/* False when there is no memory. */
static bool take_profile(smoother *self, profile *made, ng_vec3 from, ng_vec3 to) {
    trail *at = &made->at;
    bool has_floor = ng_trail_begin(at, self->grid, from, from_above(to));
    size_t room = (size_t)at->last + 1;
    if (!NG_RESERVE(self->allocator, self->profile, 4 * room)) return false;
    float *all = self->profile.items;
    *made = (profile){*at, 0, all, all + room, all + 2 * room, all + 3 * room};
    bool runs_along_x = fabs(at->step.x) >= fabs(at->step.z);
    for (; has_floor; has_floor = at->number < at->last && trail_advance(at)) {
        take_sample(made, runs_along_x);
        if (runs_along_x)
            take_samples_in_sheet(made, true);
        else
            take_samples_in_sheet(made, false);
        made->count = at->number + 1;
    }
    return true;
}

/* The edge of a stair lies anywhere between two samples, and a ridge may rise up to `least` above both. */
static bool bound_samples(const float *restrict own, const float *restrict beside, float *restrict low,
                          float *restrict high, int32_t count, float least, float widest) {
    int32_t is_too_wide = 0;
    for (int32_t n = 1; n < count - 1; n++) {
        float middle = (own[n] + beside[n]) / 2;
        float lows[] = {NG_MIN(own[n - 1], beside[n - 1]), NG_MIN(own[n], beside[n]), NG_MIN(own[n + 1], beside[n + 1]),
                        middle - least};
        float highs[] = {NG_MAX(own[n - 1], beside[n - 1]), NG_MAX(own[n], beside[n]),
                         NG_MAX(own[n + 1], beside[n + 1]), middle + least};
        for (int half = 0; half < 2; half++) {
            lows[half] = NG_MIN(lows[half], lows[half + 2]);
            highs[half] = NG_MAX(highs[half], highs[half + 2]);
        }
        low[n] = NG_MIN(lows[0], lows[1]);
        high[n] = NG_MAX(highs[0], highs[1]);
        is_too_wide |= high[n] - low[n] > widest;
    }
    return is_too_wide;
}

static ng_vec3 point_of_sample(const profile *self, int32_t number) {
    return at_height(trail_point_at(&self->at, number), self->own[number]);
}

/* On a steep plane the floors differ by much, and yet tell the height closely. */
static void bound_by_relief(profile *self, int32_t number) {
    const ng_grid *grid = self->at.grid;
    ng_vec3 point = point_of_sample(self, number);
    trail at;
    if (!ng_trail_begin(&at, grid, point, from_above(point))) return;
    double doubt = NG_MAX(relief_roughness(ng_terrain_relief(grid->terrain, at.floor)), grid->probe.limits.step / 2);
    double height = trail_height(&at);
    self->low[number] = NG_MAX(self->low[number], (float)(height - doubt));
    self->high[number] = NG_MIN(self->high[number], (float)(height + doubt));
}

static void bound_profile(profile *self) {
    const walk_limits *body = &self->at.grid->probe.limits;
    const float widest = (float)(1.4 * body->step);
    if (!bound_samples(self->own, self->beside, self->low, self->high, self->count,
                       (float)NG_MIN(body->gradient, body->step) / 2, widest))
        return;
    for (int32_t n = 1; n < self->count - 1; n++) {
        if (self->high[n] - self->low[n] > widest) bound_by_relief(self, n);
    }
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
    if (!take_profile(self, &ground, from, to)) return false;
    bound_profile(&ground);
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
