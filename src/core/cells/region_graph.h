/* Which regions lead to which: a small directed graph, whose edges are the link edges between them. */
#ifndef NG_CELLS_REGION_GRAPH_H
#define NG_CELLS_REGION_GRAPH_H

#include "core/base/containers.h"

typedef struct region_edge {
    uint64_t from, to;
} region_edge;

typedef NG_ARRAY(region_edge) region_graph;

/* Regions that can be reached. All zero is ready for use. */
typedef struct region_set {
    NG_ARRAY(uint64_t) regions;
    NG_ARRAY(bool) is_followed; /* For each edge. */
} region_set;

/* There must be room. An edge within one region, or just like the last, is left out. */
void ng_graph_add(region_graph *self, uint64_t from, uint64_t to);
/* Must follow the last edge. */
void ng_graph_sort(region_graph *self);

/* Adds all that can be reached from self->regions. False when there is no memory. */
bool ng_reach_spread(region_set *self, const ng_allocator *allocator, const region_graph *graph);
bool ng_reach_from(region_set *self, const ng_allocator *allocator, const region_graph *graph, uint64_t region);
bool ng_reach_holds(const region_set *self, uint64_t region);
void ng_reach_destroy(region_set *self, const ng_allocator *allocator);

#endif
