/* The hot loops are compiled twice from one source: for any processor, and with AVX2 and BMI for those that have them.
 */
#ifndef NG_BASE_CPU_H
#define NG_BASE_CPU_H

#include <stdbool.h>

/* GCC on Windows does not align its stack for AVX. */
#if defined(__x86_64__) && !defined(_WIN32)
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
