#include "search/guide/gates.h"

#include "base/cpu.h"

/* Further than any two cells are apart, and safe to add such a distance to. */
enum { OUT_OF_PLAY = 1 << 30 };

/* The leaps that cost less than the steps between their ends. */
typedef struct candidates {
    int32_t *near_i, *near_k, *far_i, *far_k;
    int32_t *cost;
    int32_t *onward;  /* The least from its near end over it to the aim. */
    int32_t *to_beat; /* The least from its near end in any other way. */
    size_t count;
} candidates;

enum { CANDIDATE_ROWS = 7 };

static void add_candidate(candidates *self, const gates *made, ng_cell near, ng_cell far, uint64_t cost, ng_cell aim) {
    size_t n = self->count++;
    self->near_i[n] = near.i;
    self->near_k[n] = near.k;
    self->far_i[n] = far.i;
    self->far_k[n] = far.k;
    self->cost[n] = (int32_t)NG_MIN(cost / made->unit, OUT_OF_PLAY / 2);
    self->onward[n] = self->cost[n] + gate_distance(far.i - aim.i, far.k - aim.k, made->diagonal_extra);
    self->to_beat[n] = gate_distance(near.i - aim.i, near.k - aim.k, made->diagonal_extra);
}

/* A path takes a link at most once, whichever way. */
static void list_candidates(candidates *self, gates *made, const gate_request *request) {
    const ng_grid *grid = request->grid;
    for (const join *each = grid->joins.items; each < grid->joins.items + grid->joins.count; each++) {
        if (each->leap_count == 0) continue;
        leap taken = request->way == FORWARDS ? each->forwards : turned_round(each->forwards);
        ng_cell near = lattice_cell_of(grid->map.stack, unpack_cell(taken.near));
        ng_cell far = lattice_cell_of(grid->map.stack, unpack_cell(taken.far));
        uint64_t cost = leap_cost(&taken);
        uint64_t by_steps = octile(near, far, request->usual);
        if (cost >= by_steps) continue;
        made->saving += by_steps - cost;
        if (cost >= octile(near, far, request->least)) continue;
        add_candidate(self, made, near, far, cost, request->aim);
        if (each->leap_count == 2) add_candidate(self, made, far, near, cost, request->aim);
    }
}

/* Of those that beat every other way. OUT_OF_PLAY if there is none. */
NG_INLINE int32_t least_onward(const candidates *self) {
    const int32_t *restrict onward = self->onward;
    const int32_t *restrict to_beat = self->to_beat;
    int32_t least = OUT_OF_PLAY;
    for (size_t n = 0, count = self->count; n < count; n++) {
        int32_t offered = onward[n] < to_beat[n] ? onward[n] : OUT_OF_PLAY;
        least = NG_MIN(least, offered);
    }
    return least;
}

NG_INLINE void offer_gate(const candidates *self, ng_cell gate, int32_t gate_onward, int32_t diagonal_extra) {
    int32_t *restrict onward = self->onward;
    int32_t *restrict to_beat = self->to_beat;
    for (size_t n = 0, count = self->count; n < count; n++) {
        int32_t after = self->cost[n] +
                        gate_distance(self->far_i[n] - gate.i, self->far_k[n] - gate.k, diagonal_extra) + gate_onward;
        int32_t instead =
            gate_distance(self->near_i[n] - gate.i, self->near_k[n] - gate.k, diagonal_extra) + gate_onward;
        onward[n] = NG_MIN(onward[n], after);
        to_beat[n] = NG_MIN(to_beat[n], instead);
    }
}

/* Dijkstra's search from the aim among the candidates. */
NG_INLINE void choose_gates(gates *made, const candidates *self) {
    while ((made->most = least_onward(self)) < OUT_OF_PLAY && made->count < MAX_GATES) {
        size_t n = 0;
        while (self->onward[n] != made->most || self->onward[n] >= self->to_beat[n]) n++;
        made->i[made->count] = self->near_i[n];
        made->k[made->count] = self->near_k[n];
        made->onward[made->count++] = made->most;
        offer_gate(self, (ng_cell){self->near_i[n], self->near_k[n]}, made->most, made->diagonal_extra);
    }
}

WIDE_VECTORS static void choose_gates_wide(gates *made, const candidates *self) {
    choose_gates(made, self);
}

bool ng_find_gates(gates *made, const gate_request *request, gate_scratch *scratch, const ng_allocator *allocator) {
    size_t most = 2 * request->grid->joins.count;
    made->saving = 0;
    if (most == 0) return true;
    if (!NG_RESERVE(allocator, *scratch, CANDIDATE_ROWS * most)) return false;
    made->count = 0;
    made->unit = request->least.straight / GATE_STRAIGHT;
    made->diagonal_extra =
        (int32_t)((request->least.diagonal - request->least.straight) * GATE_STRAIGHT / request->least.straight);
    int32_t *rows = scratch->items;
    candidates all = {
        rows, rows + most, rows + 2 * most, rows + 3 * most, rows + 4 * most, rows + 5 * most, rows + 6 * most, 0};
    list_candidates(&all, made, request);
    if (request->grid->map.wide_vectors)
        choose_gates_wide(made, &all);
    else
        choose_gates(made, &all);
    /* Spare lanes lead nowhere. */
    for (; made->count % GATES_AT_ONCE != 0; made->count++) {
        made->i[made->count] = 0;
        made->k[made->count] = 0;
        made->onward[made->count] = OUT_OF_PLAY;
    }
    return true;
}
