#include "core/base/containers.h"

#include <string.h>

static bool item_precedes(const heap_item *a, const heap_item *b) {
    if (a->key != b->key) return a->key < b->key;
    return a->tie_key != b->tie_key ? a->tie_key < b->tie_key : a->order < b->order;
}

static void rise(heap *self, size_t at, heap_item item) {
    for (; at > 0 && item_precedes(&item, &self->items[(at - 1) / 2]); at = (at - 1) / 2)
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
        child += child + 1 < self->count && item_precedes(&self->items[child + 1], &self->items[child]);
        self->items[at] = self->items[child];
    }
    rise(self, at, last);
    return top;
}

/* Items are whole words. */
static void swap_items(char *a, char *b, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, a + at, sizeof word);
        memcpy(a + at, b + at, sizeof word);
        memcpy(b + at, &word, sizeof word);
    }
}

static void sink(char *items, size_t at, size_t count, size_t size, order_function *precedes) {
    for (size_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && precedes(items + child * size, items + (child + 1) * size);
        if (!precedes(items + at * size, items + child * size)) return;
        swap_items(items + at * size, items + child * size, size);
        at = child;
    }
}

void ng_sort(void *items, size_t count, size_t size, order_function *precedes) {
    for (size_t n = count / 2; n > 0; n--) sink(items, n - 1, count, size, precedes);
    for (; count > 1; count--) {
        swap_items(items, (char *)items + (count - 1) * size, size);
        sink(items, 0, count - 1, size, precedes);
    }
}
