/* Memory from a caller's allocator or the C library's, and arrays that grow. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for madvise */
#include "base/base.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

static bool is_custom(const ng_allocator *allocator) {
    return allocator && allocator->allocate;
}

static bool overflows(size_t count, size_t size) {
    return size != 0 && count > PTRDIFF_MAX / size;
}

void *ng_allocate(const ng_allocator *allocator, size_t count, size_t size) {
    if (overflows(count, size)) return NULL;
    size_t bytes = NG_MAX(count * size, 1);
    return is_custom(allocator) ? allocator->allocate(allocator->context, bytes) : malloc(bytes);
}

void *ng_allocate_zeroed(const ng_allocator *allocator, size_t count, size_t size) {
    if (overflows(count, size)) return NULL;
    /* calloc leaves pages that are never written unmapped, and most of a search's nodes are never written. */
    if (!is_custom(allocator)) return calloc(NG_MAX(count * size, 1), 1);
    void *memory = ng_allocate(allocator, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

#define HUGE_PAGE ((size_t)2 << 20)

void ng_prefer_huge_pages(const ng_allocator *allocator, void *memory, size_t size) {
    size_t skipped = -(uintptr_t)memory % HUGE_PAGE;
    if (is_custom(allocator) || size < skipped + HUGE_PAGE) return;
#ifdef MADV_HUGEPAGE
    madvise((char *)memory + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

void *ng_allocate_dense(const ng_allocator *allocator, size_t count, size_t size) {
#ifdef MADV_HUGEPAGE
    /* Touching small pages one by one takes longer than all the rest of mapping a world. */
    if (!is_custom(allocator) && !overflows(count, size) && count * size >= HUGE_PAGE / 4) {
        void *memory = aligned_alloc(HUGE_PAGE, (count * size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE);
        if (memory) ng_prefer_huge_pages(allocator, memory, count * size + HUGE_PAGE / 4 * 3);
        return memory;
    }
#endif
    return ng_allocate(allocator, count, size);
}

void ng_release(const ng_allocator *allocator, void *memory) {
    if (!is_custom(allocator))
        free(memory);
    else if (memory)
        allocator->release(allocator->context, memory);
}

bool ng_grow(const ng_allocator *allocator, void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = NG_MAX(NG_MAX(wanted, 16), *capacity * 2);
    if (overflows(grown, item_size)) return false;
    void *old;
    memcpy(&old, items, sizeof old);
    void *fresh = is_custom(allocator) ? ng_allocate(allocator, grown, item_size) : realloc(old, grown * item_size);
    if (!fresh) return false;
    if (is_custom(allocator) && old) {
        memcpy(fresh, old, *capacity * item_size);
        ng_release(allocator, old);
    }
    memcpy(items, &fresh, sizeof fresh);
    *capacity = grown;
    return true;
}
