/* A search problem: one search between cells, with all that was settled before it began. */
#ifndef NG_SEARCH_HEURISTICS_PROBLEM_H
#define NG_SEARCH_HEURISTICS_PROBLEM_H

#include "core/grid/grid.h"
#include "core/search/heuristics/landmarks.h"
#include "core/search/heuristics/patches.h"
#include "core/search/heuristics/shortcut_bounds.h"

typedef struct search_problem {
    const ng_grid *grid;
    const cell_map *map;
    const sheet_stack *stack; /* NULL for a flat world. */
    const landmarks *index;   /* NULL for none. */
    /* It sets out from all the sources at once, and heads for the target. Steps cost the same both ways, so either may
     * be the start. */
    search_way way; /* Backwards if the target is. */
    const table_cell *sources;
    size_t source_count;
    table_cell target;
    ng_cell target_place; /* In the lattice. */
    step_costs estimate;  /* The heuristic's steps, before any discount; zero for Dijkstra. */
    cheap_patches patches;
    shortcuts shortcuts;
    uint32_t algorithm, heuristic, diagonals;
    bool classic, optimal, repairs;
    bool has_stops; /* These two are the map's, as the engine found them. */
    uint64_t cheapest_step;
    double weight;
    /* Copies, as a finished search can be looked at after its grid has gone. */
    cell_bounds cells;
    int32_t stride;
} search_problem;

/* H, with its weight, but without the landmarks. */
uint64_t ng_problem_estimate(const search_problem *self, table_cell cell);

static inline size_t problem_index(const search_problem *self, table_cell cell) {
    return (size_t)cell.k * (size_t)self->stride + (size_t)cell.i;
}

/* A bound on the cost from a cell to the target that knows nothing of walls. */
NG_INLINE uint64_t problem_distance(const search_problem *self, table_cell cell, bool has_patches) {
    ng_cell place = lattice_cell_of(self->stack, cell);
    uint64_t direct = octile(place, self->target_place, self->estimate);
    if (has_patches) direct -= patch_discount(&self->patches, place, self->target_place);
    return self->shortcuts.saving > 0 ? shortcut_bound(&self->shortcuts, place, self->target_place, direct) : direct;
}

/* Where the target would be if it were in the same sheet as a cell. */
NG_INLINE table_cell problem_target_from(const search_problem *self, table_cell cell) {
    return self->stack ? (table_cell){self->target.i, self->target_place.k + stack_shift(self->stack, cell.k)}
                       : self->target;
}

#endif
