#include "search/guide/plan.h"

#include <navgrid/search.h>

uint64_t ng_plan_estimate(const plan *self, ng_cell cell) {
    ng_cell to = self->aim;
    uint64_t straight = self->estimate.straight;
    if (self->heuristic == NG_HEURISTIC_EUCLIDEAN) {
        /* Shaded by more than a step's rounding, so that it never overestimates. */
        double distance = vec2_distance(center_of(cell), center_of(to)) * (1 - 2e-6);
        return (uint64_t)(distance * (double)straight * self->weight);
    }
    step_costs steps =
        self->heuristic == NG_HEURISTIC_MANHATTAN ? (step_costs){straight, 2 * straight} : self->estimate;
    uint64_t distance = octile(cell, to, steps);
    return self->weight == 1 ? distance : (uint64_t)((double)distance * self->weight);
}
