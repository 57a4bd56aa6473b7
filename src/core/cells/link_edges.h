/* Leaps: the ways from cell to cell that are not steps. A link makes one or two, and a ledge many. */
#ifndef NG_CELLS_LINK_EDGES_H
#define NG_CELLS_LINK_EDGES_H

#include "core/base/containers.h"
#include "core/cells/directions.h"

/* A search from the goal takes leaps against their direction. */
typedef enum leap_way { FORWARDS, BACKWARDS, LEAP_WAYS } leap_way;

/* As one way of searching sees it. */
typedef struct leap {
    uint32_t near, far; /* Packed cells of the table. */
    uint64_t link;      /* Its id, or 0 for a drop. */
    double cost;        /* In cells. */
    bool is_shut;       /* A drop that something is in the way of. */
} leap;

typedef NG_ARRAY(leap) leap_list;

/* All zero is empty. Each list has every leap, in the order of `near`, `far` and `link`, whatever the edits were. */
typedef struct leap_table {
    leap_list ways[LEAP_WAYS];
    size_t drop_count;
} leap_table;

bool ng_leaps_reserve(leap_table *self, const ng_allocator *allocator, size_t count);
void ng_leaps_destroy(leap_table *self, const ng_allocator *allocator);
/* These take leaps as they go forwards. There must be room for one that is added. */
void ng_leaps_insert(leap_table *self, leap added);
void ng_leaps_remove(leap_table *self, leap removed);
void ng_leaps_shut(leap_table *self, leap drop, bool is_shut);
/* Puts the table in order after its forward list has been written freely. */
void ng_leaps_sort(leap_table *self);
/* The one with the same cells and link; NULL if there is none. */
leap *ng_leaps_find(const leap_table *self, leap_way way, leap wanted);

typedef struct leap_range {
    const leap *next, *end;
} leap_range;

/* Those whose near cell is from `first` to `last`, in one row. */
leap_range ng_leaps_between(const leap_table *self, leap_way way, table_cell first, table_cell last);

/* Passes over those that are shut. NULL after the last. */
static inline const leap *next_open_leap(leap_range *self) {
    while (self->next != self->end && self->next->is_shut) self->next++;
    return self->next != self->end ? self->next++ : NULL;
}

static inline leap_way other_way(leap_way way) {
    return way == FORWARDS ? BACKWARDS : FORWARDS;
}

static inline leap turned_round(leap self) {
    NG_SWAP(uint32_t, self.near, self.far);
    return self;
}

#endif
