#include "core/mapping/ground/boundaries.h"

#include "core/mapping/ground/corners.h"
#include "core/mapping/ground/floors.h"

static double rise_of(const build_tile *self, const tile_floor *floor, int direction) {
    vec2 gradient = self->bins.facets.items[floor->facet].gradient;
    return direction == EAST ? gradient.x : gradient.z;
}

/* Slices are coarse, and those of other storeys are among them. The bins know better. */
static bool has_edge_between(const triangle_bins *bins, vec2 center, band heights) {
    cell_bounds square = bins_squares_under(bins, center, center);
    cell_bounds own = bins_of_squares(square);
    const uint32_t *bin = bin_of_square(bins, own.first_i, own.first_k);
    const uint32_t squares = squares_in_bin(square, own.first_i, own.first_k);
    const bin_key wanted = wanted_heights(bins, heights);
    for (const bin_entry *entry = bins->entries.items + bin[0], *end = bins->entries.items + bin[1]; entry < end;
         entry++) {
        if (!is_key_wanted(entry->key, wanted, squares)) continue;
        const binned_facet *found = &bins->facets.items[entry->facet];
        if (found->is_steep || found->shape.rims) return true;
    }
    return false;
}

/* The floor to the east or north that needs no walk test: their planes agree, and there is no edge in the body's way.
 */
NG_INLINE uint32_t plainly_joined(const build_tile *self, const tile_floor *from, int direction) {
    const walk_limits *body = self->limits;
    const tile_cell *own = tile_cell_at(self, place_of(from));
    /* The search goes on from where that for the floor below has ended. */
    uint32_t below = own->floors != (uint32_t)(from - self->floors.items) && from[-1].above == from - self->floors.items
                         ? from[-1].links[direction]
                         : 0;
    uint32_t first = below ? self->floors.items[below].above : own[direction == EAST ? 1 : self->rect.width].floors;
    uint32_t number = first;
    if (number && !own->side_edges[direction] && self->floors.items[number].facet == from->facet && !from->is_uneven &&
        !self->floors.items[number].is_uneven)
        return number;
    number = tile_floor_from(self, first, from->height + rise_of(self, from, direction), body->step);
    const tile_floor *to = &self->floors.items[number];
    if (!number || from->is_uneven || to->is_uneven) return 0;
    if (to->facet != from->facet && fabs(to->height - rise_of(self, to, direction) - from->height) > body->step)
        return 0;
    uint64_t edges = own->side_edges[direction];
    if (!edges) return number;
    band heights = {NG_MIN(from->height, to->height) + body->step, NG_MAX(from->height, to->height) + body->height};
    bool may_be_stopped = (edges & slices_between(body, heights.low, heights.high)) &&
                          has_edge_between(&self->bins, tile_center(self, place_of(from)), heights);
    return may_be_stopped ? 0 : number;
}

/* The floor that a walk test to the next centre ends on. If there is none, it notes the boundary point and returns 0.
 */
static uint32_t walk_on(build_tile *self, uint32_t number, int direction) {
    const tile_floor *from = &self->floors.items[number];
    ng_cell place = cell_step(place_of(from), direction);
    walk_test taken = ng_test_walk_to(&self->tester, tile_floor_point(self, from), tile_center(self, place));
    uint32_t reached = taken.arrives ? tile_floor_near(self, place, taken.height, self->limits->step) : 0;
    if (!reached) tile_add_boundary_point(self, number, taken.last_safe, taken.reason);
    return reached;
}

NG_INLINE void link_onwards(build_tile *self, uint32_t number, int direction) {
    tile_floor *from = &self->floors.items[number];
    if (!tile_holds(self, cell_step(place_of(from), direction))) return;
    uint32_t to = plainly_joined(self, from, direction);
    if (!to) to = walk_on(self, number, direction);
    if (!to) return;
    uint32_t *back = &self->floors.items[to].links[opposite_of(direction)];
    if (*back) {
        tile_add_boundary_point(self, number, tile_floor_point(self, from), NG_PLACE_TOO_LOW);
        return;
    }
    *back = number;
    from->links[direction] = to;
}

/* Where a link is missing although a walk test gets through, as it may over a sliver, the body is kept away all the
 * same.
 */
static void fence_off(build_tile *self, uint32_t number, int direction) {
    const tile_floor *from = &self->floors.items[number];
    ng_cell place = cell_step(place_of(from), direction);
    if (!tile_holds(self, place) || !walk_on(self, number, direction) || direction >= STRAIGHTS) return;
    tile_add_boundary_point(
        self, number,
        at_height(vec2_mix(tile_center(self, place_of(from)), tile_center(self, place), 0.5), from->height),
        NG_PLACE_NEAR_WALL);
}

static void find_other_boundary(build_tile *self, uint32_t number) {
    const tile_floor *floors = self->floors.items;
    const uint32_t *links = floors[number].links;
    if (!links[WEST]) fence_off(self, number, WEST);
    if (!links[SOUTH]) fence_off(self, number, SOUTH);
    if (links[EAST] && links[WEST] && floors[links[EAST]].links[NORTH] && floors[links[EAST]].links[SOUTH] &&
        floors[links[WEST]].links[NORTH] && floors[links[WEST]].links[SOUTH])
        return;
    /* Something may jut into a square of four centres, and leave two of its sides open. */
    for (int first = 0; first < STRAIGHTS; first++) {
        int second = (first + 1) % STRAIGHTS;
        if (links[first] && links[second] && !floors[links[first]].links[second] && !floors[links[second]].links[first])
            fence_off(self, number, STRAIGHTS + first);
    }
}

/* Spreads along links, so that a boundary point has no say over another storey. */
static void spread_boundary(const build_tile *self, const tile_boundary_point *from, uint32_t visit) {
    const double reach = NG_MAX(limits_reach(self->limits), NG_SQRT2);
    const vec2 point = vec2_sub(from_above(from->found.point), tile_center(self, (ng_cell){0, 0}));
    tile_floor *floors = self->floors.items;
    uint32_t *waiting = self->queue.items;
    size_t count = 1;
    waiting[0] = from->floor;
    floors[0].visit = visit;
    floors[from->floor].visit = visit;
    while (count > 0) {
        tile_floor *each = &floors[waiting[--count]];
        double squared = vec2_distance_squared((vec2){each->i, each->k}, point);
        if (squared > reach * reach + TOUCH) continue;
        each->room_squared = NG_MIN(each->room_squared, (float)squared);
        for (int d = 0; d < STRAIGHTS; d++) {
            uint32_t next = each->links[d];
            waiting[count] = next;
            count += floors[next].visit != visit;
            floors[next].visit = visit;
        }
    }
}

static void spread_boundaries(build_tile *self, size_t first) {
    for (size_t n = first; n < self->boundary.count; n++)
        spread_boundary(self, &self->boundary.items[n], (uint32_t)n + 1);
}

/* Marks those that are near one with room for the body. */
static void mark_useful_floors(const build_tile *self) {
    const float least = (float)(self->limits->min_clearance * self->limits->min_clearance) * (1 - FLT_EPSILON);
    tile_floor *floors = self->floors.items;
    uint32_t *waiting = self->queue.items;
    size_t count = 0;
    for (uint32_t n = 1; n < self->floors.count; n++) floors[n].is_useful = floors[n].room_squared >= least;
    for (uint32_t n = 1; n < self->floors.count; n++) {
        const uint32_t *links = floors[n].links;
        if (!floors[n].is_useful && (floors[links[0]].is_useful | floors[links[1]].is_useful |
                                     floors[links[2]].is_useful | floors[links[3]].is_useful))
            waiting[count++] = n;
    }
    for (size_t n = 0; n < count; n++) floors[waiting[n]].is_useful = true;
    floors[0].is_useful = true;
    size_t next = 0;
    for (int32_t steps = ceil_cell(NG_SQRT2 * (limits_reach(self->limits) + 2)); steps > 0; steps--) {
        for (size_t end = count; next < end; next++) {
            for (int d = 0; d < STRAIGHTS; d++) {
                uint32_t other = floors[waiting[next]].links[d];
                waiting[count] = other;
                count += !floors[other].is_useful;
                floors[other].is_useful = true;
            }
        }
    }
}

/* No corner matters to the top of a wall or to a sill, so those are taken out of their cells before any is looked for.
 */
static void drop_useless_floors(const build_tile *self) {
    mark_useful_floors(self);
    tile_floor *floors = self->floors.items;
    for (uint32_t n = 1; n < self->floors.count; n++) {
        if (floors[n].is_useful) continue;
        uint32_t *link = &tile_cell_at(self, place_of(&floors[n]))->floors;
        while (*link != n) link = &floors[*link].above;
        *link = floors[n].above;
    }
}

void ng_find_borders(build_tile *self) {
    for (uint32_t number = 1; number < self->floors.count; number++) {
        link_onwards(self, number, EAST);
        link_onwards(self, number, NORTH);
    }
    for (uint32_t number = 1; number < self->floors.count; number++) find_other_boundary(self, number);
    for (uint32_t n = 0; n < self->boundary.count; n++) {
        tile_floor *from = &self->floors.items[self->boundary.items[n].floor];
        self->boundary.items[n].next = from->fence;
        from->fence = n + 1;
    }
    self->out_of_memory |= !NG_RESERVE(self->allocator, self->queue, self->floors.count + 1);
    if (self->out_of_memory) return;
    size_t count = self->boundary.count;
    spread_boundaries(self, 0);
    drop_useless_floors(self);
    ng_find_corners(self);
    spread_boundaries(self, count);
}
