/* Lower bounds on the cost to a goal, from a prepared grid's landmarks. */
#ifndef NG_SEARCH_GUIDE_GOAL_DISTANCES_H
#define NG_SEARCH_GUIDE_GOAL_DISTANCES_H

#include "cells/landmarks.h"
#include "search/parts/costs.h"

/* Distances are capped here, which keeps them true bounds and their sums in range. */
enum { FARTHEST_LANDMARK = 1 << 30 };

/* What the goal's row of the landmark table would be: each entry lies between `low` and `high`. */
typedef struct goal_distances {
    int32_t low[MAX_LANDMARKS], high[MAX_LANDMARKS];
    uint16_t short_low[MAX_LANDMARKS], short_high[MAX_LANDMARKS]; /* The same, for short rows. */
} goal_distances;

void ng_goal_distances_init(goal_distances *made, const landmarks *index, ng_cell goal, bool wide);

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
