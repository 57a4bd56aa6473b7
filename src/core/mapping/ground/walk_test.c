#include "core/mapping/ground/walk_test.h"

/* A steep stretch that rises faster than this is called a wall or a ledge. */
#define WALL_SLOPE 5.0

typedef struct walk {
    const walk_limits *limits;
    const section *first, *end;
    vec2 from, way;
    double length;

    double at;
    const section *support; /* NULL over a gap. */
    double brink_height;    /* Where it last stepped down from. Within a crack's width it may step up from there. */
    double brink_until;
    double safe_at;
    walk_test result;
} walk;

static bool cut_facet(const walk *self, const binned_facet *found, section *made) {
    const ng_vec3 *corners = found->shape.corners;
    double sides[3];
    for (int n = 0; n < 3; n++) sides[n] = vec2_cross(self->way, vec2_sub(from_above(corners[n]), self->from));
    if ((sides[0] > 0) == (sides[1] > 0) && (sides[1] > 0) == (sides[2] > 0)) return false;
    double along[2] = {0, 0};
    double heights[2] = {0, 0};
    bool rims[2] = {false, false};
    for (int n = 0; n < 3; n++) {
        int next = n == 2 ? 0 : n + 1;
        bool is_left = sides[n] > 0;
        if (is_left == (sides[next] > 0)) continue;
        int right = is_left ? next : n;
        int left = is_left ? n : next;
        ng_vec3 point = vec3_mix(corners[right], corners[left], sides[right] / (sides[right] - sides[left]));
        along[is_left] = vec2_dot(self->way, vec2_sub(from_above(point), self->from));
        heights[is_left] = point.y;
        rims[is_left] = found->shape.rims >> n & 1;
    }
    int first = along[1] < along[0];
    double run = along[!first] - along[first];
    if (along[!first] < -SAME_PLACE || along[first] > self->length + SAME_PLACE) return false;
    double slope = run > SAME_PLACE ? (heights[!first] - heights[first]) / run : 0;
    *made = (section){along[first], along[!first], heights[first], heights[!first], slope, found->is_steep,
                      rims[first],  rims[!first],  found};
    return true;
}

static void cut_ground(walk_tester *self, walk *made, vec2 to, band wanted) {
    triangle_bins *ground = self->bins;
    /* Facets are filed with some slack, so a walk that ends on a square's border need not look beyond it. */
    vec2 low = {NG_MIN(made->from.x, to.x), NG_MIN(made->from.z, to.z)};
    vec2 high = {NG_MAX(NG_MAX(made->from.x, to.x) - SAME_PLACE, low.x),
                 NG_MAX(NG_MAX(made->from.z, to.z) - SAME_PLACE, low.z)};
    cell_bounds squares = bins_squares_under(ground, low, high);
    cell_bounds bins = bins_of_squares(squares);
    uint32_t visit = ++ground->visits;
    const bin_key heights = wanted_heights(ground, wanted);
    self->sections.count = 0;
    for (int32_t row = bins.first_k; row <= bins.last_k; row++) {
        for (int32_t column = bins.first_i; column <= bins.last_i; column++) {
            uint32_t wanted_squares = squares_in_bin(squares, column, row);
            const uint32_t *bin = bin_of_square(ground, column, row);
            size_t count = 0;
            if (bin[0] == bin[1]) continue;
            if (!NG_RESERVE(ground->allocator, self->near, (size_t)(bin[1] - bin[0])) ||
                !NG_RESERVE(ground->allocator, self->sections, self->sections.count + (bin[1] - bin[0]))) {
                self->out_of_memory = true;
                continue;
            }
            uint32_t *near = self->near.items;
            for (const bin_entry *entry = ground->entries.items + bin[0], *end = ground->entries.items + bin[1];
                 entry < end; entry++) {
                near[count] = entry->facet;
                count += is_key_wanted(entry->key, heights, wanted_squares);
            }
            for (size_t n = 0; n < count; n++) {
                binned_facet *found = &ground->facets.items[near[n]];
                if (found->visit == visit) continue;
                found->visit = visit;
                self->sections.count += cut_facet(made, found, &self->sections.items[self->sections.count]);
            }
        }
    }
    made->first = self->sections.items;
    made->end = self->sections.count > 0 ? made->first + self->sections.count : made->first;
}

void ng_cut_ground(walk_tester *self, vec2 from, vec2 to, band heights) {
    walk line = {.from = from, .way = vec2_unit(vec2_sub(to, from)), .length = vec2_distance(from, to)};
    cut_ground(self, &line, to, heights);
}

static double height_at(const section *self, double at) {
    return self->from_height + self->slope * (ng_clamp(at, self->from, self->to) - self->from);
}

static bool lies_ahead(const section *self, double at) {
    return self->from <= at + SAME_PLACE && self->to > at + SAME_PLACE && !is_upright(self);
}

/* The highest section that the next bit of the walk can step onto. */
static const section *choose_support(const walk *self, double top) {
    const section *best = NULL;
    double best_height = -INFINITY;
    for (const section *each = self->first; each != self->end; each++) {
        if (!lies_ahead(each, self->at)) continue;
        double here = height_at(each, self->at);
        if (here > top + self->limits->step || here < self->result.height - self->limits->step) continue;
        double just_ahead = height_at(each, self->at + SAME_PLACE);
        if (just_ahead < best_height || (just_ahead == best_height && each->is_steep)) continue;
        best = each;
        best_height = just_ahead;
    }
    return best;
}

/* NG_PLACE_FREE if nothing is between two heights where the walk is. */
static uint32_t obstruction(const walk *self, band body) {
    uint32_t found = NG_PLACE_FREE;
    for (const section *each = self->first; each != self->end; each++) {
        if (each->from > self->at + SAME_PLACE || each->to < self->at - SAME_PLACE) continue;
        double one = is_upright(each) ? each->from_height : height_at(each, self->at);
        double other = is_upright(each) ? each->to_height : one;
        if (NG_MAX(one, other) <= body.low || NG_MIN(one, other) >= body.high) continue;
        if (NG_MIN(one, other) <= body.low) return NG_PLACE_NEAR_WALL;
        found = NG_PLACE_TOO_LOW;
    }
    return found;
}

/* The next place where a section begins or ends, comes up through the support, or comes down onto the head. */
static double next_change(const walk *self) {
    double slope = self->support ? self->support->slope : 0;
    double next = self->length;
    for (const section *each = self->first; each != self->end; each++) {
        double change = each->from > self->at + SAME_PLACE ? each->from : each->to;
        if (change > self->at + SAME_PLACE) next = NG_MIN(next, change);
        if (!lies_ahead(each, self->at) || each->slope == slope) continue;
        double above = height_at(each, self->at) - self->result.height;
        double meets_at = above > self->limits->step ? self->limits->height - HEIGHT_SLACK : 0;
        change = self->at + (meets_at - above) / (each->slope - slope);
        if (change > self->at) next = NG_MIN(next, NG_MAX(change, self->at + 2 * SAME_PLACE));
    }
    return next;
}

/* Notes a height on a stretch that it cannot stand on. False once that is more than a step high. */
static bool stays_within_step(walk *self, double height) {
    band *stretch = &self->result.stretch;
    *stretch = (band){NG_MIN(stretch->low, height), NG_MAX(stretch->high, height)};
    return stretch->high - stretch->low <= self->limits->step;
}

static uint32_t reason_of(const section *steep) {
    if (fabs(steep->slope) < WALL_SLOPE) return NG_PLACE_NEAR_SLOPE;
    return steep->slope > 0 ? NG_PLACE_NEAR_WALL : NG_PLACE_NEAR_LEDGE;
}

/* Steps up or down onto the next support. False if it cannot. */
static bool change_support(walk *self) {
    walk_test *result = &self->result;
    double top = self->at < self->brink_until ? NG_MAX(result->height, self->brink_height) : result->height;
    bool was_steep = self->support && self->support->is_steep;
    if (self->at < self->length) self->support = choose_support(self, top);
    double height = self->support ? height_at(self->support, self->at) : result->height;
    uint32_t found = obstruction(
        self, (band){NG_MIN(top, height) + self->limits->step, NG_MAX(result->height, height) + self->limits->height});
    if (found != NG_PLACE_FREE) {
        if (self->safe_at == self->at || result->reason == NG_PLACE_NEAR_SLOPE) result->reason = found;
        return false;
    }
    if (height < result->height - HEIGHT_SLACK) {
        self->brink_height = result->height;
        self->brink_until = self->at + self->limits->crack;
    }
    result->height = height;
    bool is_steep = self->support && self->support->is_steep;
    if (self->safe_at == self->at) result->reason = is_steep ? reason_of(self->support) : NG_PLACE_NEAR_LEDGE;
    return (!was_steep && !is_steep) || stays_within_step(self, height);
}

/* Follows the support to the next change. False if it cannot. */
static bool follow_support(walk *self, double *gap) {
    double next = next_change(self);
    *gap = self->support ? 0 : *gap + next - self->at;
    self->at = next;
    if (!self->support) return *gap <= self->limits->crack;
    walk_test *result = &self->result;
    result->height = height_at(self->support, next);
    if (self->support->is_steep) return stays_within_step(self, result->height);
    self->safe_at = next;
    result->last_safe = at_height(vec2_along(self->from, self->way, next), result->height);
    result->stretch = (band){result->height, result->height};
    return true;
}

/* With `ends_on_gentle` it arrives as soon as it is on ground that it can walk, and only then. */
static walk_test walk_to(walk_tester *self, ng_vec3 from, vec2 to, bool ends_on_gentle) {
    walk state = {
        .limits = self->bins->limits,
        .from = from_above(from),
        .way = vec2_unit(vec2_sub(to, from_above(from))),
        .length = vec2_distance(from_above(from), to),
        .result = {.height = from.y, .last_safe = from, .reason = NG_PLACE_NEAR_WALL, .stretch = {from.y, from.y}}};
    double rise = state.limits->step + limits_rise_within(state.limits, state.length);
    cut_ground(self, &state, to, (band){from.y - rise, from.y + state.limits->height + rise});
    double gap = 0;
    while (change_support(&state)) {
        state.result.arrives = ends_on_gentle ? state.support && !state.support->is_steep : state.at >= state.length;
        if (state.result.arrives || state.at >= state.length || !follow_support(&state, &gap)) break;
    }
    if (state.result.arrives && state.support && state.support->is_steep) state.result.steep = state.support->facet;
    return state.result;
}

walk_test ng_test_walk_to(walk_tester *self, ng_vec3 from, vec2 to) {
    return walk_to(self, from, to, false);
}

bool ng_is_on_low_stretch(walk_tester *self, ng_vec3 point, const binned_facet *steep) {
    const walk_limits *body = self->bins->limits;
    vec2 uphill = vec2_unit(steep->gradient);
    walk_test up = walk_to(self, point, vec2_along(from_above(point), uphill, limits_longest_stretch(body)), true);
    if (!up.arrives) return false;
    walk_test down = walk_to(self, point, vec2_along(from_above(point), uphill, -limits_longest_stretch(body)), true);
    return down.arrives &&
           NG_MAX(up.stretch.high, down.stretch.high) - NG_MIN(up.stretch.low, down.stretch.low) <= body->step;
}
