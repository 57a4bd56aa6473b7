/*
 * Cheap patches: boxes that hold every cell that is cheaper than usual, such as the roads. They are in the lattice.
 *
 * A heuristic that assumed the least factor everywhere would be weak on the whole map for the sake of one road. This
 * one charges the usual factor, less a discount on the share of the way that could lie within patches. That share is
 * bounded by letting patches be crossed in no distance at all, which keeps the heuristic consistent.
 */
#ifndef NG_SEARCH_HEURISTICS_PATCHES_H
#define NG_SEARCH_HEURISTICS_PATCHES_H

#include "core/search/parts/costs.h"

enum { MAX_PATCHES = 16, PATCHES_AT_ONCE = 8 };

/* Distances are in coarse units. The arrays go side by side in vector lanes. */
typedef struct cheap_patches {
    int count; /* A multiple of PATCHES_AT_ONCE. */
    int32_t first_i[MAX_PATCHES], first_k[MAX_PATCHES], last_i[MAX_PATCHES], last_k[MAX_PATCHES];
    int32_t onward[MAX_PATCHES]; /* The least distance outside patches from this one to the target. */
    int32_t diagonal_extra;      /* What a diagonal step adds to a straight one. */
    uint64_t discount;           /* For each unit of distance within patches, with DISCOUNT_BITS after the point. */
} cheap_patches;

enum { DISCOUNT_BITS = 12 };

/* Finds the patches for a search between `source` and `target`, and returns the usual factor there, up to `most`. */
double ng_find_cheap_patches(cheap_patches *made, const cell_map *map, table_cell source, table_cell target,
                             uint32_t diagonals, double most);

NG_INLINE int32_t coarse_distance(const cheap_patches *self, int32_t across, int32_t along) {
    return NG_MAX(across, along) * COARSE_STRAIGHT + NG_MIN(across, along) * self->diagonal_extra;
}

/* The most that patches can take off the cost from a cell to the target. */
NG_INLINE uint64_t patch_discount(const cheap_patches *self, ng_cell cell, ng_cell target) {
    int32_t direct = coarse_distance(self, abs(cell.i - target.i), abs(cell.k - target.k));
    int32_t outside = direct;
    for (int group = 0; group < self->count; group += PATCHES_AT_ONCE) {
        NG_UNROLL(1)
        for (int n = group; n < group + PATCHES_AT_ONCE; n++) {
            int32_t across = NG_MAX(self->first_i[n] - cell.i, cell.i - self->last_i[n]);
            int32_t along = NG_MAX(self->first_k[n] - cell.k, cell.k - self->last_k[n]);
            int32_t by_patch = coarse_distance(self, NG_MAX(across, 0), NG_MAX(along, 0)) + self->onward[n];
            outside = NG_MIN(outside, by_patch);
        }
    }
    return (uint64_t)(direct - outside) * self->discount >> DISCOUNT_BITS;
}

#endif
