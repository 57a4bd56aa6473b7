/*
 * Tracts: joined floors within one slab of heights, which is too thin for any of them to lie over another. Whole tracts
 * are dealt out to sheets, so that seams run along short contour lines, as across a stair.
 */
#ifndef NG_MAPPING_GROUND_FLOOR_COMPONENTS_H
#define NG_MAPPING_GROUND_FLOOR_COMPONENTS_H

#include "core/mapping/ground/floor_set.h"

typedef struct tract {
    int32_t first_k, last_k;
    uint32_t size;
} tract;

/* What two tracts have to do with each other. */
typedef struct relation {
    uint32_t first, second; /* The second is the higher number, and so is 0 only in an empty place of the table. */
    uint32_t shared_sides;
    bool clashes; /* They overlap, or are side by side and not joined, so they cannot be in one sheet. */
} relation;

/* All zero but the allocator is ready for use. */
typedef struct tracts {
    const ng_allocator *allocator;
    uint32_t *of_floor;
    NG_ARRAY(tract) all; /* The first stand for the sheets that there are, and have the floors that those keep. */
    relation *relations; /* A hash table. */
    size_t relation_places, relation_count;
} tracts;

/* False when there is no memory. */
bool ng_find_tracts(tracts *self, const survey *found, const gait *body, int32_t sheet_count);
void ng_tracts_destroy(tracts *self);

#endif
