#include "search/guide/goal_distances.h"

#include "base/cpu.h"
#include "search/parts/rays.h"

NG_INLINE void tighten_by_sample(goal_distances *self, const landmarks *index, ng_cell goal, uint32_t packed) {
    ng_cell sample = unpack_cell(packed);
    int32_t apart = (int32_t)octile(goal, sample, (step_costs){COARSE_STRAIGHT, COARSE_DIAGONAL});
    const int32_t *restrict row = landmarks_row(index, sample.i, sample.k);
    for (int32_t n = 0; n < index->count; n++) {
        self->low[n] = NG_MAX(self->low[n], row[n] - apart);
        self->high[n] = NG_MIN(self->high[n], row[n] + apart);
    }
}

NG_INLINE void scan_from_goal(goal_distances *self, const landmarks *index, ng_cell goal) {
    jump_tables tables = jump_tables_of(&index->map);
    uint32_t from = pack_cell(goal);
    unsigned ways = tables.jumps[map_index(&index->map, goal.i, goal.k)];
    ray rays[STRAIGHTS * (2 * SAMPLED_ROW_PITCH + 2)], *end = add_straight_rays(rays, from, ways);
    for (ways &= DIAGONAL_BITS; ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        diagonal_run leg = run_diagonal(&tables, from, direction, steps_to_sampled_row(goal.k, direction), end);
        end = leg.rays_end;
        if (leg.was_cut) tighten_by_sample(self, index, goal, from + leg.steps * packed_step(direction));
    }
    for (const ray *scan = rays; scan < end; scan++)
        tighten_by_sample(self, index, goal, scan->cell + ray_length(&tables, *scan) * packed_step(scan->direction));
}

static void scan_portable(goal_distances *self, const landmarks *index, ng_cell goal) {
    scan_from_goal(self, index, goal);
}

WIDE_VECTORS static void scan_wide(goal_distances *self, const landmarks *index, ng_cell goal) {
    scan_from_goal(self, index, goal);
}

/*
 * The way from the goal to a landmark either passes a sample that the goal sees, and then `high` is exact, or
 * runs straight there. `low` rules the second out for nearly every landmark.
 */
static void bound_by_samples(goal_distances *self, const landmarks *index, ng_cell goal, bool wide) {
    for (int32_t n = 0; n < index->count; n++) {
        self->low[n] = 0;
        self->high[n] = FARTHEST_LANDMARK;
    }
    (wide ? scan_wide : scan_portable)(self, index, goal);
    for (int32_t n = 0; n < index->count; n++) {
        int32_t direct = 1 + (int32_t)octile(goal, index->cells[n], (step_costs){COARSE_STRAIGHT, COARSE_DIAGONAL});
        if (self->low[n] > direct) self->low[n] = self->high[n];
    }
}

void ng_goal_distances_init(goal_distances *made, const landmarks *index, ng_cell goal, bool wide) {
    if (!landmarks_have(index, goal.i, goal.k)) {
        bound_by_samples(made, index, goal, wide);
        return;
    }
    /* With costs, dropping the fine bits has rounded every distance down. */
    int32_t rounding = map_has_costs(&index->map);
    const int32_t *row = landmarks_row(index, goal.i, goal.k);
    for (int32_t n = 0; n < index->count; n++) {
        made->low[n] = row[n] - rounding;
        made->high[n] = row[n] + rounding;
    }
}
