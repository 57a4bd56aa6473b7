#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for madvise */
#include "core/base/base.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

void ng_set_error(ng_error *error, ng_status status, const char *format, ...) {
    if (!error) return;
    error->status = status;
    error->line = error->column = 0;
    error->field[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void ng_blame(ng_error *error, const char *words) {
    if (!error) return;
    words = words ? words : error->message;
    snprintf(error->field, sizeof error->field, "%.*s", (int)strspn(words, "abcdefghijklmnopqrstuvwxyz_.0123456789"),
             words);
}

void ng_explain_range(double value, double low, double high, const char *name, ng_error *error) {
    if (high >= NG_MAX_LENGTH / 2 && !(value > high))
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be at least %g, not %g", name, low, value);
    else
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be from %g to %g, not %g", name, low, high, value);
    ng_blame(error, name);
}

void ng_explain_positive(double value, double high, const char *name, ng_error *error) {
    if (value > high)
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be at most %g, not %g", name, high, value);
    else
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be greater than 0, not %g", name, value);
    ng_blame(error, name);
}

void ng_explain_point(ng_vec3 point, double limit, const char *name, ng_error *error) {
    if (isfinite(point.x) && isfinite(point.y) && isfinite(point.z))
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be within %g of zero on every axis", name, limit);
    else
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be finite, not (%g, %g, %g)", name, point.x, point.y, point.z);
    ng_blame(error, name);
}

ng_status ng_struct_import(void *ours, size_t our_size, const void *theirs, const char *name, ng_error *error) {
    enum { SMALLEST = 8, LARGEST = 4096 };
    if (!theirs) return NG_REFUSE(error, "%s is null", name);
    uint32_t their_size;
    memcpy(&their_size, theirs, sizeof their_size);
    if (their_size < SMALLEST || their_size > LARGEST || their_size % sizeof(void *) != 0)
        return NG_REFUSE(error, "%s.struct_size is %u; call its init function first", name, their_size);
    for (size_t at = our_size; at < their_size; at++) {
        if (((const unsigned char *)theirs)[at] != 0)
            return NG_REFUSE(error, "%s sets a field at byte %u, which this version does not know", name, (unsigned)at);
    }
    size_t skipped = sizeof their_size;
    memcpy((char *)ours + skipped, (const char *)theirs + skipped, NG_MIN(our_size, their_size) - skipped);
    return NG_OK;
}

void ng_struct_export(void *theirs, size_t their_size, const void *ours, size_t our_size) {
    uint32_t struct_size = (uint32_t)their_size;
    if (!theirs || their_size < sizeof struct_size) return;
    memset(theirs, 0, their_size);
    memcpy(theirs, ours, NG_MIN(our_size, their_size));
    memcpy(theirs, &struct_size, sizeof struct_size);
}

/* Memory from a caller's allocator or the C library's, and arrays that grow. */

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

void *ng_allocate_dense(const ng_allocator *allocator, size_t count, size_t size) {
#ifdef __linux__
    /* Touching small pages one by one takes longer than all the rest of mapping a world. */
    if (!is_custom(allocator) && !overflows(count, size) && count * size >= HUGE_PAGE / 4) {
        void *memory = aligned_alloc(HUGE_PAGE, (count * size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE);
        if (memory) madvise(memory, (count * size + HUGE_PAGE / 4 * 3) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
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

uint64_t ng_digest_of_bytes(uint64_t seed, const void *bytes, size_t size) {
    const uint64_t golden = 0x9e3779b97f4a7c15;
    uint64_t sum = seed + size;
    uint64_t word = 0;
    size_t at = 0;
    for (; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, (const char *)bytes + at, sizeof word);
        sum = ng_mix_bits(sum + word + golden);
    }
    if (at == size) return sum;
    word = 0;
    memcpy(&word, (const char *)bytes + at, size - at);
    return ng_mix_bits(sum + word + golden);
}
