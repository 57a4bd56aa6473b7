#include "base/heap.h"

static bool precedes(const heap_item *a, const heap_item *b) {
    if (a->key != b->key) return a->key < b->key;
    return a->tie_key != b->tie_key ? a->tie_key < b->tie_key : a->order < b->order;
}

static void rise(heap *self, size_t at, heap_item item) {
    for (; at > 0 && precedes(&item, &self->items[(at - 1) / 2]); at = (at - 1) / 2)
        self->items[at] = self->items[(at - 1) / 2];
    self->items[at] = item;
}

bool ng_heap_push(heap *self, const ng_allocator *allocator, heap_item item) {
    if (!NG_RESERVE(allocator, *self, self->count + 1)) return false;
    rise(self, self->count++, item);
    return true;
}

heap_item ng_heap_pop(heap *self) {
    heap_item top = self->items[0], last = self->items[--self->count];
    /* The last item nearly always belongs at the bottom, so the hole sinks all the way before it is compared. */
    size_t at = 0;
    for (size_t child = 1; child < self->count; at = child, child = 2 * at + 1) {
        child += child + 1 < self->count && precedes(&self->items[child + 1], &self->items[child]);
        self->items[at] = self->items[child];
    }
    rise(self, at, last);
    return top;
}
