/* Link edges: the ways from cell to cell that are not steps. A link makes one or two, and a ledge many. */
#ifndef NG_CELLS_LINK_EDGES_H
#define NG_CELLS_LINK_EDGES_H

#include "core/base/containers.h"
#include "core/cells/directions.h"

/* A search from the goal takes link edges against their direction. */
typedef enum search_way { FORWARDS, BACKWARDS, SEARCH_WAYS } search_way;

/* As one way of searching sees it. */
typedef struct link_edge {
    uint32_t near, far; /* Packed cells of the table. */
    uint64_t link;      /* Its id, or 0 for a drop. */
    double cost;        /* In cells. */
    bool is_shut;       /* A drop that something is in the way of. */
} link_edge;

typedef NG_ARRAY(link_edge) link_edge_list;

/* All zero is empty. Each list has every link edge, in the order of `near`, `far` and `link`, whatever the edits were.
 */
typedef struct link_edge_table {
    link_edge_list ways[SEARCH_WAYS];
    size_t drop_count;
} link_edge_table;

bool ng_link_edge_precedes(const void *first, const void *second);
bool ng_link_edges_reserve(link_edge_table *self, const ng_allocator *allocator, size_t count);
void ng_link_edges_destroy(link_edge_table *self, const ng_allocator *allocator);
/* These take link edges as they go forwards. There must be room for one that is added. */
void ng_link_edges_insert(link_edge_table *self, link_edge added);
void ng_link_edges_remove(link_edge_table *self, link_edge removed);
void ng_link_edges_shut(link_edge_table *self, link_edge drop, bool is_shut);
/* Puts the table in order after its forward list has been written freely. */
void ng_link_edges_sort(link_edge_table *self);
/* Many at once. It reorders them. */
void ng_link_edges_add_drops(link_edge_table *self, link_edge_list drops);
/* The one with the same cells and link; NULL if there is none. */
link_edge *ng_link_edges_find(const link_edge_table *self, search_way way, link_edge wanted);

typedef struct link_edge_range {
    const link_edge *next, *end;
} link_edge_range;

/* Those whose near cell is from `first` to `last`, row after row. */
link_edge_range ng_link_edges_between(const link_edge_table *self, search_way way, table_cell first, table_cell last);

/* Passes over those that are shut. NULL after the last. */
static inline const link_edge *next_open_link_edge(link_edge_range *self) {
    while (self->next != self->end && self->next->is_shut) self->next++;
    return self->next != self->end ? self->next++ : NULL;
}

static inline search_way other_way(search_way way) {
    return way == FORWARDS ? BACKWARDS : FORWARDS;
}

static inline link_edge turned_round(link_edge self) {
    NG_SWAP(uint32_t, self.near, self.far);
    return self;
}

#endif
