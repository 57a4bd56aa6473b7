#include "core/queries/ground/profile.h"
#include "core/queries/sparse/sections.h"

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

bool ng_take_profile(profile *made, profile_scratch *scratch, const ng_allocator *allocator, const ng_grid *grid,
                     ng_vec3 from, ng_vec3 to) {
    trail *at = &made->at;
    if (grid->sparse) *at = trail_of_line(grid, from_above(from), from_above(to));
    bool has_floor = !grid->sparse && ng_trail_begin(at, grid, from, from_above(to));
    size_t room = (size_t)at->last + 1;
    if (!NG_RESERVE(allocator, *scratch, 4 * room)) return false;
    float *all = scratch->items;
    *made = (profile){*at, 0, all, all + room, all + 2 * room, all + 3 * room};
    if (grid->sparse) {
        made->beside = made->own;
        made->count = ng_sample_sections(grid, at_height(at->from, from.y), trail_point_at(at, at->last),
                                         (line_samples){made->own, made->low, made->high, at->last});
    }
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

/* On a steep plane the floors differ by much, and yet tell the height closely. */
static void bound_by_relief(profile *self, int32_t number) {
    const ng_grid *grid = self->at.grid;
    ng_vec3 point = point_of_sample(self, number);
    const float *own = self->own + number;
    double height = *own;
    double roughness = fabsf(own[1] - 2 * own[0] + own[-1]);
    trail at;
    if (!grid->sparse) {
        if (!ng_trail_begin(&at, grid, point, from_above(point))) return;
        roughness = relief_roughness(ng_terrain_relief(grid->terrain, at.floor));
        height = trail_height(&at);
    }
    double doubt = NG_MAX(roughness, grid->probe.limits.step / 2);
    self->low[number] = NG_MAX(self->low[number], (float)(height - doubt));
    self->high[number] = NG_MIN(self->high[number], (float)(height + doubt));
}

void ng_bound_profile(profile *self) {
    const walk_limits *body = &self->at.grid->probe.limits;
    const float widest = (float)(1.4 * body->step);
    if (!bound_samples(self->own, self->beside, self->low, self->high, self->count,
                       (float)NG_MIN(body->gradient, body->step) / 2, widest))
        return;
    for (int32_t n = 1; n < self->count - 1; n++) {
        if (self->high[n] - self->low[n] > widest) bound_by_relief(self, n);
    }
}
