/* The tables that follow from the walkable bits, worked out 64 cells at a time. */
#include "cells/cell_map.h"

#include "base/compiler.h"

/* Puts a table with a byte a cell, and some bitmaps, in one block. Returns its size, or 0 when there is no memory. */
static size_t lay_out(cell_map *self, const ng_allocator *allocator, void **owner, uint8_t **table,
                      bitmap *const *bitmaps, size_t count) {
    size_t words = map_size(self) / sizeof(uint64_t), total = words;
    for (size_t n = 0; n < count; n++) total += bitmap_size(bitmaps[n]);
    uint64_t *memory = *owner = ng_allocate_dense(allocator, total, sizeof *memory);
    if (!memory) return 0;
    *table = memset(memory, 0, total * sizeof *memory);
    for (size_t n = 0; n < count; words += bitmap_size(bitmaps[n++])) bitmaps[n]->words = memory + words;
    return total * sizeof *memory;
}

bool ng_cell_map_create(cell_map *made, const ng_allocator *allocator, int32_t width, int32_t depth) {
    *made = (cell_map){.width = width,
                       .depth = depth,
                       .walkable = bitmap_shape(width, depth),
                       .costs = {1, 1},
                       .wide_vectors = cpu_has_wide_vectors()};
    made->stride = map_stride_for(width);
    for (int d = 0; d < STRAIGHTS; d++) {
        made->jump_points[d] = made->point_ahead[d] = made->walkable;
        made->scan_rows[d] = d % 2 ? bitmap_shape(depth, width) : made->walkable;
    }
    bitmap *points = made->jump_points, *point_ahead = made->point_ahead, *scan_rows = made->scan_rows;
    bitmap *const kept[] = {&made->walkable, &points[EAST], &scan_rows[NORTH], &scan_rows[WEST], &scan_rows[SOUTH]};
    bitmap *const rest[] = {&points[NORTH],      &points[WEST],      &points[SOUTH],     &point_ahead[EAST],
                            &point_ahead[NORTH], &point_ahead[WEST], &point_ahead[SOUTH]};
    made->frozen_bytes = lay_out(made, allocator, &made->kept_memory, &made->jumps, kept, NG_COUNT(kept));
    scan_rows[EAST] = points[EAST];
    return made->frozen_bytes > 0 &&
           lay_out(made, allocator, &made->edit_memory, &made->neighbours, rest, NG_COUNT(rest)) > 0;
}

void ng_cell_map_freeze(cell_map *self, const ng_allocator *allocator) {
    ng_release(allocator, self->edit_memory);
    self->edit_memory = NULL;
}

void ng_cell_map_destroy(cell_map *self, const ng_allocator *allocator) {
    void *owned[] = {self->kept_memory, self->edit_memory, self->stops.words, self->cost_blocks};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
}

/* Words, not cells: the i of this area counts words of a row. */
typedef cell_bounds word_bounds;

/* For each cell of a word, whether its neighbour in each direction is walkable. Returns the word itself. */
NG_INLINE uint64_t load_neighbours(const cell_map *self, ptrdiff_t word, int32_t k, uint64_t around[DIRECTIONS]) {
    const uint64_t *here = bitmap_row(&self->walkable, k) + word;
    const uint64_t *north = here + self->walkable.stride, *south = here - self->walkable.stride;
    around[EAST] = bits_after(here);
    around[NORTH] = *north;
    around[WEST] = bits_before(here);
    around[SOUTH] = *south;
    around[NORTH_EAST] = bits_after(north);
    around[NORTH_WEST] = bits_before(north);
    around[SOUTH_WEST] = bits_before(south);
    around[SOUTH_EAST] = bits_after(south);
    return *here;
}

static const uint64_t alternating[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                       0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

/* One stage of a transposition: each word's odd blocks of 2^stage bits change places with another's even ones. */
NG_INLINE void swap_blocks(uint64_t *words, int count, int apart, int stage) {
    NG_UNROLL(4)
    for (int group = 0; group < count; group += 2 * apart) {
        NG_UNROLL(1)
        for (int n = group; n < group + apart; n++) {
            uint64_t swapped = (words[n] >> (1 << stage) ^ words[n + apart]) & alternating[stage];
            words[n] ^= swapped << (1 << stage);
            words[n + apart] ^= swapped;
        }
    }
}

NG_INLINE uint64_t reversed(uint64_t bits) {
    for (int stage = 0; stage < 3; stage++)
        bits = (bits >> (1 << stage) & alternating[stage]) | (bits & alternating[stage]) << (1 << stage);
    return reversed_bytes(bits);
}

NG_INLINE void derive_jump_points(cell_map *self, int32_t word, int32_t k) {
    uint64_t around[DIRECTIONS], corners[STRAIGHTS];
    uint64_t here = load_neighbours(self, word, k, around);
    for (int d = 0; d < STRAIGHTS; d++) corners[d] = here & around[d] & around[(d + 1) % 4] & ~around[STRAIGHTS + d];
    ptrdiff_t at = bitmap_row(&self->walkable, k) + word - self->walkable.words;
    uint64_t stops = self->stops.words ? self->stops.words[at] & here : 0;
    for (int d = 0; d < STRAIGHTS; d++) {
        /* The corner of a wall makes a jump point for the two ways that lead away from it. */
        uint64_t points = corners[(d + 1) % 4] | corners[(d + 2) % 4] | (stops & around[opposite_of(d)]);
        uint64_t *stored = self->jump_points[d].words + at;
        self->jump_point_count += count_bits(points) - count_bits(*stored);
        *stored = points;
    }
    bitmap_row(&self->scan_rows[WEST], k)[self->walkable.row_words - 1 - word] =
        reversed(self->jump_points[WEST].words[at]);
}

/* Turns a block of 64 × 64 cells on its side, for north and for south at once, side by side in vector lanes. */
NG_INLINE void derive_upright_scan_rows(const cell_map *self, int32_t word, int32_t block) {
    uint64_t rows[2 * 64];
    for (int32_t n = 0; n < 64; n++) {
        /* Rows past the last read the border, which is empty. */
        rows[2 * n] = bitmap_row(&self->jump_points[NORTH], NG_MIN(64 * block + n, self->depth))[word];
        rows[2 * n + 1] = bitmap_row(&self->jump_points[SOUTH], NG_MIN(64 * block + 63 - n, self->depth))[word];
    }
    NG_UNROLL(6)
    for (int stage = 0; stage < 6; stage++) swap_blocks(rows, 2 * 64, 2 << stage, stage);
    for (int32_t n = 0, count = NG_MIN(64, self->width - 64 * word); n < count; n++) {
        bitmap_row(&self->scan_rows[NORTH], 64 * word + n)[block] = rows[2 * n];
        bitmap_row(&self->scan_rows[SOUTH], 64 * word + n)[self->scan_rows[SOUTH].row_words - 1 - block] =
            rows[2 * n + 1];
    }
}

/* A word of point_ahead follows from the jump points and from itself one step further on. */
NG_INLINE uint64_t compute_point_ahead(const cell_map *self, int direction, int32_t word, int32_t k) {
    const uint64_t *points = bitmap_row(&self->jump_points[direction], k) + word;
    const uint64_t *point_ahead = bitmap_row(&self->point_ahead[direction], k) + word;
    uint64_t walkable = bitmap_row(&self->walkable, k)[word];
    if (direction == EAST) return spread_down(bits_after(points) | (point_ahead[1] << 63 & walkable), walkable);
    if (direction == WEST) return spread_up(bits_before(points) | (point_ahead[-1] >> 63 & walkable), walkable);
    int32_t ahead = step_k[direction] * self->walkable.stride;
    return points[ahead] | (point_ahead[ahead] & walkable);
}

/* Carries a change of point_ahead backwards, out of the words that are being rewritten, until it dies out. */
NG_INLINE void carry_point_ahead(cell_map *self, int direction, int32_t word, int32_t k) {
    for (;;) {
        word -= step_i[direction];
        k -= step_k[direction];
        if (word < 0 || word >= self->walkable.row_words || k < 0 || k >= self->depth) return;
        uint64_t *stored = bitmap_row(&self->point_ahead[direction], k) + word;
        uint64_t flipped = *stored ^ compute_point_ahead(self, direction, word, k);
        if (!flipped) return;
        *stored ^= flipped;
        uint8_t *jumps = self->jumps + map_index(self, word * 64, k);
        for (; flipped; flipped &= flipped - 1) jumps[lowest_bit(flipped)] ^= (uint8_t)(1 << direction);
    }
}

NG_INLINE void derive_point_ahead(cell_map *self, int direction, word_bounds words) {
    int32_t columns = words.last_i - words.first_i, rows = words.last_k - words.first_k;
    for (int32_t row = 0; row <= rows; row++) {
        int32_t k = direction == NORTH ? words.last_k - row : words.first_k + row;
        for (int32_t column = 0; column <= columns; column++) {
            int32_t word = direction == EAST ? words.last_i - column : words.first_i + column;
            bitmap_row(&self->point_ahead[direction], k)[word] = compute_point_ahead(self, direction, word, k);
            if (direction % 2 ? row == rows : column == columns) carry_point_ahead(self, direction, word, k);
        }
    }
}

/* Words that are turned into bytes side by side, in vector lanes. */
enum { WORDS_AT_ONCE = 4 };

/* That many words, in a row or in a column. */
typedef struct word_group {
    int32_t word, k;
    bool is_upright;
    int32_t last_k; /* An upright group that would pass this row repeats it. */
} word_group;

NG_INLINE ng_cell word_of(word_group group, int32_t n) {
    return group.is_upright ? (ng_cell){group.word, NG_MIN(group.k + n, group.last_k)}
                            : (ng_cell){group.word + n, group.k};
}

/* Turns 8 words with a bit a cell into a byte a cell, for each word of the group. */
NG_INLINE void store_as_bytes(const cell_map *self, uint64_t planes[DIRECTIONS * WORDS_AT_ONCE], word_group group,
                              uint8_t *table) {
    NG_UNROLL(6)
    for (int stage = 0; stage < 6; stage++)
        swap_blocks(planes, DIRECTIONS * WORDS_AT_ONCE, WORDS_AT_ONCE << stage % 3, stage);
    for (int n = 0; n < WORDS_AT_ONCE; n++) {
        uint8_t *bytes = table + map_index(self, 64 * word_of(group, n).i, word_of(group, n).k);
        for (int d = 0; d < DIRECTIONS; d++) memcpy(bytes + 8 * d, &planes[d * WORDS_AT_ONCE + n], 8);
    }
}

NG_INLINE void derive_bytes(const cell_map *self, word_group group) {
    uint64_t neighbours[DIRECTIONS * WORDS_AT_ONCE], jumps[DIRECTIONS * WORDS_AT_ONCE];
    NG_UNROLL(1)
    for (ptrdiff_t n = 0; n < WORDS_AT_ONCE; n++) {
        ptrdiff_t word = group.is_upright ? group.word : group.word + n;
        int32_t k = word_of(group, (int32_t)n).k;
        uint64_t around[DIRECTIONS];
        load_neighbours(self, word, k, around);
        uint64_t goes_on = self->stops.words ? ~bitmap_row(&self->stops, k)[word] : UINT64_MAX;
        NG_UNROLL(4)
        for (int d = 0; d < STRAIGHTS; d++) {
            neighbours[d * WORDS_AT_ONCE + n] = around[d];
            neighbours[(STRAIGHTS + d) * WORDS_AT_ONCE + n] = around[STRAIGHTS + d];
            jumps[d * WORDS_AT_ONCE + n] = bitmap_row(&self->point_ahead[d], k)[word];
            jumps[(STRAIGHTS + d) * WORDS_AT_ONCE + n] =
                around[STRAIGHTS + d] & around[d] & around[(d + 1) % 4] & goes_on;
        }
    }
    store_as_bytes(self, neighbours, group, self->neighbours);
    store_as_bytes(self, jumps, group, self->jumps);
}

NG_INLINE void derive(cell_map *original, word_bounds words) {
    /* A copy, which the compiler can see that no table overlaps. */
    cell_map self = *original;
    for (int32_t k = words.first_k; k <= words.last_k; k++) {
        for (int32_t word = words.first_i; word <= words.last_i; word++) derive_jump_points(&self, word, k);
    }
    original->jump_point_count = self.jump_point_count;
    for (int32_t block = words.first_k >> 6; block <= words.last_k >> 6; block++) {
        for (int32_t word = words.first_i; word <= words.last_i; word++) derive_upright_scan_rows(&self, word, block);
    }
    derive_point_ahead(&self, EAST, words);
    derive_point_ahead(&self, NORTH, words);
    derive_point_ahead(&self, WEST, words);
    derive_point_ahead(&self, SOUTH, words);
    int32_t first_left_over = words.last_i + 1 - (words.last_i + 1 - words.first_i) % WORDS_AT_ONCE;
    for (int32_t k = words.first_k; k <= words.last_k; k++) {
        for (int32_t word = words.first_i; word < first_left_over; word += WORDS_AT_ONCE)
            derive_bytes(&self, (word_group){word, k, false, k});
    }
    for (int32_t k = words.first_k; k <= words.last_k; k += WORDS_AT_ONCE) {
        for (int32_t word = first_left_over; word <= words.last_i; word++)
            derive_bytes(&self, (word_group){word, k, true, words.last_k});
    }
}

WIDE_VECTORS static void derive_wide(cell_map *self, word_bounds words) {
    derive(self, words);
}

/* A diagonal over a seam needs the ways round by both of its sides to meet. */
static bool is_open_over_seam(const cell_map *self, ng_cell cell, int direction) {
    if (direction < STRAIGHTS) return map_is_walkable(self, straight_step_over(self->stack, cell, direction));
    ng_cell first = straight_step_over(self->stack, cell, first_side_of(direction));
    ng_cell second = straight_step_over(self->stack, cell, second_side_of(direction));
    if (!map_is_walkable(self, first) || !map_is_walkable(self, second)) return false;
    ng_cell across = straight_step_over(self->stack, first, second_side_of(direction));
    return cell_equal(across, straight_step_over(self->stack, second, first_side_of(direction))) &&
           map_is_walkable(self, across);
}

static void look_over_seams(const cell_map *self, ng_cell cell) {
    if (!is_seam_cell(self->stack, cell)) return;
    uint8_t *neighbours = &self->neighbours[map_index(self, cell.i, cell.k)];
    for (unsigned ways = seam_directions(self->stack, cell); ways; ways &= ways - 1) {
        int d = lowest_bit(ways);
        *neighbours = (uint8_t)((*neighbours & ~(1u << d)) | (unsigned)is_open_over_seam(self, cell, d) << d);
    }
}

/* To the jump tables a seam is a wall, and searches cross it from stop cells. `neighbours` sees over it. */
static void derive_seams(const cell_map *self, word_bounds words, cell_bounds changed) {
    for (int32_t k = words.first_k; k <= words.last_k; k++) {
        for (int32_t word = words.first_i; word <= words.last_i; word++) {
            for (uint64_t bits = bitmap_row(&self->stack->seam_cells, k)[word]; bits; bits &= bits - 1) {
                ng_cell cell = {64 * word + lowest_bit(bits), k};
                look_over_seams(self, cell);
                for (int d = 0; d < DIRECTIONS && bounds_hold(changed, cell); d++) {
                    ng_cell next = step_over(self->stack, cell, d);
                    if (!bounds_hold(changed, next)) look_over_seams(self, next);
                }
            }
        }
    }
}

void ng_cell_map_derive(cell_map *self, cell_bounds changed) {
    /* A cell decides the jump points next to it, and those decide point_ahead next to them. */
    word_bounds words = bounds_intersect(bounds_grow(changed, 2), map_bounds(self));
    words.first_i >>= 6;
    words.last_i >>= 6;
    if (self->wide_vectors)
        derive_wide(self, words);
    else
        derive(self, words);
    if (self->stack && self->stack->has_seams) derive_seams(self, words, changed);
}
