#include "search/bounds.h"

#include "base/cpu.h"
#include "search/rays.h"
#include "world/world.h"

static int openness(uint32_t diagonals) {
    return diagonals == NG_DIAGONALS_NONE ? -1 : (int)diagonals;
}

const landmarks *ng_usable_index(const ng_grid *grid, uint32_t diagonals) {
    const landmarks *index = grid->index;
    return index && index->violations == 0 && openness(diagonals) <= openness(index->diagonals) ? index : NULL;
}

NG_INLINE void tighten_by_rays(goal_bounds *self, const landmarks *index, const jump_tables *tables, ng_cell goal,
                               const ray *rays, const ray *end) {
    for (; rays < end; rays++) {
        ng_cell point = unpack_cell(rays->cell + ray_length(tables, *rays) * packed_step(rays->direction));
        int32_t apart = (int32_t)octile(goal, point, (step_costs){COARSE_STRAIGHT, COARSE_DIAGONAL});
        const int32_t *restrict row = landmarks_row(index, point.i, point.k);
        for (int32_t n = 0; n < index->count; n++) {
            self->low[n] = NG_MAX(self->low[n], row[n] - apart);
            self->high[n] = NG_MIN(self->high[n], row[n] + apart);
        }
    }
}

NG_INLINE void scan_from_goal(goal_bounds *self, const landmarks *index, ng_cell goal) {
    jump_tables tables = jump_tables_of(&index->ground);
    ray rays[MAX_RAYS];
    unsigned ways = tables.jumps[terrain_index(&index->ground, goal.i, goal.k)];
    tighten_by_rays(self, index, &tables, goal, rays, add_straight_rays(rays, pack_cell(goal), ways));
    for (int direction = STRAIGHTS; direction < DIRECTIONS; direction++) {
        /* A run that is cut has listed all but its last cell, so the next sets out from the one before. */
        uint32_t cell = pack_cell(goal);
        for (diagonal_run leg = {.was_cut = ways >> direction & 1}; leg.was_cut;
             cell += (leg.steps - 1) * packed_step(direction)) {
            leg = run_diagonal(&tables, cell, direction, LONGEST_DIAGONAL, rays);
            tighten_by_rays(self, index, &tables, goal, rays, leg.rays_end);
        }
    }
}

static void scan_portable(goal_bounds *self, const landmarks *index, ng_cell goal) {
    scan_from_goal(self, index, goal);
}

WIDE_VECTORS static void scan_wide(goal_bounds *self, const landmarks *index, ng_cell goal) {
    scan_from_goal(self, index, goal);
}

/*
 * The way from the goal to a landmark either turns at a jump point that the goal sees, and then `high` is exact, or
 * runs straight there. `low` rules the second out for nearly every landmark.
 */
static void bound_by_jump_points(goal_bounds *self, const landmarks *index, ng_cell goal, bool wide) {
    for (int32_t n = 0; n < index->count; n++) self->low[n] = 0, self->high[n] = FARTHEST_LANDMARK;
    (wide ? scan_wide : scan_portable)(self, index, goal);
    for (int32_t n = 0; n < index->count; n++) {
        int32_t direct = 1 + (int32_t)octile(goal, index->cells[n], (step_costs){COARSE_STRAIGHT, COARSE_DIAGONAL});
        if (self->low[n] > direct) self->low[n] = self->high[n];
    }
}

void ng_goal_bounds_init(goal_bounds *made, const landmarks *index, ng_cell goal, bool wide) {
    if (!landmarks_have(index, goal.i, goal.k)) {
        bound_by_jump_points(made, index, goal, wide);
        return;
    }
    /* With costs, dropping the fine bits has rounded every distance down. */
    int32_t rounding = terrain_has_costs(&index->ground);
    const int32_t *row = landmarks_row(index, goal.i, goal.k);
    for (int32_t n = 0; n < index->count; n++) made->low[n] = row[n] - rounding, made->high[n] = row[n] + rounding;
}
