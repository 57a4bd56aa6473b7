/*
 * Shortcuts: the links that are cheaper than the distance between their ends, as teleports are, and so would make a
 * heuristic overestimate. Before a search, each is given the least that the rest of the way could cost if there were no
 * walls. A cell's bound is then the least of going straight to the target and going by a shortcut.
 */
#ifndef NG_SEARCH_HEURISTICS_SHORTCUT_BOUNDS_H
#define NG_SEARCH_HEURISTICS_SHORTCUT_BOUNDS_H

#include "core/grid/grid.h"
#include "core/search/parts/costs.h"

enum { MAX_SHORTCUTS = 128, SHORTCUTS_AT_ONCE = 8 };
/* Bounds are worked out in 32 bits, side by side in vector lanes, where a straight step is this much. */
enum { SHORTCUT_STRAIGHT = 1 << 12 };

typedef struct shortcuts {
    uint64_t saving; /* The most that links can take off any path. If this is 0, the rest is not set. */
    uint64_t unit;   /* What one unit of the bounds costs. */
    int32_t diagonal_extra;
    int32_t most; /* No bound is higher, which allows for the shortcuts that there was no room for. */
    int count;    /* A multiple of GATES_AT_ONCE. */
    int32_t i[MAX_SHORTCUTS], k[MAX_SHORTCUTS], onward[MAX_SHORTCUTS];
} shortcuts;

/* Some of the link edges that may be shortcuts, side by side. */
typedef struct shortcut_group {
    int32_t near_i[SHORTCUTS_AT_ONCE], near_k[SHORTCUTS_AT_ONCE], far_i[SHORTCUTS_AT_ONCE], far_k[SHORTCUTS_AT_ONCE];
    int32_t cost[SHORTCUTS_AT_ONCE];
    int32_t onward[SHORTCUTS_AT_ONCE];  /* The least from its near end over it to the target. */
    int32_t to_beat[SHORTCUTS_AT_ONCE]; /* The least from its near end in any other way. */
    int32_t offered[SHORTCUTS_AT_ONCE]; /* `onward`, if that beats it. */
} shortcut_group;

typedef NG_ARRAY(shortcut_group) shortcut_scratch;

typedef struct shortcut_request {
    const ng_grid *grid;
    search_way way;
    ng_cell source, target; /* In the lattice. */
    step_costs usual;       /* What the heuristic charges. */
    step_costs least;       /* What any step costs at least. */
} shortcut_request;

/* False when there is no memory. */
bool ng_find_shortcuts(shortcuts *made, const shortcut_request *request, shortcut_scratch *scratch,
                       const ng_allocator *allocator);

NG_INLINE int32_t shortcut_distance(int32_t across, int32_t along, int32_t diagonal_extra) {
    across = abs(across);
    along = abs(along);
    return NG_MAX(across, along) * SHORTCUT_STRAIGHT + NG_MIN(across, along) * diagonal_extra;
}

/* Corrects `plain`, a bound on the cost from a cell of the lattice to the target that knows nothing of links. */
NG_INLINE uint64_t shortcut_bound(const shortcuts *self, ng_cell cell, ng_cell target, uint64_t plain) {
    int32_t straight = shortcut_distance(cell.i - target.i, cell.k - target.k, self->diagonal_extra);
    int32_t least = NG_MIN(straight, self->most);
    for (int group = 0; group < self->count; group += SHORTCUTS_AT_ONCE) {
        NG_UNROLL(1)
        for (int n = group; n < group + SHORTCUTS_AT_ONCE; n++) {
            int32_t by_shortcut =
                shortcut_distance(cell.i - self->i[n], cell.k - self->k[n], self->diagonal_extra) + self->onward[n];
            least = NG_MIN(least, by_shortcut);
        }
    }
    return NG_MAX((uint64_t)least * self->unit, plain - NG_MIN(plain, self->saving));
}

#endif
