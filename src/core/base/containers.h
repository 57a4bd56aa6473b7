/* A heap, sorting, and disjoint sets. */
#ifndef NG_BASE_CONTAINERS_H
#define NG_BASE_CONTAINERS_H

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
