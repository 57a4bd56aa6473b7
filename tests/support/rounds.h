/* How long the seeded tests go on. */
#ifndef TESTS_ROUNDS_H
#define TESTS_ROUNDS_H

#include <stdlib.h>

/* `full`, or a tenth of it under emulators and sanitizers, which set NAVGRID_QUICK_TESTS. */
static inline int rounds(int full) {
    return getenv("NAVGRID_QUICK_TESTS") ? (full + 9) / 10 : full;
}

#endif
