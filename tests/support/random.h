/* Seeded random numbers, the same on every platform. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

/* SplitMix64. */
static inline uint64_t random_bits(rng *self) {
    uint64_t bits = self->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline int random_below(rng *self, int count) {
    return (int)(random_bits(self) % (uint64_t)count);
}

static inline double random_between(rng *self, double low, double high) {
    return low + (high - low) * (double)(random_bits(self) >> 11) * 0x1p-53;
}

#endif
