/* A binary min-heap. Nothing is ever moved within it: a better entry is pushed, and the stale one skipped later. */
#ifndef NG_BASE_HEAP_H
#define NG_BASE_HEAP_H

#include "base/base.h"

typedef struct heap_item {
    uint64_t key, tie_key;
    uint32_t order; /* The last tie-break. */
    uint32_t payload;
} heap_item;

typedef NG_ARRAY(heap_item) heap;

bool ng_heap_push(heap *self, const ng_allocator *allocator, heap_item item);
heap_item ng_heap_pop(heap *self);

#endif
