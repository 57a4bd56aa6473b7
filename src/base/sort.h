/* Sorting in place. The C library's qsort may allocate, and not from the caller's allocator. */
#ifndef NG_BASE_SORT_H
#define NG_BASE_SORT_H

#include "base/base.h"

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

#endif
