/* A flood over the walkable cells of a map, a run at a time. It takes time only for what it reaches, and so does
 * undoing it. */
#ifndef NG_CELLS_RUN_FLOOD_H
#define NG_CELLS_RUN_FLOOD_H

#include "core/cells/cell_map.h"

/* All zero is ready to begin. */
typedef struct run_flood {
    const ng_allocator *allocator;
    const bitmap *open;
    const sheet_stack *stack;
    bool corners;
    uint64_t *reached; /* Laid out as `open` is. */
    size_t capacity;
    NG_ARRAY(contact) marked; /* All that is reached, in order. */
    bool out_of_memory;
} run_flood;

/* Makes nothing reached. Like the rest, it reports a want of memory in `out_of_memory` too. */
bool ng_run_flood_begin(run_flood *self, const ng_allocator *allocator, const cell_map *map, bool corners);
void ng_run_flood_destroy(run_flood *self, const ng_allocator *allocator);
/* Counts some bits as reached, so that floods go round them. */
void ng_run_flood_mark(run_flood *self, contact bits);
/* Spreads from `seed`. Returns whether it ran dry, which it may not do within `budget` words. */
bool ng_run_flood_spread(run_flood *self, contact seed, size_t budget);
/* Takes back all but the first `kept` marks. */
void ng_run_flood_undo(run_flood *self, size_t kept);

static inline bool run_flood_has_reached(const run_flood *self, contact bits) {
    return self->reached[bits.word] & bits.bits;
}

#endif
