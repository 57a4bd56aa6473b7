/* Query tables, as people and spreadsheets save them. */
#ifndef NG_IMPORT_QUERIES_TABLE_H
#define NG_IMPORT_QUERIES_TABLE_H

#include "scene/scene.h"

/* The unit that a table's heading gives in brackets. */

/* `amount` of the world's units or radians make `count` of it. As a fraction, 1500 mm come out as exactly 1.5. */
typedef struct unit {
    double amount, count;
} unit;

static inline bool is_same_unit(unit a, unit b) {
    return a.amount == b.amount && a.count == b.count;
}

static inline bool needs_converting(unit given) {
    return given.amount != given.count;
}

/* Adds a path to the scene for each row of decoded content. */
ng_status ng_read_query_table(ng_scene *scene, source *from, uint32_t frame);

#endif
