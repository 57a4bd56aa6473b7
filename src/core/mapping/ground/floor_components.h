/*
 * Components: joined floors within one slab of heights, which is too thin for any of them to lie over another. Whole
 * components are assigned to sheets, so that seams run along short contour lines, as across a stair.
 */
#ifndef NG_MAPPING_GROUND_FLOOR_COMPONENTS_H
#define NG_MAPPING_GROUND_FLOOR_COMPONENTS_H

#include "core/mapping/ground/floor_set.h"

typedef struct floor_component {
    int32_t first_k, last_k;
    uint32_t size;
} floor_component;

/* What two components have to do with each other. */
typedef struct relation {
    uint32_t first, second; /* The second is the higher number, and so is 0 only in an empty place of the table. */
    uint32_t shared_sides;
    bool clashes; /* They overlap, or are side by side and not joined, so they cannot be in one sheet. */
} relation;

/* All zero but the allocator is ready for use. */
typedef struct floor_components {
    const ng_allocator *allocator;
    uint32_t *of_floor;
    NG_ARRAY(floor_component)
    all;                 /* The first stand for the sheets that there are, and have the floors that those keep. */
    relation *relations; /* A hash table. */
    size_t relation_places, relation_count;
} floor_components;

/* False when there is no memory. */
bool ng_find_components(floor_components *self, const floor_set *found, const walk_limits *body, int32_t sheet_count);
void ng_components_destroy(floor_components *self);

#endif
