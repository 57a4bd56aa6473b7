/* Labelling regions from nothing, by union-find in the label array itself. A label is the slot of its region's root. */
#include "cells/regions.h"

#include "base/compiler.h"

enum { RUNS_PER_WORD = 32 };

bool ng_regions_create(regions *made, const ng_allocator *allocator, int32_t width, int32_t depth) {
    *made = (regions){.open = bitmap_shape(width, depth), .wide_vectors = cpu_has_wide_vectors()};
    made->plane_size = (uint32_t)bitmap_size(&made->open);
    made->next_label = RUNS_PER_WORD * made->plane_size;
    made->scratch_size = made->plane_size / 2 + 256;
    /* The labels follow the bits in one block, where a pair of them takes as much room as a word. */
    made->open.words = ng_allocate_dense(allocator, (size_t)made->plane_size + made->next_label, sizeof(uint64_t));
    made->scratch = ng_allocate(allocator, 3 * (size_t)made->scratch_size, sizeof(labelled_run));
    if (!made->open.words || !made->scratch) return false;
    memset(made->open.words, 0, made->plane_size * sizeof(uint64_t));
    made->labels = (label_pair *)(made->open.words + made->plane_size);
    return true;
}

void ng_regions_destroy(regions *self, const ng_allocator *allocator) {
    ng_release(allocator, self->open.words);
    ng_release(allocator, self->scratch);
}

NG_INLINE uint32_t find_root(label_pair *parents, int kind, uint32_t slot) {
    uint32_t root = parents[slot][kind];
    while (NG_UNLIKELY(parents[root][kind] != root)) root = parents[root][kind] = parents[parents[root][kind]][kind];
    return root;
}

NG_INLINE uint32_t unite(label_pair *parents, int kind, uint32_t a, uint32_t b) {
    a = find_root(parents, kind, a);
    b = find_root(parents, kind, b);
    return parents[NG_MAX(a, b)][kind] = NG_MIN(a, b);
}

/* `bit` may be one past either end of the word. */
NG_INLINE uint32_t slot_at(const regions *self, uint32_t word, int bit) {
    word += (uint32_t)(bit >> 6);
    int runs = count_bits(run_starts(self->open.words[word]) & bits_through(bit & 63));
    return (uint32_t)(runs - 1) * self->plane_size + word;
}

/* The first few slots of a word are gone through whether it has runs for them or not, again to spare a branch. */
NG_INLINE uint32_t slots_end(const regions *self, uint32_t word) {
    enum { USUAL_RUNS = 5 };
    int runs = count_bits(run_starts(self->open.words[word]));
    return word + (uint32_t)NG_MAX(runs, USUAL_RUNS) * self->plane_size;
}

NG_INLINE void join_sides(const regions *self, uint32_t word) {
    const uint64_t *here = self->open.words + word;
    for (uint32_t slot = word, end = slots_end(self, word); slot < end; slot += self->plane_size)
        self->labels[slot][JOIN_SIDES] = self->labels[slot][JOIN_CORNERS] = slot;
    if (*here & here[-1] >> 63) self->labels[word][JOIN_SIDES] = self->labels[slot_at(self, word, -1)][JOIN_SIDES];
    for (uint64_t cells = run_starts(*here & here[-self->open.stride]); cells; cells &= cells - 1) {
        uint32_t slot = slot_at(self, word, lowest_bit(cells)), own = self->labels[slot][JOIN_SIDES];
        uint32_t other =
            find_root(self->labels, JOIN_SIDES, slot_at(self, word - (uint32_t)self->open.stride, lowest_bit(cells)));
        /* Most runs are new, and only take the label of the run that they touch. */
        if (NG_UNLIKELY((own != slot) & (own != other))) other = unite(self->labels, JOIN_SIDES, own, other);
        self->labels[slot][JOIN_SIDES] = other;
    }
}

/* Joins whole regions of the first kind, where two cells meet at a corner between two blocked ones. */
NG_INLINE void join_corners(const regions *self, uint32_t word) {
    const uint64_t *here = self->open.words + word, *before = here - self->open.stride;
    uint64_t exposed = *here & ~*before;
    for (int shift = -1; shift <= 1; shift += 2) {
        uint64_t cells =
            exposed & (shift > 0 ? bits_after(before) & ~bits_after(here) : bits_before(before) & ~bits_before(here));
        for (; cells; cells &= cells - 1) {
            uint32_t own = slot_at(self, word, lowest_bit(cells)),
                     other = slot_at(self, word - (uint32_t)self->open.stride, lowest_bit(cells) + shift);
            unite(self->labels, JOIN_CORNERS, find_root(self->labels, JOIN_SIDES, own),
                  find_root(self->labels, JOIN_SIDES, other));
        }
    }
}

static void join_seams(const regions *self, uint32_t word) {
    for (uint64_t cells = self->open.words[word] & self->stack->seam_cells.words[word]; cells; cells &= cells - 1) {
        seam_contacts over = contacts_over_seams(self->stack, (contact){word, cells & -cells});
        for (contact other; next_seam_contact(&over, &other);) {
            if (self->open.words[other.word] & other.bits)
                unite(self->labels, JOIN_SIDES, slot_at(self, word, lowest_bit(cells)),
                      slot_at(self, other.word, lowest_bit(other.bits)));
        }
    }
}

NG_INLINE void point_at_roots(const regions *self, uint32_t word) {
    for (uint32_t slot = word, end = slots_end(self, word); slot < end; slot += self->plane_size) {
        uint32_t root = self->labels[slot][JOIN_SIDES] = find_root(self->labels, JOIN_SIDES, slot);
        self->labels[slot][JOIN_CORNERS] = find_root(self->labels, JOIN_CORNERS, root);
    }
}

/* Takes a copy, which the compiler can see that no label overlaps. */
NG_INLINE void label_all(regions self) {
    uint32_t first = regions_word(&self, 0, 0), end = regions_word(&self, 0, self.open.rows) - 1;
    for (uint32_t word = first; word < end; word++) join_sides(&self, word);
    for (uint32_t word = first; self.stack && word < end; word++) join_seams(&self, word);
    for (uint32_t word = first; word < end; word++) join_corners(&self, word);
    for (uint32_t word = first; word < end; word++) point_at_roots(&self, word);
}

WIDE_VECTORS static void label_all_wide(const regions *self) {
    label_all(*self);
}

void ng_regions_rebuild(regions *self, const bitmap *walkable) {
    memcpy(self->open.words, walkable->words, self->plane_size * sizeof(uint64_t));
    if (self->wide_vectors)
        label_all_wide(self);
    else
        label_all(*self);
    self->next_label = RUNS_PER_WORD * self->plane_size;
    self->relabellings++;
}
