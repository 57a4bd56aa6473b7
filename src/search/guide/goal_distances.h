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
} goal_distances;

void ng_goal_distances_init(goal_distances *made, const landmarks *index, ng_cell goal, bool wide);

/* The triangle inequality, for every landmark at once. Written so that compilers turn it into vector instructions. */
NG_INLINE uint64_t landmark_bound(const landmarks *index, const goal_distances *goal, const int32_t *row) {
    int32_t best = 0;
    for (int32_t n = 0; n < index->count; n++) {
        int32_t beyond = row[n] - goal->high[n], before = goal->low[n] - row[n];
        int32_t bound = NG_MAX(beyond, before);
        best = NG_MAX(best, bound);
    }
    return (uint64_t)best << FINE_BITS;
}

#endif
