#include "core/mapping/ground/floor_components.h"

#include "core/base/containers.h"

static int64_t slab_of(float height, double slabs_a_cell) {
    const double far = 1e15;
    return (int64_t)(ng_clamp(height * slabs_a_cell, -far, far) + far);
}

/* To the west or south. None for a cell beyond the floor set. */
NG_INLINE floor_range floors_beside(const floor_set *found, ng_cell cell, int direction) {
    bool is_first = direction == WEST ? cell.i == found->cells.first_i : cell.k == found->cells.first_k;
    return is_first ? (floor_range){0, 0} : floors_in_cell(found, cell_step(cell, direction));
}

static void join_within_slabs(const floor_components *self, const floor_set *found, ng_cell cell, double slabs_a_cell) {
    const found_floor *floors = found->floors.items;
    floor_range own = floors_in_cell(found, cell);
    if (own.count == 0) return;
    NG_UNROLL(2)
    for (int d = WEST; d <= SOUTH; d++) {
        floor_range beside = floors_beside(found, cell, d);
        for (uint32_t n = own.first; beside.count > 0 && n < own.first + own.count; n++) {
            uint32_t other = beside.first + floors[n].links[d] - 1;
            if (!floors[n].links[d] || floors[n].is_kept || floors[other].is_kept) continue;
            if (self->of_floor[n] == self->of_floor[other]) continue;
            if (floors[n].height == floors[other].height ||
                slab_of(floors[n].height, slabs_a_cell) == slab_of(floors[other].height, slabs_a_cell))
                set_unite(self->of_floor, n, other);
        }
    }
}

/* A floor's parent has a lower number than its own, and so has been given its component already. */
static bool number_components(floor_components *self, const floor_set *found, int32_t sheet_count) {
    const floor_component empty = {INT32_MAX, INT32_MIN, 0};
    bool ok = true;
    for (int32_t n = 0; ok && n < sheet_count; n++) ok = NG_APPEND(self->allocator, self->all, empty);
    for (uint32_t n = 0; ok && n < found->floors.count; n++) {
        if (found->floors.items[n].is_kept) {
            self->of_floor[n] = found->floors.items[n].sheet;
        } else if (self->of_floor[n] == n) {
            self->of_floor[n] = (uint32_t)self->all.count;
            ok = NG_APPEND(self->allocator, self->all, empty);
        } else {
            self->of_floor[n] = self->of_floor[self->of_floor[n]];
        }
    }
    return ok;
}

static relation *place_for(const floor_components *self, uint32_t first, uint32_t second) {
    for (size_t at = ng_mix_bits((uint64_t)first << 32 | second);; at++) {
        relation *place = &self->relations[at & (self->relation_places - 1)];
        if (place->second == 0 || (place->first == first && place->second == second)) return place;
    }
}

static bool grow_relations(floor_components *self) {
    floor_components grown = {.relation_places = NG_MAX(2 * self->relation_places, 256)};
    grown.relations = ng_allocate_zeroed(self->allocator, grown.relation_places, sizeof *grown.relations);
    if (!grown.relations) return false;
    for (size_t n = 0; n < self->relation_places; n++) {
        relation each = self->relations[n];
        if (each.second) *place_for(&grown, each.first, each.second) = each;
    }
    ng_release(self->allocator, self->relations);
    self->relations = grown.relations;
    self->relation_places = grown.relation_places;
    return true;
}

static bool relate(floor_components *self, uint32_t floor, uint32_t other_floor, bool are_joined) {
    uint32_t first = NG_MIN(self->of_floor[floor], self->of_floor[other_floor]);
    uint32_t second = NG_MAX(self->of_floor[floor], self->of_floor[other_floor]);
    if (first == second) return true;
    if (2 * self->relation_count >= self->relation_places && !grow_relations(self)) return false;
    relation *place = place_for(self, first, second);
    self->relation_count += place->second == 0;
    *place = (relation){first, second, place->shared_sides + are_joined, place->clashes || !are_joined};
    return true;
}

/* Whether two cells have the same components, each joined to its like. Nothing new can then clash between them. */
static bool are_alike(const floor_components *self, const floor_set *found, floor_range own, floor_range beside,
                      int direction) {
    if (own.count != beside.count) return false;
    for (uint32_t n = 0; n < own.count; n++) {
        if (self->of_floor[own.first + n] != self->of_floor[beside.first + n] ||
            found->floors.items[own.first + n].links[direction] != n + 1)
            return false;
    }
    return true;
}

static bool relate_cell(floor_components *self, const floor_set *found, ng_cell cell) {
    floor_range own = floors_in_cell(found, cell);
    for (uint32_t n = own.first; n < own.first + own.count; n++) {
        floor_component *holder = &self->all.items[self->of_floor[n]];
        *holder = (floor_component){NG_MIN(holder->first_k, cell.k), cell.k, holder->size + 1};
    }
    bool ok = true;
    bool is_new = true;
    if (own.count == 0) return true;
    NG_UNROLL(2)
    for (int d = WEST; d <= SOUTH; d++) {
        floor_range beside = floors_beside(found, cell, d);
        bool is_alike = are_alike(self, found, own, beside, d);
        is_new = is_new && !is_alike;
        for (uint32_t n = own.first; !is_alike && n < own.first + own.count; n++) {
            for (uint32_t other = 0; ok && other < beside.count; other++)
                ok = relate(self, n, beside.first + other, found->floors.items[n].links[d] == other + 1);
        }
    }
    for (uint32_t n = own.first; is_new && n < own.first + own.count; n++) {
        for (uint32_t other = own.first; ok && other < n; other++) ok = relate(self, n, other, false);
    }
    return ok;
}

bool ng_find_components(floor_components *self, const floor_set *found, const walk_limits *body, int32_t sheet_count) {
    self->of_floor = ng_allocate(self->allocator, found->floors.count, sizeof *self->of_floor);
    if (!self->of_floor) return false;
    for (uint32_t n = 0; n < found->floors.count; n++) self->of_floor[n] = n;
    /* Thin enough that no floor of a slab is beside one that lies over another of it either. */
    double slab = NG_MAX(body->height - limits_rise_within(body, 1), body->height / 8);
    cell_bounds cells = found->cells;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++)
            join_within_slabs(self, found, (ng_cell){i, k}, 1 / slab);
    }
    bool ok = number_components(self, found, sheet_count);
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; ok && i <= cells.last_i; i++) ok = relate_cell(self, found, (ng_cell){i, k});
    }
    return ok;
}

void ng_components_destroy(floor_components *self) {
    ng_release(self->allocator, self->of_floor);
    ng_release(self->allocator, self->all.items);
    ng_release(self->allocator, self->relations);
}
