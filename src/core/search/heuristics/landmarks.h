/*
 * The index of a prepared grid: distances from a few far-flung landmarks, which bound the distance between any two
 * cells from below. They are measured on `map`, the world without its dynamic obstacles, and stay true bounds for as
 * long as no cell of the live grid is cheaper or more open than it is there.
 */
#ifndef NG_SEARCH_HEURISTICS_LANDMARKS_H
#define NG_SEARCH_HEURISTICS_LANDMARKS_H

#include "core/cells/cell_map.h"
#include "core/search/parts/costs.h"

enum { MAX_LANDMARKS = 32 };
/* Whole rows are sampled this far apart, so a diagonal that heads the wrong way is soon found out. */
enum { SAMPLED_ROW_PITCH = 32 };

typedef struct landmarks {
    cell_map map;
    link_edge_table edges; /* The map's. Distances are measured as if each led both ways. */
    uint32_t diagonals;
    /* The index is out of use while the live grid is better than the map anywhere. */
    uint8_t *better_words; /* For each word of the map's walkable bits, NG_CHANGE_OPENED and NG_CHANGE_COST. */
    int64_t better_count;  /* Of those that are not 0. */
    bool has_new_edge;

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
    table_cell cells[MAX_LANDMARKS];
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
    ng_link_edges_destroy(&self->edges, allocator);
    ng_release(allocator, self->sampled.words);
    ng_release(allocator, self->ranks);
    ng_release(allocator, self->better_words);
    ng_release(allocator, self->distance_memory);
    ng_release(allocator, self);
}

/* Lower bounds on the cost to a goal, from a prepared grid's landmarks. */

/* Distances are capped here, which keeps them true bounds and their sums in range. */
enum { FARTHEST_LANDMARK = 1 << 30 };

/* What the goal's row of the landmark table would be: each entry lies between `low` and `high`. */
typedef struct goal_distances {
    int32_t low[MAX_LANDMARKS], high[MAX_LANDMARKS];
    uint16_t short_low[MAX_LANDMARKS], short_high[MAX_LANDMARKS]; /* The same, for short rows. */
} goal_distances;

void ng_goal_distances_init(goal_distances *made, const landmarks *index, table_cell goal, bool wide);

NG_INLINE uint32_t short_row_bound(const goal_distances *goal, const uint16_t *row, int32_t count) {
    uint16_t best = 0;
    for (int32_t n = 0; n < count; n++) {
        uint16_t beyond = (uint16_t)(NG_MAX(row[n], goal->short_high[n]) - goal->short_high[n]);
        uint16_t before = (uint16_t)(NG_MAX(row[n], goal->short_low[n]) - row[n]);
        uint16_t bound = NG_MAX(beyond, before);
        best = NG_MAX(best, bound);
    }
    return best;
}

NG_INLINE uint32_t long_row_bound(const goal_distances *goal, const int32_t *row, int32_t count) {
    int32_t best = 0;
    for (int32_t n = 0; n < count; n++) {
        int32_t beyond = row[n] - goal->high[n];
        int32_t before = goal->low[n] - row[n];
        int32_t bound = NG_MAX(beyond, before);
        best = NG_MAX(best, bound);
    }
    return (uint32_t)best;
}

/*
 * The triangle inequality, for every landmark at once. It is written so that compilers turn it into vector
 * instructions, and for the usual count into those alone.
 */
NG_INLINE uint64_t landmark_bound(const landmarks *index, const goal_distances *goal, const void *row) {
    bool is_full = index->count == MAX_LANDMARKS;
    if (!index->has_short_rows)
        return (uint64_t)(is_full ? long_row_bound(goal, row, MAX_LANDMARKS) : long_row_bound(goal, row, index->count))
               << FINE_BITS;
    uint64_t bound = is_full ? short_row_bound(goal, row, MAX_LANDMARKS) : short_row_bound(goal, row, index->count);
    return bound << (FINE_BITS + index->shift);
}

#endif
