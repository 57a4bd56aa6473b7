#include "base/sort.h"

#include <string.h>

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
