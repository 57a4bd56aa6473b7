/* Labelling regions from nothing, by union-find in the label array itself. A label is the slot of its region's root. */
#include "world/regions.h"

#include <string.h>

enum { RUNS_PER_WORD = 32 };

bool ng_regions_create(regions *made, const ng_allocator *allocator, int32_t width, int32_t depth) {
    *made = (regions){0};
    if (!ng_bitmap_create(&made->open, allocator, width, depth)) return false;
    made->plane_size = (uint32_t)bitmap_size(&made->open);
    made->next_label = RUNS_PER_WORD * made->plane_size;
    for (int kind = 0; kind < JOIN_KINDS; kind++) {
        made->labels[kind] = ng_allocate(allocator, made->next_label, sizeof(uint32_t));
        if (!made->labels[kind]) return false;
    }
    made->scratch_size = made->plane_size / 2 + 256;
    made->scratch = ng_allocate(allocator, 3 * (size_t)made->scratch_size, sizeof(run));
    return made->scratch != NULL;
}

void ng_regions_destroy(regions *self, const ng_allocator *allocator) {
    ng_release(allocator, self->open.words);
    for (int kind = 0; kind < JOIN_KINDS; kind++) ng_release(allocator, self->labels[kind]);
    ng_release(allocator, self->scratch);
}

static uint32_t find_root(uint32_t *parents, uint32_t slot) {
    while (parents[slot] != slot) slot = parents[slot] = parents[parents[slot]];
    return slot;
}

static void unite(uint32_t *parents, uint32_t a, uint32_t b) {
    a = find_root(parents, a);
    b = find_root(parents, b);
    parents[NG_MAX(a, b)] = NG_MIN(a, b);
}

/* `bit` may be one past either end of the word. */
static uint32_t slot_at(const regions *self, uint32_t word, int bit) {
    word += (uint32_t)(bit >> 6);
    int runs = count_bits(run_starts(self->open.words[word]) & bits_through(bit & 63));
    return (uint32_t)(runs - 1) * self->plane_size + word;
}

/* Joins each of `cells` to the cell in the row before it, `shift` cells along. */
static void join_to_row_before(const regions *self, uint32_t *parents, uint32_t word, uint64_t cells, int shift) {
    for (; cells; cells &= cells - 1) {
        int bit = lowest_bit(cells);
        unite(parents, slot_at(self, word, bit), slot_at(self, word - (uint32_t)self->open.stride, bit + shift));
    }
}

static uint32_t slots_end(const regions *self, uint32_t word) {
    return word + (uint32_t)count_bits(run_starts(self->open.words[word])) * self->plane_size;
}

static void join_sides(regions *self, uint32_t word) {
    uint32_t *parents = self->labels[JOIN_SIDES];
    const uint64_t *here = self->open.words + word;
    for (uint32_t slot = word, end = slots_end(self, word); slot < end; slot += self->plane_size) parents[slot] = slot;
    if (*here & here[-1] >> 63) parents[word] = slot_at(self, word, -1);
    join_to_row_before(self, parents, word, run_starts(*here & here[-self->open.stride]), 0);
}

/* Only where two cells meet at a corner between two blocked ones does it add to the sides. */
static void join_corners(regions *self, uint32_t word) {
    const uint64_t *here = self->open.words + word, *before = here - self->open.stride;
    uint64_t exposed = *here & ~*before;
    join_to_row_before(self, self->labels[JOIN_CORNERS], word, exposed & bits_after(before) & ~bits_after(here), 1);
    join_to_row_before(self, self->labels[JOIN_CORNERS], word, exposed & bits_before(before) & ~bits_before(here), -1);
}

static void point_at_roots(regions *self, uint32_t *parents, uint32_t *copy) {
    for (uint32_t word = 0; word < self->plane_size; word++) {
        for (uint32_t slot = word, end = slots_end(self, word); slot < end; slot += self->plane_size)
            copy[slot] = parents[slot] = find_root(parents, slot);
    }
}

void ng_regions_rebuild(regions *self, const bitmap *walkable) {
    memcpy(self->open.words, walkable->words, self->plane_size * sizeof(uint64_t));
    uint32_t first = regions_word(self, 0, 0), end = regions_word(self, 0, self->open.rows) - 1;
    for (uint32_t word = first; word < end; word++) join_sides(self, word);
    point_at_roots(self, self->labels[JOIN_SIDES], self->labels[JOIN_CORNERS]);
    for (uint32_t word = first; word < end; word++) join_corners(self, word);
    point_at_roots(self, self->labels[JOIN_CORNERS], self->labels[JOIN_CORNERS]);
    self->next_label = RUNS_PER_WORD * self->plane_size;
}
