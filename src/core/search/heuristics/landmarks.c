#include "core/search/heuristics/landmarks.h"

#include "core/base/compiler.h"
#include "core/search/parts/jumps.h"

/* For a goal that is no sample. All that it sees has its own factor. */
typedef struct goal_scan {
    goal_distances *made;
    const landmarks *index;
    table_cell goal;
    step_costs steps;
    int32_t rounding; /* How far a sum of a distance in the table and one worked out here may be off. */
} goal_scan;

static int32_t distance_to(const goal_scan *self, table_cell cell) {
    const sheet_stack *stack = self->index->map.stack;
    uint64_t distance =
        octile(lattice_cell_of(stack, self->goal), lattice_cell_of(stack, cell), self->steps) >> FINE_BITS;
    return (int32_t)NG_MIN(distance, FARTHEST_LANDMARK / 2);
}

NG_INLINE void tighten_by_sample(const goal_scan *self, uint32_t packed) {
    table_cell sample = unpack_cell(packed);
    int32_t apart = distance_to(self, sample) + self->rounding;
    const int32_t *restrict row = landmarks_row(self->index, sample.i, sample.k);
    int32_t *restrict low = self->made->low;
    int32_t *restrict high = self->made->high;
    for (int32_t n = 0, count = self->index->count; n < count; n++) {
        low[n] = NG_MAX(low[n], row[n] - apart);
        high[n] = NG_MIN(high[n], row[n] + apart);
    }
}

NG_INLINE void scan_from_goal(const goal_scan *self) {
    const cell_map *map = &self->index->map;
    jump_tables tables = jump_tables_of(map);
    uint32_t from = pack_cell(self->goal);
    unsigned ways = tables.jumps[map_index(map, self->goal.i, self->goal.k)];
    ray rays[STRAIGHTS * (2 * SAMPLED_ROW_PITCH + 2)];
    ray *end = add_straight_rays(rays, from, ways);
    for (ways &= DIAGONAL_BITS; ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        diagonal_run leg = run_diagonal(&tables, from, direction, steps_to_sampled_row(self->goal.k, direction), end,
                                        map_has_stops(map));
        end = leg.rays_end;
        if (leg.was_cut) tighten_by_sample(self, from + leg.steps * packed_step(direction));
    }
    for (const ray *scan = rays; scan < end; scan++)
        tighten_by_sample(self, scan->cell + ray_length(&tables, *scan) * packed_step(scan->direction));
}

WIDE_VECTORS static void scan_wide(const goal_scan *self) {
    scan_from_goal(self);
}

/*
 * The way from the goal to a landmark either passes a sample that the goal sees, and then `high` is exact, or
 * runs straight there. `low` rules the second out for nearly every landmark.
 */
static void bound_by_samples(goal_distances *made, const landmarks *index, table_cell goal, bool wide) {
    const cell_map *map = &index->map;
    goal_scan scan = {made, index, goal, steps_at(map_factor(map, goal), NG_DIAGONALS_STRICT),
                      map_has_costs(map) ? 2 : 0};
    for (int32_t n = 0; n < index->count; n++) {
        made->low[n] = 0;
        made->high[n] = FARTHEST_LANDMARK;
    }
    if (wide)
        scan_wide(&scan);
    else
        scan_from_goal(&scan);
    for (int32_t n = 0; n < index->count; n++) {
        if (made->low[n] > 1 + distance_to(&scan, index->cells[n]) + scan.rounding)
            made->low[n] = made->high[n] - 2 * scan.rounding;
    }
}

void ng_goal_distances_init(goal_distances *made, const landmarks *index, table_cell goal, bool wide) {
    if (!landmarks_have(index, goal.i, goal.k)) {
        bound_by_samples(made, index, goal, wide);
        return;
    }
    /* Dropping the fine bits of costs has rounded every distance down, and so has shifting. */
    int32_t rounding = map_has_costs(&index->map) || index->shift > 0;
    const void *row = landmarks_row(index, goal.i, goal.k);
    for (int32_t n = 0; n < index->count; n++) {
        made->low[n] = landmarks_distance(index, row, n) - rounding;
        made->high[n] = landmarks_distance(index, row, n) + rounding;
        made->short_low[n] = (uint16_t)NG_MAX(made->low[n], 0);
        made->short_high[n] = (uint16_t)NG_MIN(made->high[n], UINT16_MAX);
    }
}
