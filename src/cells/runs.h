/* Runs: unbroken stretches of set bits within one word of a bitmap. Floods go from run to run, not from cell to cell.
 */
#ifndef NG_CELLS_RUNS_H
#define NG_CELLS_RUNS_H

#include "cells/bitmap.h"

enum { MAX_CONTACTS = 8 };

/* The bits of one word that touch some others. */
typedef struct contact {
    uint32_t word; /* Into bitmap.words. */
    uint64_t bits;
} contact;

static inline uint64_t run_starts(uint64_t bits) {
    return bits & ~(bits << 1);
}

/* Where `bits` of `word` touch other words: by their sides, or with `corners` by those too. Returns how many. */
static inline int list_contacts(const bitmap *within, uint32_t word, uint64_t bits, bool corners,
                                contact found[MAX_CONTACTS]) {
    int count = 0;
    for (int row = -1; row <= 1; row++) {
        uint32_t middle = word + (uint32_t)(row * within->stride);
        if (row != 0) found[count++] = (contact){middle, corners ? bits | bits << 1 | bits >> 1 : bits};
        if (row != 0 && !corners) continue;
        if (bits << 63) found[count++] = (contact){middle - 1, bits << 63};
        if (bits >> 63) found[count++] = (contact){middle + 1, bits >> 63};
    }
    return count;
}

static inline contact contact_of_cell(const bitmap *within, ng_cell cell) {
    return (contact){(uint32_t)(bitmap_row(within, cell.k) + (cell.i >> 6) - within->words),
                     (uint64_t)1 << (cell.i & 63)};
}

#endif
