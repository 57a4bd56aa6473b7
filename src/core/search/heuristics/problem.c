#include "core/search/heuristics/problem.h"

#include <navgrid/search.h>

uint64_t ng_plan_estimate(const plan *self, ng_cell cell) {
    uint64_t straight = self->estimate.straight;
    if (self->heuristic == NG_HEURISTIC_EUCLIDEAN) {
        /* Shaded by more than a step's rounding, so that it never overestimates. */
        double distance = vec2_distance(center_of(cell), center_of(plan_aim_from(self, cell))) * (1 - 2e-6);
        return (uint64_t)(distance * (double)straight * self->weight);
    }
    bool is_manhattan = self->heuristic == NG_HEURISTIC_MANHATTAN && self->patches.count == 0;
    uint64_t distance = is_manhattan ? octile(cell, plan_aim_from(self, cell), (step_costs){straight, 2 * straight})
                                     : plan_distance(self, cell, self->patches.count > 0);
    return self->weight == 1 ? distance : (uint64_t)((double)distance * self->weight);
}
