/* Errors, memory and sized structs. Both libraries compile this folder in, hidden. */
#ifndef NG_BASE_BASE_H
#define NG_BASE_BASE_H

#include "core/base/compiler.h"

#include <navgrid/base.h>

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>

#define NG_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define NG_MIN(a, b) ((a) < (b) ? (a) : (b))
#define NG_MAX(a, b) ((a) > (b) ? (a) : (b))
#define NG_PI 3.14159265358979323846
#define NG_SQRT2 1.41421356237309504880

/* An invariant, which debug builds and the fuzzers check. Bad input gets an error instead. */
#ifdef NG_CHECKS_INVARIANTS
#undef NDEBUG
#include <assert.h>
#define NG_ASSERT(condition) assert(condition)
#else
#define NG_ASSERT(condition) ((void)(false && (condition)))
#endif

/* Returns from the calling function unless `call` gives NG_OK. */
#define NG_TRY(call)                                                                                                   \
    do {                                                                                                               \
        ng_status tried = (call);                                                                                      \
        if (tried != NG_OK) return tried;                                                                              \
    } while (0)

void ng_set_error(ng_error *error, ng_status status, const char *format, ...) NG_PRINTF(3, 4);

/* A macro, so that the compiler and the analyser see which status comes back. */
#define NG_FAIL(error, status, ...) (ng_set_error(error, status, __VA_ARGS__), (status))
/* Sets the field at fault to the name that `words`, or for NULL the message, begin with. */
void ng_blame(ng_error *error, const char *words);
/* For a message that begins with the name of the field at fault. */
#define NG_FAIL_FIELD(error, status, ...) (ng_set_error(error, status, __VA_ARGS__), ng_blame(error, NULL), (status))
#define NG_REFUSE(error, ...) NG_FAIL_FIELD(error, NG_ERROR_ARGUMENT, __VA_ARGS__)
#define NG_OUT_OF_MEMORY(error) NG_FAIL(error, NG_ERROR_MEMORY, "out of memory")
#define NG_REQUIRE(pointer, error)                                                                                     \
    do {                                                                                                               \
        if (!(pointer)) return NG_REFUSE(error, "%s is null", #pointer);                                               \
    } while (0)

/* Each words the error for the check of the same name below, which is inline because it nearly always passes. */
void ng_explain_range(double value, double low, double high, const char *name, ng_error *error);
void ng_explain_positive(double value, double high, const char *name, ng_error *error);
void ng_explain_point(ng_vec3 point, double limit, const char *name, ng_error *error);

/* These refuse NaN too. */
static inline ng_status ng_check_range(double value, double low, double high, const char *name, ng_error *error) {
    return value >= low && value <= high ? NG_OK : (ng_explain_range(value, low, high, name, error), NG_ERROR_ARGUMENT);
}

static inline ng_status ng_check_positive(double value, double high, const char *name, ng_error *error) {
    return value > 0 && value <= high ? NG_OK : (ng_explain_positive(value, high, name, error), NG_ERROR_ARGUMENT);
}

static inline ng_status ng_check_point(ng_vec3 point, double limit, const char *name, ng_error *error) {
    double finite = NG_MIN(limit, DBL_MAX);
    if (fabs(point.x) <= finite && fabs(point.y) <= finite && fabs(point.z) <= finite) return NG_OK;
    ng_explain_point(point, limit, name, error);
    return NG_ERROR_ARGUMENT;
}

static inline ng_status ng_check_choice(uint32_t value, uint32_t last, const char *name, ng_error *error) {
    if (value <= last) return NG_OK;
    return NG_REFUSE(error, "%s must be from 0 to %u, not %u", name, last, value);
}

static inline ng_status ng_check_flags(uint32_t flags, uint32_t known, const char *name, ng_error *error) {
    if (!(flags & ~known)) return NG_OK;
    return NG_REFUSE(error, "%s has bits 0x%x, which this version does not know", name, flags & ~known);
}

static inline ng_status ng_check_allocator(const ng_allocator *allocator, ng_error *error) {
    if (!allocator->allocate == !allocator->release && !allocator->reserved) return NG_OK;
    return NG_REFUSE(error, "allocator needs both of its functions or neither, and a null reserved");
}

/* Lays a caller's struct over `ours`, which holds the defaults, whether the caller's version is older or newer. */
ng_status ng_struct_import(void *ours, size_t our_size, const void *theirs, const char *name, ng_error *error);
/* Fills a caller's struct of any version, and sets its struct_size. */
void ng_struct_export(void *theirs, size_t their_size, const void *ours, size_t our_size);

/* A NULL allocator, or one without functions, is the C library's. All give NULL when count × size overflows. */
void *ng_allocate(const ng_allocator *allocator, size_t count, size_t size);
void *ng_allocate_zeroed(const ng_allocator *allocator, size_t count, size_t size);
/* For memory that is about to be written all over. It is not zeroed. */
void *ng_allocate_dense(const ng_allocator *allocator, size_t count, size_t size);
void ng_release(const ng_allocator *allocator, void *memory);

#define NG_ARRAY(type)                                                                                                 \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

/* `items` is the address of the array's pointer. On failure the array is as it was. */
bool ng_grow(const ng_allocator *allocator, void *items, size_t *capacity, size_t wanted, size_t item_size);

#define NG_RESERVE(allocator, array, wanted)                                                                           \
    ((wanted) <= (array).capacity ||                                                                                   \
     ng_grow(allocator, &(array).items, &(array).capacity, wanted, sizeof *(array).items))
#define NG_APPEND(allocator, array, ...)                                                                               \
    (NG_RESERVE(allocator, array, (array).count + 1) && ((array).items[(array).count++] = (__VA_ARGS__), true))

#define NG_SWAP(type, a, b)                                                                                            \
    do {                                                                                                               \
        type swapped = (a);                                                                                            \
        (a) = (b);                                                                                                     \
        (b) = swapped;                                                                                                 \
    } while (0)

/* The finaliser of SplitMix64: every bit of the answer depends on every bit given. */
static inline uint64_t ng_mix_bits(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* For telling changes and damage, and the same on every platform. `seed` may be the digest of what comes before. */
uint64_t ng_digest_of_bytes(uint64_t seed, const void *bytes, size_t size);

static inline uint64_t ng_digest_of_numbers(uint64_t seed, const double *numbers, size_t count) {
    return ng_digest_of_bytes(seed, numbers, count * sizeof *numbers);
}

static inline double ng_clamp(double value, double low, double high) {
    double at_least_low = NG_MAX(value, low);
    return NG_MIN(at_least_low, high);
}

#endif
