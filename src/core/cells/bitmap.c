#include "core/cells/bitmap.h"

bool ng_bitmap_create(bitmap *made, const ng_allocator *allocator, int32_t width, int32_t rows) {
    *made = bitmap_shape(width, rows);
    /* Not calloc: a page that is read before it is first written faults twice. */
    made->words = ng_allocate(allocator, bitmap_size(made), sizeof *made->words);
    if (made->words) memset(made->words, 0, bitmap_size(made) * sizeof *made->words);
    return made->words != NULL;
}

void ng_bitmap_fill(bitmap *self, cell_bounds cells, bool value) {
    NG_ASSERT(bounds_is_empty(cells) || (cells.first_i >= 0 && cells.last_i < 64 * self->row_words));
    if (bounds_is_empty(cells)) return;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        uint64_t *row = bitmap_row(self, k);
        for (int32_t word = cells.first_i >> 6; word <= cells.last_i >> 6; word++) {
            uint64_t mask = word_mask(word, cells.first_i, cells.last_i);
            row[word] = value ? row[word] | mask : row[word] & ~mask;
        }
    }
}

int32_t ng_bits_next(const uint64_t *row, int32_t i, int32_t last, bool value) {
    uint64_t invert = value ? 0 : ~(uint64_t)0;
    for (; i <= last; i = (i | 63) + 1) {
        uint64_t hits = (row[i >> 6] ^ invert) >> (i & 63);
        if (hits) return NG_MIN(i + lowest_bit(hits), last + 1);
    }
    return last + 1;
}

int32_t ng_bits_previous(const uint64_t *row, int32_t i, int32_t first, bool value) {
    uint64_t invert = value ? 0 : ~(uint64_t)0;
    for (; i >= first; i = (i & ~63) - 1) {
        uint64_t hits = (row[i >> 6] ^ invert) & bits_through(i & 63);
        if (hits) return NG_MAX((i & ~63) + highest_bit(hits), first - 1);
    }
    return first - 1;
}
