/* Who is near a point. */
#include "core/crowd/crowd.h"

typedef struct near_search {
    const ng_crowd *crowd;
    ng_vec3 point;
    double distance;
    uint32_t teams;
    ng_member_id *ids;
    size_t capacity, count;
} near_search;

static void try_member(near_search *self, uint32_t number) {
    const ng_walker *walker = walker_at(self->crowd, number);
    if (!walker || !(self->teams >> self->crowd->members.items[number].team & 1)) return;
    ng_vec3 feet = walker_shown_position(walker);
    double aside = NG_MAX(distance_from_above(feet, self->point) - body_radius_of(walker), 0);
    double head = feet.y + walker->grid->probe.heights.high;
    double above = self->crowd->world->ground ? self->point.y - ng_clamp(self->point.y, feet.y, head) : 0;
    if (aside * aside + above * above > self->distance * self->distance) return;
    if (self->count < self->capacity) self->ids[self->count] = member_id(&self->crowd->slots, number);
    self->count++;
}

static bool slot_precedes(const void *a, const void *b) {
    return (uint32_t) * (const ng_member_id *)a < (uint32_t) * (const ng_member_id *)b;
}

/* The table has the bodies where they were a substep ago. Returns whether all that it found could be written. */
static bool search_table(near_search *self) {
    const ng_crowd *crowd = self->crowd;
    double reach = self->distance + crowd->table.widest + MOST_SPEEDUP * crowd->fastest * crowd->seconds + 1;
    disc_iterator near = discs_near(&crowd->table, from_above(self->point), reach);
    for (const disc *each; (each = next_disc(&near));) {
        if (!(each->flags & DISC_CROSSING)) try_member(self, each->number);
    }
    for (size_t n = 0; n < crowd->crossers.count; n++) try_member(self, crowd->crossers.items[n]);
    if (self->count > self->capacity) return self->capacity == 0;
    ng_sort(self->ids, self->count, sizeof *self->ids, slot_precedes);
    return true;
}

ng_status ng_crowd_find_near_in_teams(const ng_crowd *crowd, ng_vec3 point, double distance, uint32_t teams,
                                      ng_member_id *ids, size_t capacity, size_t *count, ng_error *error) {
    NG_REQUIRE(crowd, error);
    NG_REQUIRE(count, error);
    if (capacity > 0) NG_REQUIRE(ids, error);
    NG_TRY(ng_check_point(point, NG_MAX_LENGTH, "point", error));
    NG_TRY(ng_check_range(distance, 0, INFINITY, "distance", error));
    const lattice *layout = &crowd->world->lattice;
    near_search search = {
        crowd, lattice_point_in_cells(layout, point), distance / layout->cell_size, teams, ids, capacity, 0};
    if (crowd->slots.is_disturbed || crowd->table.discs.count == 0 || !search_table(&search)) {
        search.count = 0;
        for (uint32_t n = 0; n < slot_count(crowd); n++) try_member(&search, n);
    }
    *count = search.count;
    return NG_OK;
}

ng_status ng_crowd_find_near(const ng_crowd *crowd, ng_vec3 point, double distance, ng_member_id *ids, size_t capacity,
                             size_t *count, ng_error *error) {
    return ng_crowd_find_near_in_teams(crowd, point, distance, UINT32_MAX, ids, capacity, count, error);
}
