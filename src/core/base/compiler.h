/*
 * All that C11 has no word for, in three dialects: that of GCC and Clang, that of MSVC, and plain C11 for any other
 * compiler. They give the same answers. Defining NG_DIALECT chooses one.
 */
#ifndef NG_BASE_COMPILER_H
#define NG_BASE_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NG_DIALECT_PLAIN 0
#define NG_DIALECT_GNU 1
#define NG_DIALECT_MSVC 2

#ifndef NG_DIALECT
#if defined(__GNUC__)
#define NG_DIALECT NG_DIALECT_GNU
#elif defined(_MSC_VER) && defined(_WIN64)
#define NG_DIALECT NG_DIALECT_MSVC
#else
#define NG_DIALECT NG_DIALECT_PLAIN
#endif
#endif

/* A fused multiply-add rounds differently, and so changes paths. GCC hears only -ffp-contract=off. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#elif defined(__clang__) || !defined(__GNUC__)
#pragma STDC FP_CONTRACT OFF
#endif

/* MSVC does not say, and all its targets are. */
#ifdef __BYTE_ORDER__
#define NG_IS_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
#else
#define NG_IS_LITTLE_ENDIAN 1
#endif

#if NG_DIALECT == NG_DIALECT_GNU

#ifdef __MINGW32__
#define NG_PRINTF(format_index, first) __attribute__((format(gnu_printf, format_index, first)))
#else
#define NG_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))
#endif
#define NG_INLINE static inline __attribute__((always_inline))
#define NG_NOINLINE static __attribute__((noinline))
#define NG_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define NG_PREFETCH(address) __builtin_prefetch(address)
#define NG_PRAGMA(words) _Pragma(#words)
#define NG_UNROLL(times) NG_PRAGMA(GCC unroll times)

/* For both, `bits` must not be 0. */
static inline int lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits) {
    return 63 - __builtin_clzll(bits);
}

static inline uint64_t reversed_bytes(uint64_t bits) {
    return __builtin_bswap64(bits);
}

typedef int64_t shared_count;

/* From any threads at once. Returns the new count. */
static inline int64_t add_to_shared(shared_count *count, int64_t change) {
    return __atomic_add_fetch(count, change, __ATOMIC_SEQ_CST);
}

/* A pointer that any thread may set while it is NULL, and any other read meanwhile. */
typedef void *shared_pointer;

static inline void *read_shared(const shared_pointer *pointer) {
    return __atomic_load_n(pointer, __ATOMIC_ACQUIRE);
}

/* False if it has been set already. */
static inline bool set_shared(shared_pointer *pointer, void *value) {
    return __sync_bool_compare_and_swap(pointer, NULL, value);
}

#elif NG_DIALECT == NG_DIALECT_MSVC

#include <intrin.h>
#include <stdlib.h>

#define NG_PRINTF(format_index, first)
#define NG_INLINE static __forceinline
#define NG_NOINLINE static __declspec(noinline)
#define NG_UNLIKELY(condition) (condition)
#define NG_PREFETCH(address) ((void)(address))
#define NG_UNROLL(times)

static inline int lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}

static inline int highest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}

static inline uint64_t reversed_bytes(uint64_t bits) {
    return _byteswap_uint64(bits);
}

typedef volatile long long shared_count;

static inline int64_t add_to_shared(shared_count *count, int64_t change) {
    return _InterlockedExchangeAdd64(count, change) + change;
}

typedef void *volatile shared_pointer;

static inline void *read_shared(const shared_pointer *pointer) {
    return _InterlockedCompareExchangePointer((shared_pointer *)pointer, NULL, NULL);
}

static inline bool set_shared(shared_pointer *pointer, void *value) {
    return _InterlockedCompareExchangePointer(pointer, value, NULL) == NULL;
}

#else

#define NG_PRINTF(format_index, first)
#define NG_INLINE static inline
#define NG_NOINLINE static
#define NG_UNLIKELY(condition) (condition)
#define NG_PREFETCH(address) ((void)(address))
#define NG_UNROLL(times)

static inline int highest_bit(uint64_t bits) {
    int index = 0;
    for (int half = 32; half > 0; half /= 2) {
        if (bits >> (index + half)) index += half;
    }
    return index;
}

static inline int lowest_bit(uint64_t bits) {
    return highest_bit(bits & (~bits + 1));
}

static inline uint64_t reversed_bytes(uint64_t bits) {
    uint64_t reversed = 0;
    for (int n = 0; n < 8; n++) reversed = reversed << 8 | (bits >> 8 * n & 0xff);
    return reversed;
}

/*
 * Atomics are optional in C11. Without them, one mesh must not be added or removed on two threads at once, and a
 * navigation mesh must be prepared before two threads use it.
 */
#ifdef __STDC_NO_ATOMICS__
typedef int64_t shared_count;
typedef void *shared_pointer;

static inline bool set_shared(shared_pointer *pointer, void *value) {
    return !*pointer && (*pointer = value);
}
#else
#include <stdatomic.h>

typedef _Atomic int64_t shared_count;
typedef void *_Atomic shared_pointer;

static inline bool set_shared(shared_pointer *pointer, void *value) {
    return atomic_compare_exchange_strong(pointer, &(void *){NULL}, value);
}
#endif

static inline void *read_shared(const shared_pointer *pointer) {
    return *pointer;
}

static inline int64_t add_to_shared(shared_count *count, int64_t change) {
    return *count += change;
}

#endif

enum { CACHE_LINE = 64 };

NG_INLINE void prefetch_bytes(const void *first, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) NG_PREFETCH((const char *)first + offset);
}

/*
 * The hot loops are compiled twice from one source: for any processor, and with AVX2 and BMI for those that have them.
 * GCC on Windows does not align its stack for AVX.
 */
#if NG_DIALECT == NG_DIALECT_GNU && defined(__x86_64__) && !defined(_WIN32)
#define WIDE_VECTORS __attribute__((target("avx2,bmi,bmi2,popcnt")))
static inline bool cpu_has_wide_vectors(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}
#else
#define WIDE_VECTORS
static inline bool cpu_has_wide_vectors(void) {
    return false;
}
#endif

#endif
