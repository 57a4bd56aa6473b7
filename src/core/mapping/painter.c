#include "core/mapping/painter.h"

void ng_painter_begin(painter *made, convex_part part, double padding, cell_bounds cells, bool wide_vectors) {
    bounding_box bounds = bounds_of_part(part);
    cells.first_k = NG_MAX(cells.first_k, ceil_cell(bounds.low.z - padding - 0.5));
    cells.last_k = NG_MIN(cells.last_k, floor_cell(bounds.high.z + padding - 0.5));
    made->part = part;
    made->from_above = false;
    made->padding = padding;
    made->cells = cells;
    made->rows.wide_vectors = wide_vectors;
    made->rows.last_k = bounds_is_empty(cells) ? cells.last_k : cells.first_k - 1;
}

void ng_painter_begin_from_above(painter *made, convex_part part, band heights, double padding, cell_bounds cells,
                                 bool wide_vectors) {
    ng_painter_begin(made, part, padding, cells, wide_vectors);
    made->from_above = true;
    if (bounds_is_empty(made->cells) || heights.low > heights.high || !outline_of_part(&made->outline, part, heights))
        made->rows.last_k = made->cells.last_k;
}

bool ng_paint_more_rows(painter *self) {
    if (self->rows.last_k >= self->cells.last_k) return false;
    ng_coverage_begin(&self->rows, self->rows.last_k + 1, self->cells.last_k);
    if (self->from_above)
        ng_coverage_add_footprint(&self->rows, &self->outline, self->padding);
    else if (self->part.shape)
        ng_coverage_add_solid(&self->rows, self->part.shape, self->padding);
    else
        ng_coverage_add_triangle(&self->rows, self->part.triangle->corners, self->padding);
    ng_coverage_round(&self->rows, self->cells);
    return true;
}

/* Words of a row, both ends included. */
typedef struct word_range {
    int32_t first, last;
} word_range;

/* How many cells to each side a tile blocks, in a row that is `rows_apart` from its own. */
static int32_t reach_along(double radius, int32_t rows_apart, int32_t most) {
    double gap = NG_MAX(rows_apart - 0.5, 0);
    int32_t reach = floor_cell(sqrt(NG_MAX(radius * radius - gap * gap, 0)) + 0.5);
    return NG_MIN(reach, most);
}

/* Spreads every bit `cells` to each side. Each pass can go twice as far as the last without leaving gaps. */
static void widen(uint64_t *row, word_range words, int32_t cells) {
    for (int32_t longest = 1; cells > 0; longest = NG_MIN(2 * longest, 32)) {
        int32_t shift = NG_MIN(longest, cells);
        uint64_t before = 0;
        for (int32_t word = words.first; word <= words.last; word++) {
            uint64_t own = row[word];
            uint64_t after = word < words.last ? row[word + 1] : 0;
            row[word] = own | own << shift | before >> (64 - shift) | own >> shift | after << (64 - shift);
            before = own;
        }
        cells -= shift;
    }
}

/* The nearest rows go in first, so each is widened by what is left of its reach as the further ones follow. */
static void gather_rows(const bitmap *tiles, double radius, int32_t k, word_range words, uint64_t *blocked) {
    int32_t width = 64 * tiles->row_words;
    int32_t rows = NG_MIN(floor_cell(radius + 0.5), tiles->rows);
    int32_t reach = reach_along(radius, 0, width);
    for (int32_t word = words.first; word <= words.last; word++) blocked[word] = bitmap_row(tiles, k)[word];
    for (int32_t apart = 1; apart <= rows; apart++) {
        int32_t shorter = reach_along(radius, apart, width);
        widen(blocked, words, reach - shorter);
        reach = shorter;
        /* Past the ends, these read the border, which is empty. */
        const uint64_t *north = bitmap_row(tiles, NG_MIN(k + apart, tiles->rows));
        const uint64_t *south = bitmap_row(tiles, NG_MAX(k - apart, -1));
        for (int32_t word = words.first; word <= words.last; word++) blocked[word] |= north[word] | south[word];
    }
    widen(blocked, words, reach);
}

void ng_paint_tiles(const bitmap *tiles, double radius, cell_bounds cells, const bitmap *scratch, bitmap *walkable) {
    int32_t reach = reach_along(radius, 0, 64 * tiles->row_words);
    word_range words = {NG_MAX(cells.first_i - reach, 0) >> 6,
                        NG_MIN((cells.last_i + reach) >> 6, tiles->row_words - 1)};
    uint64_t *blocked = bitmap_row(scratch, 0);
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        gather_rows(tiles, radius, k, words, blocked);
        for (int32_t word = cells.first_i >> 6; word <= cells.last_i >> 6; word++)
            bitmap_row(walkable, k)[word] &= ~(blocked[word] & word_mask(word, cells.first_i, cells.last_i));
    }
}
