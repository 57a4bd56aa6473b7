/* A floor set: the floors and boundary points that the ground gives one body, over some cells. It depends on nothing
 * else. */
#ifndef NG_MAPPING_GROUND_FLOOR_SET_H
#define NG_MAPPING_GROUND_FLOOR_SET_H

#include "core/cells/directions.h"
#include "core/cells/sheets.h"
#include "core/mapping/ground/boundary_points.h"
#include "core/mapping/ground/triangle_bins.h"
#include "core/world/world.h"

/* Refusing a level that has far too many storeys, before the time and memory that mapping it would take. */

/* The most rows that the storeys of a world's table may come to. */
static inline int32_t most_table_rows(const lattice *on) {
    return NG_MIN(MOST_TABLE_ROWS, NG_MAX_CELLS / on->width);
}

/* It counts floors along a few upright lines, so one that passes may still be refused when it is mapped. */
ng_status ng_check_storeys(const ng_world *world, facet_source ground, const walk_limits *body, ng_error *error);

typedef struct found_floor {
    float height;
    uint8_t links[STRAIGHTS]; /* Which floor of the next cell it is joined to, from 1; 0 for none. */
    uint8_t slope_level;
    uint8_t margin_level;
    /* Assigning sheets fills in the rest. */
    uint8_t sheet;
    bool is_kept; /* That sheet has it already. */
} found_floor;

typedef struct floor_set {
    const ng_allocator *allocator;
    cell_bounds cells;
    uint32_t *firsts; /* For each cell, its lowest floor. The others follow that. */
    uint8_t *counts;
    NG_ARRAY(found_floor) floors;
    boundary_list boundary;
} floor_set;

/* `cells` are whole blocks of boundary points, as far as the lattice has them. Destroy it even when this fails. */
ng_status ng_find_floor_set(floor_set *made, const ng_allocator *allocator, facet_source source,
                            const walk_limits *body, cell_bounds cells, cell_bounds lattice_cells, ng_error *error);
void ng_floor_set_destroy(floor_set *self);
/* How many cells beyond a piece of ground it can change a floor set. */
int32_t ng_floor_set_reach(const walk_limits *body);

/* The floors of one cell. */
typedef struct floor_range {
    uint32_t first, count;
} floor_range;

static inline floor_range floors_in_cell(const floor_set *self, ng_cell cell) {
    size_t index = (size_t)(cell.k - self->cells.first_k) * (size_t)(self->cells.last_i - self->cells.first_i + 1) +
                   (size_t)(cell.i - self->cells.first_i);
    return (floor_range){self->firsts[index], self->counts[index]};
}

#endif
