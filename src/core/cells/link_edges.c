#include "core/cells/link_edges.h"

#include <string.h>

static bool precedes(const void *first, const void *second) {
    const leap *a = first;
    const leap *b = second;
    if (a->near != b->near) return a->near < b->near;
    return a->far != b->far ? a->far < b->far : a->link < b->link;
}

bool ng_leaps_reserve(leap_table *self, const ng_allocator *allocator, size_t count) {
    return NG_RESERVE(allocator, self->ways[FORWARDS], count) && NG_RESERVE(allocator, self->ways[BACKWARDS], count);
}

void ng_leaps_destroy(leap_table *self, const ng_allocator *allocator) {
    for (int way = 0; way < LEAP_WAYS; way++) ng_release(allocator, self->ways[way].items);
}

leap *ng_leaps_find(const leap_table *self, leap_way way, leap wanted) {
    const leap_list *list = &self->ways[way];
    size_t at = NG_FIRST_NOT_BEFORE(*list, &wanted, precedes);
    return at < list->count && !precedes(&wanted, &list->items[at]) ? &list->items[at] : NULL;
}

void ng_leaps_insert(leap_table *self, leap added) {
    for (leap_list *list = self->ways; list < self->ways + LEAP_WAYS; list++) {
        size_t at = NG_FIRST_NOT_BEFORE(*list, &added, precedes);
        memmove(list->items + at + 1, list->items + at, (list->count++ - at) * sizeof added);
        list->items[at] = added;
        added = turned_round(added);
    }
}

void ng_leaps_remove(leap_table *self, leap removed) {
    for (leap_list *list = self->ways; list < self->ways + LEAP_WAYS; list++) {
        size_t at = NG_FIRST_NOT_BEFORE(*list, &removed, precedes);
        memmove(list->items + at, list->items + at + 1, (--list->count - at) * sizeof removed);
        removed = turned_round(removed);
    }
}

void ng_leaps_shut(leap_table *self, leap drop, bool is_shut) {
    for (leap_list *list = self->ways; list < self->ways + LEAP_WAYS; list++) {
        list->items[NG_FIRST_NOT_BEFORE(*list, &drop, precedes)].is_shut = is_shut;
        drop = turned_round(drop);
    }
}

void ng_leaps_sort(leap_table *self) {
    const leap_list *forwards = &self->ways[FORWARDS];
    self->ways[BACKWARDS].count = forwards->count;
    self->drop_count = 0;
    for (size_t n = 0; n < forwards->count; n++) {
        self->ways[BACKWARDS].items[n] = turned_round(forwards->items[n]);
        self->drop_count += forwards->items[n].link == 0;
    }
    for (int way = 0; way < LEAP_WAYS; way++) NG_SORT(self->ways[way], precedes);
}

leap_range ng_leaps_between(const leap_table *self, leap_way way, table_cell first, table_cell last) {
    const leap_list *list = &self->ways[way];
    if (list->count == 0) return (leap_range){NULL, NULL};
    const leap *next = list->items + NG_FIRST_NOT_BEFORE(*list, &(leap){.near = pack_cell(first)}, precedes);
    const leap *end = next;
    while (end < list->items + list->count && end->near <= pack_cell(last)) end++;
    return (leap_range){next, end};
}
