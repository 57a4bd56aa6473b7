/*
 * The index of a prepared grid: distances from a few far-flung landmarks, which bound the distance between any two
 * cells from below. They are measured on `map`, the world without its dynamic obstacles, and stay true bounds for as
 * long as no cell of the live grid is cheaper or more open than it is there.
 */
#ifndef NG_CELLS_LANDMARKS_H
#define NG_CELLS_LANDMARKS_H

#include "cells/cell_map.h"

enum { MAX_LANDMARKS = 32 };
/* Whole rows are sampled this far apart, so a diagonal that heads the wrong way is soon found out. */
enum { SAMPLED_ROW_PITCH = 32 };

typedef struct landmarks {
    cell_map map;
    leap_table leaps; /* The map's. Distances are measured as if each led both ways. */
    uint32_t diagonals;
    int64_t max_bytes;  /* As it was asked for. */
    int64_t violations; /* Ways in which live cells are better than the map's. The index is out of use unless 0. */

    bool is_worth_reading; /* False in a world so open that distance alone guides a search as well. */
    bool every_cell; /* Else only jump points and some rows are sampled, which leaves room for many more landmarks. */
    bitmap sampled;
    size_t sample_count;
    uint32_t *ranks; /* For each word of `sampled`, how many samples come before it. */
    int32_t count;   /* A multiple of 4. */
    /*
     * A row of `count` for each sample: the distance in coarse units, shifted down, plus 1; 0 where there is no way to
     * the landmark. Short rows are of uint16_t, which halves the memory that a search reads, and others of int32_t.
     */
    void *distances;
    bool has_short_rows;
    int shift;
    size_t row_bytes;
    void *distance_memory;
    ng_cell cells[MAX_LANDMARKS];
    size_t bytes;
} landmarks;

static inline bool landmarks_have(const landmarks *self, int32_t i, int32_t k) {
    return bitmap_get(&self->sampled, i, k);
}

static inline uint32_t steps_to_sampled_row(int32_t k, int direction) {
    return SAMPLED_ROW_PITCH - (uint32_t)(k * step_k[direction]) % SAMPLED_ROW_PITCH;
}

static inline void *landmarks_row(const landmarks *self, int32_t i, int32_t k) {
    const uint64_t *word = bitmap_row(&self->sampled, k) + (i >> 6);
    size_t sample = self->ranks[word - self->sampled.words] + (size_t)count_bits(*word & ~bits_from(i & 63));
    return (char *)self->distances + sample * self->row_bytes;
}

static inline int32_t landmarks_distance(const landmarks *self, const void *row, int32_t landmark) {
    return self->has_short_rows ? ((const uint16_t *)row)[landmark] : ((const int32_t *)row)[landmark];
}

NG_INLINE void landmarks_prefetch(const landmarks *self, const void *row) {
    prefetch_bytes(row, self->row_bytes);
}

static inline void landmarks_destroy(landmarks *self, const ng_allocator *allocator) {
    if (!self) return;
    ng_cell_map_destroy(&self->map, allocator);
    ng_leaps_destroy(&self->leaps, allocator);
    ng_release(allocator, self->sampled.words);
    ng_release(allocator, self->ranks);
    ng_release(allocator, self->distance_memory);
    ng_release(allocator, self);
}

/* Whether its distances allow for a leap. */
static inline bool landmarks_know_leap(const landmarks *self, leap wanted) {
    for (leap_way way = FORWARDS; way < LEAP_WAYS; way++) {
        leap_range here = ng_leaps_between(&self->leaps, way, unpack_cell(wanted.near), unpack_cell(wanted.near));
        for (const leap *each; (each = next_open_leap(&here));) {
            if (each->far == wanted.far && each->cost <= wanted.cost) return true;
        }
    }
    return false;
}

#endif
