/* A heap, sorting, and disjoint sets. */
#ifndef NG_BASE_CONTAINERS_H
#define NG_BASE_CONTAINERS_H

#include <string.h>

#include "core/base/base.h"

#include <stdint.h>

/* A binary min-heap. Nothing is ever moved within it: a better entry is pushed, and the stale one skipped later. */

typedef struct heap_item {
    uint64_t key, tie_key;
    uint32_t order; /* The last tie-break. */
    uint32_t payload;
} heap_item;

typedef NG_ARRAY(heap_item) heap;

bool ng_heap_push(heap *self, const ng_allocator *allocator, heap_item item);
heap_item ng_heap_pop(heap *self);

/* The same for items that are one number: a key that is a float and not negative, above a payload. */
typedef NG_ARRAY(uint64_t) packed_heap;

static inline uint64_t heap_pack(float key, uint32_t payload) {
    uint32_t bits;
    memcpy(&bits, &key, sizeof bits);
    return (uint64_t)bits << 32 | payload;
}

static inline void packed_heap_rise(packed_heap *self, size_t at, uint64_t item) {
    for (; at > 0 && item < self->items[(at - 1) / 2]; at = (at - 1) / 2) self->items[at] = self->items[(at - 1) / 2];
    self->items[at] = item;
}

static inline bool packed_heap_push(packed_heap *self, const ng_allocator *allocator, uint64_t item) {
    if (!NG_RESERVE(allocator, *self, self->count + 1)) return false;
    packed_heap_rise(self, self->count++, item);
    return true;
}

static inline uint64_t packed_heap_pop(packed_heap *self) {
    uint64_t *items = self->items;
    uint64_t top = items[0];
    size_t count = --self->count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += items[child + 1] < items[child];
        items[at] = items[child];
    }
    packed_heap_rise(self, at, items[count]);
    return top;
}

/* Sorting in place. The C library's qsort may allocate, and not from the caller's allocator. */

typedef bool order_function(const void *a, const void *b);

/* Heapsort. `precedes` must tell any two different items apart, so that the result does not depend on the method. */
void ng_sort(void *items, size_t count, size_t size, order_function *precedes);
/* The first item that does not precede `wanted`; `count` if there is none. */
static inline size_t first_not_before(const void *items, size_t count, size_t size, const void *wanted,
                                      order_function *precedes) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (precedes((const char *)items + middle * size, wanted))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

#define NG_SORT(array, precedes) ng_sort((array).items, (array).count, sizeof *(array).items, precedes)
#define NG_FIRST_NOT_BEFORE(array, wanted, precedes)                                                                   \
    first_not_before((array).items, (array).count, sizeof *(array).items, wanted, precedes)

/* Disjoint sets, in an array in which each item names its parent and a root names itself. */

static inline uint32_t set_root(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    return item;
}

/* The lower root is kept. */
static inline void set_unite(uint32_t *parents, uint32_t a, uint32_t b) {
    a = set_root(parents, a);
    b = set_root(parents, b);
    if (a < b)
        parents[b] = a;
    else
        parents[a] = b;
}

#endif
