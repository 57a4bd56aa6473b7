/*
 * Gates: the links that are cheaper than the distance between their ends, as teleports are, and so would make a
 * heuristic overestimate. Before a search, each is given the least that the rest of the way could cost if there were no
 * walls. A cell's bound is then the least of going straight to the aim and going by a gate.
 */
#ifndef NG_SEARCH_HEURISTICS_SHORTCUT_BOUNDS_H
#define NG_SEARCH_HEURISTICS_SHORTCUT_BOUNDS_H

#include "core/grid/grid.h"
#include "core/search/parts/costs.h"

enum { MAX_GATES = 128, GATES_AT_ONCE = 8 };
/* Bounds are worked out in 32 bits, side by side in vector lanes, where a straight step is this much. */
enum { GATE_STRAIGHT = 1 << 12 };

typedef struct gates {
    uint64_t saving; /* The most that links can take off any path. If this is 0, the rest is not set. */
    uint64_t unit;   /* What one unit of the bounds costs. */
    int32_t diagonal_extra;
    int32_t most; /* No bound is higher, which allows for the gates that there was no room for. */
    int count;    /* A multiple of GATES_AT_ONCE. */
    int32_t i[MAX_GATES], k[MAX_GATES], onward[MAX_GATES];
} gates;

/* Some of the leaps that may be gates, side by side. */
typedef struct gate_group {
    int32_t near_i[GATES_AT_ONCE], near_k[GATES_AT_ONCE], far_i[GATES_AT_ONCE], far_k[GATES_AT_ONCE];
    int32_t cost[GATES_AT_ONCE];
    int32_t onward[GATES_AT_ONCE];  /* The least from its near end over it to the aim. */
    int32_t to_beat[GATES_AT_ONCE]; /* The least from its near end in any other way. */
    int32_t offered[GATES_AT_ONCE]; /* `onward`, if that beats it. */
} gate_group;

typedef NG_ARRAY(gate_group) gate_scratch;

typedef struct gate_request {
    const ng_grid *grid;
    leap_way way;
    ng_cell root, aim; /* In the lattice. */
    step_costs usual;  /* What the heuristic charges. */
    step_costs least;  /* What any step costs at least. */
} gate_request;

/* False when there is no memory. */
bool ng_find_gates(gates *made, const gate_request *request, gate_scratch *scratch, const ng_allocator *allocator);

NG_INLINE int32_t gate_distance(int32_t across, int32_t along, int32_t diagonal_extra) {
    across = abs(across);
    along = abs(along);
    return NG_MAX(across, along) * GATE_STRAIGHT + NG_MIN(across, along) * diagonal_extra;
}

/* Corrects `plain`, a bound on the cost from a cell of the lattice to the aim that knows nothing of links. */
NG_INLINE uint64_t gate_bound(const gates *self, ng_cell cell, ng_cell aim, uint64_t plain) {
    int32_t straight = gate_distance(cell.i - aim.i, cell.k - aim.k, self->diagonal_extra);
    int32_t least = NG_MIN(straight, self->most);
    for (int group = 0; group < self->count; group += GATES_AT_ONCE) {
        NG_UNROLL(1)
        for (int n = group; n < group + GATES_AT_ONCE; n++) {
            int32_t by_gate =
                gate_distance(cell.i - self->i[n], cell.k - self->k[n], self->diagonal_extra) + self->onward[n];
            least = NG_MIN(least, by_gate);
        }
    }
    return NG_MAX((uint64_t)least * self->unit, plain - NG_MIN(plain, self->saving));
}

#endif
