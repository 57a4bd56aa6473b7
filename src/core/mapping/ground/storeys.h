/* Refusing a level that has far too many storeys, before the time and memory that mapping it would take. */
#ifndef NG_MAPPING_GROUND_STOREYS_H
#define NG_MAPPING_GROUND_STOREYS_H

#include "core/cells/sheets.h"
#include "core/mapping/ground/triangle_bins.h"
#include "core/world/world.h"

/* The most rows that the storeys of a world's table may come to. */
static inline int32_t most_table_rows(const lattice *on) {
    return NG_MIN(MOST_TABLE_ROWS, NG_MAX_CELLS / on->width);
}

/* It counts floors along a few upright lines, so one that passes may still be refused when it is mapped. */
ng_status ng_check_storeys(const ng_world *world, facet_source ground, const walk_limits *body, ng_error *error);

#endif
