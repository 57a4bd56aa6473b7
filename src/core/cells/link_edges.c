#include "core/cells/link_edges.h"

#include <string.h>

bool ng_link_edge_precedes(const void *first, const void *second) {
    const link_edge *a = first;
    const link_edge *b = second;
    if (a->near != b->near) return a->near < b->near;
    return a->far != b->far ? a->far < b->far : a->link < b->link;
}

bool ng_link_edges_reserve(link_edge_table *self, const ng_allocator *allocator, size_t count) {
    return NG_RESERVE(allocator, self->ways[FORWARDS], count) && NG_RESERVE(allocator, self->ways[BACKWARDS], count);
}

void ng_link_edges_destroy(link_edge_table *self, const ng_allocator *allocator) {
    for (int way = 0; way < SEARCH_WAYS; way++) ng_release(allocator, self->ways[way].items);
}

link_edge *ng_link_edges_find(const link_edge_table *self, search_way way, link_edge wanted) {
    const link_edge_list *list = &self->ways[way];
    size_t at = NG_FIRST_NOT_BEFORE(*list, &wanted, ng_link_edge_precedes);
    return at < list->count && !ng_link_edge_precedes(&wanted, &list->items[at]) ? &list->items[at] : NULL;
}

void ng_link_edges_insert(link_edge_table *self, link_edge added) {
    for (link_edge_list *list = self->ways; list < self->ways + SEARCH_WAYS; list++) {
        size_t at = NG_FIRST_NOT_BEFORE(*list, &added, ng_link_edge_precedes);
        NG_ASSERT(list->count < list->capacity);
        memmove(list->items + at + 1, list->items + at, (list->count++ - at) * sizeof added);
        list->items[at] = added;
        added = turned_round(added);
    }
}

void ng_link_edges_remove(link_edge_table *self, link_edge removed) {
    for (link_edge_list *list = self->ways; list < self->ways + SEARCH_WAYS; list++) {
        size_t at = NG_FIRST_NOT_BEFORE(*list, &removed, ng_link_edge_precedes);
        NG_ASSERT(at < list->count && !ng_link_edge_precedes(&removed, &list->items[at]));
        memmove(list->items + at, list->items + at + 1, (--list->count - at) * sizeof removed);
        removed = turned_round(removed);
    }
}

void ng_link_edges_shut(link_edge_table *self, link_edge drop, bool is_shut) {
    for (link_edge_list *list = self->ways; list < self->ways + SEARCH_WAYS; list++) {
        list->items[NG_FIRST_NOT_BEFORE(*list, &drop, ng_link_edge_precedes)].is_shut = is_shut;
        drop = turned_round(drop);
    }
}

void ng_link_edges_sort(link_edge_table *self) {
    const link_edge_list *forwards = &self->ways[FORWARDS];
    self->ways[BACKWARDS].count = forwards->count;
    self->drop_count = 0;
    for (size_t n = 0; n < forwards->count; n++) {
        self->ways[BACKWARDS].items[n] = turned_round(forwards->items[n]);
        self->drop_count += forwards->items[n].link == 0;
    }
    for (int way = 0; way < SEARCH_WAYS; way++) NG_SORT(self->ways[way], ng_link_edge_precedes);
}

void ng_link_edges_add_drops(link_edge_table *self, link_edge_list drops) {
    self->drop_count += drops.count;
    for (link_edge_list *list = self->ways; list < self->ways + SEARCH_WAYS; list++) {
        NG_SORT(drops, ng_link_edge_precedes);
        size_t old = list->count;
        list->count += drops.count;
        for (size_t added = drops.count; added > 0;) {
            bool takes_old = old > 0 && ng_link_edge_precedes(&drops.items[added - 1], &list->items[old - 1]);
            link_edge *last = &list->items[old + added - 1];
            *last = takes_old ? list->items[--old] : drops.items[--added];
        }
        for (size_t n = 0; n < drops.count; n++) drops.items[n] = turned_round(drops.items[n]);
    }
}

link_edge_range ng_link_edges_between(const link_edge_table *self, search_way way, table_cell first, table_cell last) {
    const link_edge_list *list = &self->ways[way];
    if (list->count == 0) return (link_edge_range){NULL, NULL};
    const link_edge *next =
        list->items + NG_FIRST_NOT_BEFORE(*list, &(link_edge){.near = pack_cell(first)}, ng_link_edge_precedes);
    const link_edge *end = next;
    while (end < list->items + list->count && end->near <= pack_cell(last)) end++;
    return (link_edge_range){next, end};
}
