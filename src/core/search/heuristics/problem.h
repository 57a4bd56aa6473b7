/* A plan: one search between cells, with all that was settled before it began. */
#ifndef NG_SEARCH_HEURISTICS_PROBLEM_H
#define NG_SEARCH_HEURISTICS_PROBLEM_H

#include "core/grid/grid.h"
#include "core/search/heuristics/landmarks.h"
#include "core/search/heuristics/patches.h"
#include "core/search/heuristics/shortcut_bounds.h"

typedef struct plan {
    const ng_grid *grid;
    const cell_map *map;
    const sheet_stack *stack; /* NULL for a flat world. */
    const landmarks *index;   /* NULL for none. */
    /* It sets out from all the roots at once, and heads for the aim. Steps cost the same both ways, so either may be
     * the start. */
    leap_way way; /* Backwards if the aim is. */
    const table_cell *roots;
    size_t root_count;
    table_cell aim;
    ng_cell aim_place;   /* In the lattice. */
    step_costs estimate; /* The heuristic's steps, before any discount; zero for Dijkstra. */
    cheap_patches patches;
    gates gates;
    uint32_t algorithm, heuristic, diagonals;
    bool classic, optimal, repairs;
    bool has_stops; /* These two are the map's, as the engine found them. */
    uint64_t cheapest_step;
    double weight;
    /* Copies, as a finished search can be looked at after its grid has gone. */
    cell_bounds cells;
    int32_t stride;
} plan;

/* H, with its weight, but without the landmarks. */
uint64_t ng_plan_estimate(const plan *self, table_cell cell);

static inline size_t plan_index(const plan *self, table_cell cell) {
    return (size_t)cell.k * (size_t)self->stride + (size_t)cell.i;
}

/* A bound on the cost from a cell to the aim that knows nothing of walls. */
NG_INLINE uint64_t plan_distance(const plan *self, table_cell cell, bool has_patches) {
    ng_cell place = lattice_cell_of(self->stack, cell);
    uint64_t direct = octile(place, self->aim_place, self->estimate);
    if (has_patches) direct -= patch_discount(&self->patches, place, self->aim_place);
    return self->gates.saving > 0 ? gate_bound(&self->gates, place, self->aim_place, direct) : direct;
}

/* Where the aim would be if it were in the same sheet as a cell. */
NG_INLINE table_cell plan_aim_from(const plan *self, table_cell cell) {
    return self->stack ? (table_cell){self->aim.i, self->aim_place.k + stack_shift(self->stack, cell.k)} : self->aim;
}

#endif
