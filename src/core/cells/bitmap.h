/* A bit a cell, in rows of 64-bit words. A border of zero words surrounds it, so neighbours need no bounds test. */
#ifndef NG_CELLS_BITMAP_H
#define NG_CELLS_BITMAP_H

#include "core/geometry/geometry.h"

#include <string.h>

_Static_assert(NG_IS_LITTLE_ENDIAN, "rows are read both as words and as bytes");

typedef struct bitmap {
    uint64_t *words;
    int32_t row_words; /* that hold cells */
    int32_t stride;    /* row_words and the border word */
    int32_t rows;
} bitmap;

bool ng_bitmap_create(bitmap *made, const ng_allocator *allocator, int32_t width, int32_t rows);
void ng_bitmap_fill(bitmap *self, cell_bounds cells, bool value);
/* The first cell from `i` to `last` of a row whose bit is `value`; last + 1 if there is none. */
int32_t ng_bits_next(const uint64_t *row, int32_t i, int32_t last, bool value);
/* The same going down; first - 1 if there is none. */
int32_t ng_bits_previous(const uint64_t *row, int32_t i, int32_t first, bool value);

/* Without its words. */
static inline bitmap bitmap_shape(int32_t width, int32_t rows) {
    return (bitmap){NULL, (width + 63) / 64, (width + 63) / 64 + 1, rows};
}

static inline size_t bitmap_size(const bitmap *self) {
    return (size_t)self->stride * (size_t)(self->rows + 2) + 1;
}

static inline uint64_t *bitmap_row(const bitmap *self, int32_t k) {
    NG_ASSERT(k >= -1 && k <= self->rows);
    return self->words + (ptrdiff_t)(k + 1) * self->stride + 1;
}

/* One cell outside the grid may be asked for too. */
static inline bool bitmap_get(const bitmap *self, int32_t i, int32_t k) {
    NG_ASSERT(i >= -1 && i <= 64 * self->row_words);
    return bitmap_row(self, k)[i >> 6] >> (i & 63) & 1;
}

/* Spelled out because the builtin is a library call on baseline x86-64. Compilers know the idiom where it is not. */
static inline int count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static inline uint64_t bits_from(int bit) {
    return ~(uint64_t)0 << bit;
}

static inline uint64_t bits_through(int bit) {
    return ~(uint64_t)0 >> (63 - bit);
}

/* The bits of word `word` of a row that stand for cells `first` to `last`. */
static inline uint64_t word_mask(int32_t word, int32_t first, int32_t last) {
    return bits_from(word == first >> 6 ? first & 63 : 0) & bits_through(word == last >> 6 ? last & 63 : 63);
}

/* For each cell of a word, the bit of the cell after it, or before it, along the row. */
static inline uint64_t bits_after(const uint64_t *word) {
    return word[0] >> 1 | word[1] << 63;
}

static inline uint64_t bits_before(const uint64_t *word) {
    return word[0] << 1 | word[-1] >> 63;
}

/* Extends each seed through the adjoining bits of `through`, towards higher or lower bits. */
static inline uint64_t spread_up(uint64_t seeds, uint64_t through) {
    uint64_t passable = through | seeds;
    return seeds | (((passable + seeds) ^ passable) & passable);
}

static inline uint64_t spread_down(uint64_t seeds, uint64_t through) {
    for (int shift = 1; shift < 64; shift *= 2) {
        seeds |= seeds >> shift & through;
        through &= through >> shift;
    }
    return seeds;
}

/* Clears `count` bits, if that is more than none. A short stretch is one unaligned write. */
static inline void bits_clear(uint64_t *row, int32_t first, int32_t count) {
    if (count > 56) {
        int32_t last = first + count - 1;
        for (int32_t word = first >> 6; word <= last >> 6; word++) row[word] &= ~word_mask(word, first, last);
        return;
    }
    uint64_t bits;
    memcpy(&bits, (uint8_t *)row + (first >> 3), sizeof bits);
    bits &= ~(~bits_from(NG_MAX(count, 0)) << (first & 7));
    memcpy((uint8_t *)row + (first >> 3), &bits, sizeof bits);
}

static inline table_cell cell_of_bit(const bitmap *bits, size_t word, int bit) {
    NG_ASSERT(word > (size_t)bits->stride && word < bitmap_size(bits));
    size_t from_first = word - 1 - (size_t)bits->stride;
    return (table_cell){(int32_t)(from_first % (size_t)bits->stride) * 64 + bit,
                        (int32_t)(from_first / (size_t)bits->stride)};
}

/* Runs: unbroken stretches of set bits within one word of a bitmap. Floods go from run to run, not from cell to cell.
 */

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

static inline contact contact_of_cell(const bitmap *within, table_cell cell) {
    return (contact){(uint32_t)(bitmap_row(within, cell.k) + (cell.i >> 6) - within->words),
                     (uint64_t)1 << (cell.i & 63)};
}

#endif
