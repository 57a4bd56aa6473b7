/* The tables that follow from the walkable bits, worked out 64 cells at a time. */
#include "world/terrain.h"

#include <string.h>

bool ng_terrain_create(terrain *made, const ng_allocator *allocator, int32_t width, int32_t depth) {
    *made = (terrain){.width = width, .depth = depth, .costs = {1, 1}};
    bool ok = ng_bitmap_create(&made->walkable, allocator, width, depth);
    made->stride = (made->walkable.row_words | 1) * 64 + 8;
    for (int d = 0; d < STRAIGHTS; d++) {
        ok = ok && ng_bitmap_create(&made->jump_points[d], allocator, width, depth) &&
             ng_bitmap_create(&made->leads[d], allocator, width, depth) &&
             ng_bitmap_create(&made->lanes[d], allocator, d % 2 ? depth : width, d % 2 ? width : depth);
    }
    if (ok) made->neighbours = ng_allocate_zeroed(allocator, terrain_size(made), 1);
    if (made->neighbours) made->jumps = ng_allocate_zeroed(allocator, terrain_size(made), 1);
    return made->jumps != NULL;
}

size_t ng_terrain_freeze(terrain *self, const ng_allocator *allocator) {
    size_t words = bitmap_size(&self->walkable);
    for (int d = 0; d < STRAIGHTS; d++) {
        ng_release(allocator, self->jump_points[d].words);
        ng_release(allocator, self->leads[d].words);
        self->jump_points[d].words = self->leads[d].words = NULL;
        words += bitmap_size(&self->lanes[d]);
    }
    ng_release(allocator, self->neighbours);
    self->neighbours = NULL;
    return words * sizeof(uint64_t) + terrain_size(self) * (self->factors ? 1 + sizeof(float) : 1);
}

void ng_terrain_destroy(terrain *self, const ng_allocator *allocator) {
    ng_terrain_freeze(self, allocator);
    ng_release(allocator, self->walkable.words);
    for (int d = 0; d < STRAIGHTS; d++) ng_release(allocator, self->lanes[d].words);
    ng_release(allocator, self->jumps);
    ng_release(allocator, self->factors);
    ng_release(allocator, self->tile_costs);
}

/* Words, not cells: the i of this area counts words of a row. */
typedef area word_area;

/* For each cell of a word, whether its neighbour in each direction is walkable. Returns the word itself. */
NG_INLINE uint64_t load_neighbours(const terrain *self, int32_t word, int32_t k, uint64_t around[DIRECTIONS]) {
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

NG_INLINE void store_jump_points(terrain *self, int direction, int32_t word, int32_t k, uint64_t points) {
    uint64_t *stored = bitmap_row(&self->jump_points[direction], k) + word;
    for (uint64_t flipped = *stored ^ points; flipped; flipped &= flipped - 1) {
        ng_cell at = terrain_lane_cell(self, direction, word * 64 + lowest_bit(flipped), k);
        bitmap_flip(&self->lanes[direction], at.i, at.k);
        self->jump_point_count += points & flipped & -flipped ? 1 : -1;
    }
    *stored = points;
}

static void derive_jump_points(terrain *self, int32_t word, int32_t k) {
    uint64_t around[DIRECTIONS], corners[STRAIGHTS];
    uint64_t here = load_neighbours(self, word, k, around);
    for (int d = 0; d < STRAIGHTS; d++) corners[d] = here & around[d] & around[(d + 1) % 4] & ~around[STRAIGHTS + d];
    /* The corner of a wall makes a jump point for the two ways that lead away from it. */
    store_jump_points(self, EAST, word, k, corners[1] | corners[2]);
    store_jump_points(self, NORTH, word, k, corners[2] | corners[3]);
    store_jump_points(self, WEST, word, k, corners[3] | corners[0]);
    store_jump_points(self, SOUTH, word, k, corners[0] | corners[1]);
}

/* A word of leads follows from the jump points and the leads one step further on. */
NG_INLINE uint64_t compute_leads(const terrain *self, int direction, int32_t word, int32_t k) {
    const uint64_t *points = bitmap_row(&self->jump_points[direction], k) + word;
    const uint64_t *leads = bitmap_row(&self->leads[direction], k) + word;
    uint64_t walkable = bitmap_row(&self->walkable, k)[word];
    if (direction == EAST) return spread_down(bits_after(points) | (leads[1] << 63 & walkable), walkable);
    if (direction == WEST) return spread_up(bits_before(points) | (leads[-1] >> 63 & walkable), walkable);
    int32_t ahead = step_k[direction] * self->walkable.stride;
    return points[ahead] | (leads[ahead] & walkable);
}

/* Carries a change of leads backwards, out of the words that are being rewritten, until it dies out. */
NG_INLINE void carry_leads(terrain *self, int direction, int32_t word, int32_t k) {
    for (;;) {
        word -= step_i[direction];
        k -= step_k[direction];
        if (word < 0 || word >= self->walkable.row_words || k < 0 || k >= self->depth) return;
        uint64_t *stored = bitmap_row(&self->leads[direction], k) + word;
        uint64_t flipped = *stored ^ compute_leads(self, direction, word, k);
        if (!flipped) return;
        *stored ^= flipped;
        uint8_t *jumps = self->jumps + terrain_index(self, word * 64, k);
        for (; flipped; flipped &= flipped - 1) jumps[lowest_bit(flipped)] ^= (uint8_t)(1 << direction);
    }
}

NG_INLINE void derive_leads(terrain *self, int direction, word_area words) {
    int32_t columns = words.last_i - words.first_i, rows = words.last_k - words.first_k;
    for (int32_t row = 0; row <= rows; row++) {
        int32_t k = direction == NORTH ? words.last_k - row : words.first_k + row;
        for (int32_t column = 0; column <= columns; column++) {
            int32_t word = direction == EAST ? words.last_i - column : words.first_i + column;
            bitmap_row(&self->leads[direction], k)[word] = compute_leads(self, direction, word, k);
            if (direction % 2 ? row == rows : column == columns) carry_leads(self, direction, word, k);
        }
    }
}

/* Turns 8 words with a bit a cell into a byte a cell: a transposition, by swapping ever larger blocks. */
NG_INLINE void store_as_bytes(uint64_t planes[DIRECTIONS], uint8_t *bytes) {
    static const uint64_t masks[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                     0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
#pragma GCC unroll 6
    for (int stage = 0; stage < 6; stage++) {
        int shift = 1 << stage, apart = 1 << stage % 3;
#pragma GCC unroll 8
        for (int n = 0; n < DIRECTIONS; n++) {
            if (n & apart) continue;
            uint64_t swapped = (planes[n] >> shift ^ planes[n + apart]) & masks[stage];
            planes[n] ^= swapped << shift;
            planes[n + apart] ^= swapped;
        }
    }
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the cell tables are written as little-endian words");
    memcpy(bytes, planes, 64);
}

static void derive_bytes(terrain *self, int32_t word, int32_t k) {
    uint64_t around[DIRECTIONS], jumps[DIRECTIONS];
    load_neighbours(self, word, k, around);
    for (int d = 0; d < STRAIGHTS; d++) {
        jumps[d] = bitmap_row(&self->leads[d], k)[word];
        jumps[STRAIGHTS + d] = around[STRAIGHTS + d] & around[d] & around[(d + 1) % 4];
    }
    store_as_bytes(around, self->neighbours + terrain_index(self, word * 64, k));
    store_as_bytes(jumps, self->jumps + terrain_index(self, word * 64, k));
}

void ng_terrain_derive(terrain *self, area changed) {
    /* A cell decides the jump points next to it, and those decide the leads next to them. */
    word_area words = area_intersect(area_grow(changed, 2), terrain_area(self));
    words.first_i >>= 6;
    words.last_i >>= 6;
    for (int32_t k = words.first_k; k <= words.last_k; k++) {
        for (int32_t word = words.first_i; word <= words.last_i; word++) derive_jump_points(self, word, k);
    }
    derive_leads(self, EAST, words);
    derive_leads(self, NORTH, words);
    derive_leads(self, WEST, words);
    derive_leads(self, SOUTH, words);
    for (int32_t k = words.first_k; k <= words.last_k; k++) {
        for (int32_t word = words.first_i; word <= words.last_i; word++) derive_bytes(self, word, k);
    }
}
