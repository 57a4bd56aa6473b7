#include "core/search/heuristics/problem.h"

#include <navgrid/search.h>

uint64_t ng_problem_estimate(const search_problem *self, table_cell cell) {
    uint64_t straight = self->estimate.straight;
    ng_cell place = lattice_cell_of(self->stack, cell);
    if (self->heuristic == NG_HEURISTIC_EUCLIDEAN) {
        /* Shaded by more than a step's rounding, so that it never overestimates. */
        double distance = vec2_distance(center_of(place), center_of(self->target_place)) * (1 - 2e-6);
        return (uint64_t)(distance * (double)straight * self->weight);
    }
    bool is_manhattan = self->heuristic == NG_HEURISTIC_MANHATTAN && self->patches.count == 0;
    uint64_t distance = is_manhattan ? octile(place, self->target_place, (step_costs){straight, 2 * straight})
                                     : problem_distance(self, cell, self->patches.count > 0);
    return self->weight == 1 ? distance : (uint64_t)((double)distance * self->weight);
}
