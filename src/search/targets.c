#include "search/targets.h"

#include "clearance/ends.h"

static nearest_scan within_reach(const target_request *self, nearest_scan scan) {
    scan.regions = self->regions;
    scan.diagonals = self->diagonals;
    return scan;
}

bool ng_list_snap_targets(const target_request *self, double snap, cell_list *targets) {
    nearest_scan scan = within_reach(self, ng_snap_scan(self->grid, self->goal));
    ng_cell nearest;
    return !ng_nearest_cell(scan, snap, &nearest) ||
           ng_cells_about_as_near(scan, snap, nearest, 1, targets, self->allocator);
}

/* On the level, only the bit on each side of the goal can be the nearest of a word. */
static uint64_t candidates_of(const target_request *self, uint64_t bits, ng_cell first, ng_vec3 goal) {
    if (self->grid->terrain) return bits;
    int split = (int)ng_clamp(ceil_cell(goal.x - 0.5) - first.i, 0, 63);
    uint64_t before = bits & ~bits_from(split);
    uint64_t after = bits & bits_from(split);
    return (before ? (uint64_t)1 << highest_bit(before) : 0) | (after & -after);
}

/* Among the marks of a finished flood. */
static bool list_nearest_flooded(const target_request *self, ng_vec3 goal, cell_list *targets) {
    const run_flood *flood = self->scratch;
    double least = INFINITY;
    targets->count = 0;
    for (size_t n = 0; n < flood->marked.count; n++) {
        contact mark = flood->marked.items[n];
        ng_cell first = cell_of_bit(flood->open, mark.word, 0);
        for (uint64_t bits = candidates_of(self, mark.bits, first, goal); bits; bits &= bits - 1) {
            ng_cell cell = {first.i + lowest_bit(bits), first.k};
            double distance = vec3_distance(goal, grid_center_of(self->grid, cell));
            if (distance > least + tie_slack(distance)) continue;
            if (distance < least - tie_slack(distance)) targets->count = 0;
            if (targets->count == 0) least = distance;
            if (!NG_APPEND(self->allocator, *targets, cell)) return false;
        }
    }
    return true;
}

/*
 * Scanning outwards from the goal is quick if the start's region comes near it, and flooding that region is quick if it
 * is small. They take turns, each with about as much work as the other. A flood knows nothing of leaps.
 */
bool ng_list_nearest_reachable(const target_request *self, cell_list *targets) {
    const bitmap *walkable = &self->grid->map.walkable;
    ng_vec3 goal = self->goal;
    bring_within_range(&goal);
    nearest_scan scan = within_reach(self, (nearest_scan){.grid = self->grid, .point = goal});
    for (uint64_t radius = 8;; radius *= 4) {
        ng_cell nearest;
        if (ng_nearest_cell(scan, self->regions->regions.count > 1 ? INFINITY : (double)radius, &nearest))
            return ng_cells_about_as_near(scan, INFINITY, nearest, 0, targets, self->allocator);

        if (!ng_run_flood_begin(self->scratch, self->allocator, &self->grid->map,
                                self->diagonals == NG_DIAGONALS_ALWAYS))
            return false;
        cell_bounds scanned = bounds_intersect(bounds_around(from_above(goal), from_above(goal), (double)radius),
                                               map_bounds(&self->grid->map));
        size_t budget = 64 + (size_t)bounds_size(scanned) / 16;
        bool ran_dry = ng_run_flood_spread(self->scratch, contact_of_cell(walkable, self->start), budget);
        if (self->scratch->out_of_memory) return false;
        if (ran_dry) return list_nearest_flooded(self, goal, targets);
    }
}

static bool is_way_in(const nearest_scan *scan, ng_cell cell) {
    const cell_map *map = &scan->grid->map;
    const double *distance = scan->context;
    for (unsigned steps = map_steps(map, cell, scan->diagonals); steps; steps &= steps - 1) {
        ng_vec3 center = grid_center_of(scan->grid, step_over(map->stack, cell, lowest_bit(steps)));
        if (vec3_distance(center, scan->point) > *distance - TOUCH) return true;
    }
    return map_is_leap_end(map, cell);
}

bool ng_list_targets_within(const target_request *self, double distance, cell_list *targets) {
    double from_start = vec3_distance(grid_center_of(self->grid, self->start), self->goal);
    if (from_start <= distance + tie_slack(from_start)) return NG_APPEND(self->allocator, *targets, self->start);
    ng_vec3 goal = self->goal;
    distance -= bring_within_range(&goal);
    nearest_scan scan = {.grid = self->grid, .point = goal, .accepts = is_way_in, .context = &distance};
    return ng_cells_within(within_reach(self, scan), distance, targets, self->allocator);
}
