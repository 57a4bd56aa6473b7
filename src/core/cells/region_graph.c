#include "core/cells/region_graph.h"

#include <string.h>

static bool edge_precedes(const void *first, const void *second) {
    const region_edge *a = first;
    const region_edge *b = second;
    return a->from != b->from ? a->from < b->from : a->to < b->to;
}

static bool region_precedes(const void *a, const void *b) {
    return *(const uint64_t *)a < *(const uint64_t *)b;
}

void ng_graph_add(region_graph *self, uint64_t from, uint64_t to) {
    bool repeats =
        self->count > 0 && self->items[self->count - 1].from == from && self->items[self->count - 1].to == to;
    if (from != to && !repeats) self->items[self->count++] = (region_edge){from, to};
}

void ng_graph_sort(region_graph *self) {
    NG_SORT(*self, edge_precedes);
    size_t count = self->count;
    self->count = 0;
    for (size_t n = 0; n < count; n++) ng_graph_add(self, self->items[n].from, self->items[n].to);
}

bool ng_reach_spread(region_set *self, const ng_allocator *allocator, const region_graph *graph) {
    if (!NG_RESERVE(allocator, self->regions, self->regions.count + graph->count) ||
        !NG_RESERVE(allocator, self->is_followed, graph->count))
        return false;
    if (graph->count > 0) memset(self->is_followed.items, 0, graph->count * sizeof(bool));
    for (size_t n = 0; n < self->regions.count; n++) {
        region_edge first = {self->regions.items[n], 0};
        size_t at = NG_FIRST_NOT_BEFORE(*graph, &first, edge_precedes);
        for (; at < graph->count && graph->items[at].from == first.from && !self->is_followed.items[at]; at++) {
            self->is_followed.items[at] = true;
            self->regions.items[self->regions.count++] = graph->items[at].to;
        }
    }
    NG_SORT(self->regions, region_precedes);
    return true;
}

bool ng_reach_from(region_set *self, const ng_allocator *allocator, const region_graph *graph, uint64_t region) {
    self->regions.count = 0;
    return NG_APPEND(allocator, self->regions, region) && ng_reach_spread(self, allocator, graph);
}

bool ng_reach_holds(const region_set *self, uint64_t region) {
    size_t at = NG_FIRST_NOT_BEFORE(self->regions, &region, region_precedes);
    return at < self->regions.count && self->regions.items[at] == region;
}

void ng_reach_destroy(region_set *self, const ng_allocator *allocator) {
    ng_release(allocator, self->regions.items);
    ng_release(allocator, self->is_followed.items);
}
