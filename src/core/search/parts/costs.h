/* Integer costs. A search adds and compares these, so its choices are the same on every processor. */
#ifndef NG_SEARCH_PARTS_COSTS_H
#define NG_SEARCH_PARTS_COSTS_H

#include "core/cells/cell_map.h"

#include <stdlib.h>

/*
 * 3363 / 2378 is √2 to 4 parts in 10^8. The fine bits keep a step at factor 0.1 within a part in a million, and the
 * dearest path of the largest grid still fits in 61 bits. Landmark tables drop the fine bits.
 */
enum { COARSE_STRAIGHT = 2378, COARSE_DIAGONAL = 3363, FINE_BITS = 12 };
enum { STRAIGHT_COST = COARSE_STRAIGHT << FINE_BITS, DIAGONAL_COST = COARSE_DIAGONAL << FINE_BITS };
enum { CLASSIC_STRAIGHT = 10, CLASSIC_DIAGONAL = 14 };

#define UNREACHED ((uint64_t)1 << 62)

/* What the two kinds of step cost on some ground. */
typedef struct step_costs {
    uint64_t straight, diagonal;
} step_costs;

#define PLAIN_STEPS ((step_costs){STRAIGHT_COST, DIAGONAL_COST})

static inline uint64_t weighted_step(int direction, double factor, double other_factor) {
    static const double halves[2] = {STRAIGHT_COST / 2.0, DIAGONAL_COST / 2.0};
    return (uint64_t)(int64_t)((factor + other_factor) * halves[direction / STRAIGHTS] + 0.5);
}

static inline uint64_t step_cost(const cell_map *map, table_cell from, int direction) {
    if (!map_has_costs(map)) return direction < STRAIGHTS ? STRAIGHT_COST : DIAGONAL_COST;
    return weighted_step(direction, map_factor(map, from), map_factor(map, step_over(map->stack, from, direction)));
}

/* What steps cost at one factor. Without diagonals, one takes two straight steps. */
static inline step_costs steps_at(double factor, uint32_t diagonals) {
    uint64_t straight = weighted_step(EAST, factor, factor);
    return (step_costs){straight,
                        diagonals == NG_DIAGONALS_NONE ? 2 * straight : weighted_step(NORTH_EAST, factor, factor)};
}

/* The least that steps can cost. */
static inline step_costs cheapest_steps(const cell_map *map, uint32_t diagonals) {
    return steps_at(map->costs.low, diagonals);
}

static inline uint64_t octile_of(int32_t columns, int32_t rows, step_costs steps) {
    uint32_t across = (uint32_t)abs(columns), along = (uint32_t)abs(rows);
    return NG_MAX(across, along) * steps.straight + NG_MIN(across, along) * (steps.diagonal - steps.straight);
}

static inline uint64_t octile(ng_cell from, ng_cell to, step_costs steps) {
    return octile_of(from.i - to.i, from.k - to.k, steps);
}

/* Never nothing, so that only a source has a G of 0, and G falls at every step back along a path. */
static inline uint64_t link_edge_cost(const link_edge *taken) {
    return NG_MAX((uint64_t)(int64_t)(taken->cost * STRAIGHT_COST + 0.5), 4);
}

#endif
