/* The unit that a table's heading gives in brackets. */
#ifndef NG_IMPORT_QUERIES_UNITS_H
#define NG_IMPORT_QUERIES_UNITS_H

#include "scene/scene.h"

/* `amount` of the world's units or radians make `count` of it. As a fraction, 1500 mm come out as exactly 1.5. */
typedef struct unit {
    double amount, count;
} unit;

/* A heading with no brackets is in the world's units, or in radians. The error names neither file nor line. */
ng_status ng_length_unit(const ng_scene *scene, const char *heading, unit *found, ng_error *error);
ng_status ng_angle_unit(const char *heading, unit *found, ng_error *error);

/* Where the unit begins, with its bracket; NULL if the heading has none. */
const char *ng_unit_in(const char *heading);

static inline bool is_same_unit(unit a, unit b) {
    return a.amount == b.amount && a.count == b.count;
}

static inline bool needs_converting(unit given) {
    return given.amount != given.count;
}

#endif
