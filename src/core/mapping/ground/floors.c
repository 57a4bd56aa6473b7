#include "core/mapping/ground/floors.h"

#include "core/geometry/angles.h"

#include <string.h>

/* Whether a line meets the way from a centre to the next along x. Both are seen from that centre. */
NG_INLINE bool meets_side(vec2 a, vec2 b) {
    if (NG_MIN(a.z, b.z) > TOUCH || NG_MAX(a.z, b.z) < -TOUCH) return false;
    vec2 along = vec2_sub(b, a);
    double first = vec2_cross(along, a);
    double second = first + along.z;
    double slack = TOUCH * (fabs(along.x) + fabs(along.z));
    return NG_MIN(first, second) <= slack && NG_MAX(first, second) >= -slack;
}

static void note_edge(const build_tile *self, ng_vec3 a, ng_vec3 b, uint64_t slices) {
    vec2 corner = tile_center(self, (ng_cell){0, 0});
    int32_t first_row = NG_MAX(floor_cell(NG_MIN(a.z, b.z) - corner.z - TOUCH), 0);
    int32_t last_row = NG_MIN(floor_cell(NG_MAX(a.z, b.z) - corner.z + TOUCH), self->rect.depth - 1);
    for (int32_t row = first_row; row <= last_row; row++) {
        double low = INFINITY;
        double high = -INFINITY;
        widen_to_line(a, b, corner.z + row - TOUCH, corner.z + row + 1 + TOUCH, &low, &high);
        int32_t last = NG_MIN(floor_cell(high - corner.x + TOUCH), self->rect.width - 1);
        for (int32_t i = NG_MAX(floor_cell(low - corner.x - TOUCH), 0); i <= last; i++) {
            tile_cell *cell = tile_cell_at(self, (ng_cell){i, row});
            vec2 from = {a.x - corner.x - i, a.z - corner.z - row};
            vec2 to = {b.x - corner.x - i, b.z - corner.z - row};
            cell->square_edges |= slices;
            if (meets_side(from, to)) cell->side_edges[EAST] |= slices;
            if (meets_side((vec2){from.z, from.x}, (vec2){to.z, to.x})) cell->side_edges[NORTH] |= slices;
        }
    }
}

static void note_edges_of(const build_tile *self, const binned_facet *found) {
    if (!found->is_steep && !found->shape.rims) return;
    bounding_box bounds = facet_bounds(&found->shape);
    uint64_t slices = slices_between(self->limits, bounds.low.y, bounds.high.y);
    for (int n = 0; n < 3; n++) {
        if (found->is_steep || is_edge(found, n))
            note_edge(self, found->shape.corners[n], found->shape.corners[(n + 1) % 3], slices);
    }
}

void ng_note_edges(const build_tile *self) {
    for (size_t n = 0; n < self->bins.facets.count; n++) note_edges_of(self, &self->bins.facets.items[n]);
}

static double steepness_of(const build_tile *self, uint32_t number) {
    vec2 gradient = self->bins.facets.items[number].gradient;
    return vec2_dot(gradient, gradient);
}

/* Of hits at one height the flattest comes last, and so is the one that is stood on. */
static bool comes_before(const build_tile *self, const tile_hit *a, const tile_hit *b) {
    return a->height != b->height ? a->height < b->height : steepness_of(self, a->facet) > steepness_of(self, b->facet);
}

static void add_hits_of_row(build_tile *self, uint32_t number, int32_t row, const row_cut *cut) {
    int32_t first = NG_MAX(floor_cell(cut->left.x - 0.5), self->rect.i);
    int32_t last = NG_MIN(ceil_cell(cut->right.x - 0.5), self->rect.i + self->rect.width - 1);
    while (first <= last && !cut_holds(cut, first + 0.5)) first++;
    while (first <= last && !cut_holds(cut, last + 0.5)) last--;
    if (first > last) return;
    if (!NG_RESERVE(self->allocator, self->hits, self->hits.count + (size_t)(last - first + 1))) {
        self->out_of_memory = true;
        return;
    }
    tile_hit *hits = self->hits.items;
    tile_cell *cell = tile_cell_at(self, (ng_cell){first - self->rect.i, row});
    double slope = (cut->right.y - cut->left.y) / (cut->right.x - cut->left.x);
    tile_hit fresh = {.facet = number, .entry = cut_entry(&self->bins.facets.items[number].shape, cut)};
    uint32_t count = (uint32_t)self->hits.count;
    for (int32_t i = first; i <= last; i++, cell++) {
        fresh.height = cut->left.y + slope * (i + 0.5 - cut->left.x);
        uint32_t *link = &cell->hits;
        while (*link && comes_before(self, &hits[*link], &fresh)) link = &hits[*link].above;
        fresh.above = *link;
        hits[count] = fresh;
        *link = count++;
    }
    self->hits.count = count;
}

static void add_hits(build_tile *self, uint32_t number) {
    const facet *shape = &self->bins.facets.items[number].shape;
    bounding_box bounds = facet_bounds(shape);
    int32_t first = NG_MAX(floor_cell(bounds.low.z - 0.5), self->rect.k);
    int32_t last = NG_MIN(floor_cell(bounds.high.z - 0.5), self->rect.k + self->rect.depth - 1);
    for (int32_t k = first; k <= last; k++) {
        row_cut cut;
        if (facet_cut_row(shape, k + 0.5, &cut)) add_hits_of_row(self, number, k - self->rect.k, &cut);
    }
}

/* Follows a steep surface for two cells, and returns the last height at which it is still steep and uncovered. */
static double steep_height_along(const build_tile *self, ng_cell place, const tile_hit *from, int direction) {
    for (int steps = 0; steps < 2 && tile_holds(self, place = cell_step(place, direction)); steps++) {
        vec2 gradient = self->bins.facets.items[from->facet].gradient;
        double rise = vec2_dot(gradient, (vec2){step_i[direction], step_k[direction]});
        double expected = from->height + rise;
        const tile_hit *next = NULL;
        for (uint32_t n = tile_cell_at(self, place)->hits; n; n = self->hits.items[n].above) {
            if (self->hits.items[n].height < expected + self->limits->height) next = &self->hits.items[n];
        }
        if (!next || !self->bins.facets.items[next->facet].is_steep || fabs(next->height - expected) > fabs(rise) / 2)
            break;
        from = next;
    }
    return from->height;
}

/* Most steep stretches are plainly too high from the cells alone. */
static bool is_on_low_stretch(build_tile *self, ng_cell place, const tile_hit *hit) {
    vec2 uphill = vec2_unit(self->bins.facets.items[hit->facet].gradient);
    int direction = direction_of((int32_t)(uphill.x * 2.6), (int32_t)(uphill.z * 2.6));
    if (direction >= NO_DIRECTION) return true;
    if (steep_height_along(self, place, hit, direction) - steep_height_along(self, place, hit, opposite_of(direction)) >
        self->limits->step)
        return false;
    return ng_is_on_low_stretch(&self->tester, at_height(tile_center(self, place), hit->height),
                                &self->bins.facets.items[hit->facet]);
}

/* `link` is where it goes in its cell's list. There must be room. */
static tile_floor *insert_floor(build_tile *self, uint32_t *link, ng_cell place, double height, uint32_t facet_number) {
    tile_floor *made = &self->floors.items[self->floors.count];
    *made = (tile_floor){.height = height,
                         .above = *link,
                         .facet = facet_number,
                         .room_squared = INFINITY,
                         .i = (int16_t)place.i,
                         .k = (int16_t)place.k};
    *link = (uint32_t)self->floors.count++;
    return made;
}

static void find_floors_of_cell(build_tile *self, ng_cell place) {
    int32_t solids = 0;
    uint32_t *link = &tile_cell_at(self, place)->floors;
    for (uint32_t n = tile_cell_at(self, place)->hits; n; n = self->hits.items[n].above) {
        const tile_hit *hit = &self->hits.items[n];
        solids += hit->entry;
        if (solids > 0 || (hit->above && self->hits.items[hit->above].height - hit->height < self->limits->height))
            continue;
        bool is_steep = self->bins.facets.items[hit->facet].is_steep;
        if (is_steep && !is_on_low_stretch(self, place, hit)) continue;
        tile_floor *made = insert_floor(self, link, place, hit->height, hit->facet);
        made->is_uneven = is_steep;
        link = &made->above;
    }
}

enum { LEVELS = 1024 };

/* Roughly from the top down, so that a hit seldom has to pass others to its place in a cell's list. The queue must
 * have room for the facets, and for a count of each level after them. */
static void order_facets(build_tile *self) {
    const binned_facet *facets = self->bins.facets.items;
    size_t count = self->bins.facets.count;
    band all = {INFINITY, -INFINITY};
    for (size_t n = 0; n < count; n++)
        all = (band){NG_MIN(all.low, facets[n].shape.corners[0].y), NG_MAX(all.high, facets[n].shape.corners[0].y)};
    double scale = (LEVELS - 1) / (all.high - all.low + 1);
    uint32_t *ends = memset(self->queue.items + count, 0, LEVELS * sizeof *ends);
    for (size_t n = 0; n < count; n++) ends[(int)((all.high - facets[n].shape.corners[0].y) * scale)]++;
    for (int level = 1; level < LEVELS; level++) ends[level] += ends[level - 1];
    for (uint32_t n = (uint32_t)count; n-- > 0;)
        self->queue.items[--ends[(int)((all.high - facets[n].shape.corners[0].y) * scale)]] = n;
}

void ng_find_floors(build_tile *self) {
    self->out_of_memory |= !NG_RESERVE(self->allocator, self->queue, self->bins.facets.count + LEVELS);
    if (self->out_of_memory) return;
    order_facets(self);
    for (size_t n = 0; n < self->bins.facets.count; n++) add_hits(self, self->queue.items[n]);
    self->out_of_memory |= !NG_RESERVE(self->allocator, self->floors, self->hits.count);
    for (int32_t k = 0; k < self->rect.depth && !self->out_of_memory; k++) {
        for (int32_t i = 0; i < self->rect.width; i++) find_floors_of_cell(self, (ng_cell){i, k});
    }
}

static const int one_way_each[] = {EAST, NORTH, NORTH_EAST, NORTH_WEST};

static bool has_hit_between(const build_tile *self, ng_cell place, double low, double high) {
    for (uint32_t n = tile_cell_at(self, place)->hits; n; n = self->hits.items[n].above) {
        if (self->hits.items[n].height > low) return self->hits.items[n].height < high;
    }
    return false;
}

static ng_cell cell_along(ng_cell from, int direction, int32_t cells) {
    return (ng_cell){from.i + cells * step_i[direction], from.k + cells * step_k[direction]};
}

static double height_in_crack(const tile_floor *from, const tile_floor *to, int32_t number, int32_t count) {
    return from->height + (to->height - from->height) * number / (count + 1);
}

/* As the bottom of a valley is. */
static bool is_walked_to(build_tile *self, const tile_floor *from, ng_cell place) {
    if (!tile_floor_near(self, place, from->height, self->limits->height)) return false;
    walk_test taken = ng_test_walk_to(&self->tester, tile_floor_point(self, from), tile_center(self, place));
    return !taken.arrives || tile_floor_near(self, place, taken.height, self->limits->step);
}

/* The `count` centres between two floors get floors too, if they are all in a crack that a walk test crosses. */
static bool try_bridge(build_tile *self, const tile_floor *from, const tile_floor *to, int direction, int32_t count) {
    for (int32_t n = 1; n <= count; n++) {
        double height = height_in_crack(from, to, n, count);
        if (has_hit_between(self, cell_along(place_of(from), direction, n),
                            NG_MIN(from->height, to->height) - self->limits->step, height + self->limits->height))
            return false;
    }
    for (int32_t n = 1; n <= count; n++) {
        if (is_walked_to(self, from, cell_along(place_of(from), direction, n))) return false;
    }
    walk_test over = ng_test_walk_to(&self->tester, tile_floor_point(self, from), tile_center(self, place_of(to)));
    if (!over.arrives || fabs(over.height - to->height) > self->limits->step) return false;
    for (int32_t n = 1; n <= count; n++) {
        ng_cell place = cell_along(place_of(from), direction, n);
        tile_floor made = {.height = height_in_crack(from, to, n, count),
                           .facet = from->facet,
                           .i = (int16_t)place.i,
                           .k = (int16_t)place.k};
        if (!NG_APPEND(self->allocator, self->bridges, made)) self->out_of_memory = true;
    }
    return true;
}

static void bridge_crack(build_tile *self, const tile_floor *from, int direction) {
    const walk_limits *body = self->limits;
    for (int32_t count = 1; count <= limits_cells_in_crack(body); count++) {
        ng_cell beyond = cell_along(place_of(from), direction, count + 1);
        ng_cell last = cell_along(place_of(from), direction, count);
        if (!tile_holds(self, beyond) || tile_floor_near(self, last, from->height, body->step - HEIGHT_SLACK) ||
            has_hit_between(self, last, from->height - body->step, from->height + body->height))
            return;
        uint32_t to = tile_floor_near(self, beyond, from->height, limits_rise_within(body, count + 1));
        if (to && !self->floors.items[to].is_uneven &&
            try_bridge(self, from, &self->floors.items[to], direction, count))
            return;
    }
}

/* A floor at the bottom of a crack gives way to the one that spans it. */
static void add_bridge(build_tile *self, const tile_floor *bridge) {
    uint32_t number = tile_floor_near(self, place_of(bridge), bridge->height, self->limits->height);
    tile_floor *old = &self->floors.items[number];
    if (!number) {
        uint32_t *link = &tile_cell_at(self, place_of(bridge))->floors;
        while (*link && self->floors.items[*link].height < bridge->height) link = &self->floors.items[*link].above;
        insert_floor(self, link, place_of(bridge), bridge->height, bridge->facet)->is_uneven = true;
    } else if (old->height <= bridge->height - self->limits->step) {
        old->height = bridge->height;
        old->facet = bridge->facet;
        old->is_uneven = true;
    }
}

/* The height of the next floor that is within a step of another's, as far on as a crack can be wide; else infinity. */
static double next_height(const build_tile *self, const tile_floor *from, int direction) {
    for (int32_t cells = 1; cells <= limits_cells_in_crack(self->limits); cells++) {
        ng_cell place = cell_along(place_of(from), direction, cells);
        uint32_t floor = tile_holds(self, place) ? tile_floor_near(self, place, from->height, self->limits->step) : 0;
        if (floor) return self->floors.items[floor].height;
    }
    return INFINITY;
}

/* The length of the gap round a point, along a line that reaches `reach` each way. Infinite if it is in none. */
static double gap_along(build_tile *self, ng_vec3 middle, vec2 way, double reach) {
    band heights = {middle.y - self->limits->step, middle.y + self->limits->step};
    ng_cut_ground(&self->tester, vec2_along(from_above(middle), way, -reach),
                  vec2_along(from_above(middle), way, reach), heights);
    band gap = {-INFINITY, INFINITY};
    for (size_t n = 0; n < self->tester.sections.count; n++) {
        const section *each = &self->tester.sections.items[n];
        if (each->is_steep) continue;
        if (each->from < reach && each->to > reach && each->from_height >= heights.low) return INFINITY;
        if (each->to <= reach && each->to_height >= heights.low && each->to_height <= heights.high)
            gap.low = NG_MAX(gap.low, each->to);
        if (each->from >= reach && each->from_height >= heights.low && each->from_height <= heights.high)
            gap.high = NG_MIN(gap.high, each->from);
    }
    return gap.high - gap.low;
}

/* In how many of some directions a crack leads away from a point. */
static int count_cracks_around(build_tile *self, ng_vec3 middle) {
    enum { WAYS = 24 };
    double widest = 1.1 * self->limits->crack;
    int count = 0;
    for (int n = 0; n < WAYS; n++) {
        vec2 way;
        ng_sin_cos_degrees(360.0 * n / WAYS, &way.z, &way.x);
        ng_vec3 along = at_height(vec2_along(from_above(middle), way, 1.3 * self->limits->crack), middle.y);
        count += gap_along(self, along, left_of(way), widest) <= widest;
    }
    return count;
}

/* Where two cracks cross, the gap is wider than either. It has floors close by nearly all round, as a hole has too. */
static bool is_in_crossing(build_tile *self, const tile_floor *middle) {
    ng_cell place = place_of(middle);
    if (!tile_holds(self, place) || tile_floor_near(self, place, middle->height, self->limits->step)) return false;
    if (has_hit_between(self, place, middle->height - self->limits->step, middle->height + self->limits->height))
        return false;
    int open = 0;
    double lowest = middle->height;
    for (size_t n = 0; n < NG_COUNT(one_way_each); n++) {
        double ahead = next_height(self, middle, one_way_each[n]);
        double behind = next_height(self, middle, opposite_of(one_way_each[n]));
        open += isinf(ahead + behind) != 0;
        if (open > 1) return false;
        lowest = NG_MIN(lowest, NG_MIN(ahead, behind));
    }
    /* A bottom that can be stepped onto from any side is ground like any other. */
    return !has_hit_between(self, place, lowest - self->limits->step, middle->height) &&
           count_cracks_around(self, tile_floor_point(self, middle)) >= 2;
}

/* One that is about level with it, as the brink of a crack is. */
NG_INLINE bool is_beside_edge(const build_tile *self, const tile_floor *floor) {
    const tile_cell *cell = tile_cell_at(self, place_of(floor));
    uint64_t edges = cell->square_edges | cell[-(floor->i > 0)].square_edges;
    double reach = limits_rise_within(self->limits, 1.5);
    return edges && (edges & slices_between(self->limits, floor->height - reach, floor->height + reach));
}

static void bridge_crossing(build_tile *self, const tile_floor *from, int direction) {
    tile_floor beside = *from;
    for (int32_t n = 0; n < limits_cells_in_crack(self->limits); n++) {
        beside.i = (int16_t)(beside.i + step_i[direction]);
        beside.k = (int16_t)(beside.k + step_k[direction]);
        if (!is_in_crossing(self, &beside)) return;
        if (!NG_APPEND(self->allocator, self->bridges, beside)) self->out_of_memory = true;
    }
}

static void add_bridges(build_tile *self) {
    self->out_of_memory |= !NG_RESERVE(self->allocator, self->floors, self->floors.count + self->bridges.count);
    for (size_t n = 0; n < self->bridges.count && !self->out_of_memory; n++) add_bridge(self, &self->bridges.items[n]);
    self->bridges.count = 0;
}

void ng_bridge_cracks(build_tile *self) {
    for (uint32_t number = 1; number < self->floors.count; number++) {
        const tile_floor *from = &self->floors.items[number];
        if (from->is_uneven || !is_beside_edge(self, from)) continue;
        for (size_t n = 0; n < NG_COUNT(one_way_each); n++) bridge_crack(self, from, one_way_each[n]);
    }
    add_bridges(self);
    for (uint32_t number = 1; number < self->floors.count; number++) {
        const tile_floor *from = &self->floors.items[number];
        if (!is_beside_edge(self, from)) continue;
        for (int d = 0; d < DIRECTIONS; d++) bridge_crossing(self, from, d);
    }
    add_bridges(self);
}
