/* What each kind of probe must answer. Points are in cells, and so are costs. On a flat world their y is 0. */
#ifndef NG_QUERIES_RULES_H
#define NG_QUERIES_RULES_H

#include "core/grid/grid.h"

/* In cells. A new line keeps this much more room than a body needs, so that it is still clear after rounding. */
#define SPARE_ROOM 1e-4
/* An agent may stand in a blocked cell, and then sets out from a centre this many cells away at most. */
#define STANDING_REACH 2.0

typedef bool line_test(const ng_grid *grid, ng_vec3 from, ng_vec3 to);

typedef struct clearance_rules {
    /* Whether every point has a y of 0, and a cell of the lattice is one of the table. */
    bool is_flat;
    /* Whether a diagonal step may pass the corner of a blocked cell. */
    bool may_cut_corners;
    /* Whether paths keep a radius from the true shapes, and not merely off the blocked cells. */
    bool has_body;
    /* Whether the probe can go straight between two points. The same both ways. */
    bool (*line_is_clear)(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals);
    /*
     * An entry cell is a walkable cell to set out from. This finds one for a point whose own cell will not do. Unless
     * it is NULL, `supposed` is taken to be in the world too.
     */
    bool (*find_entry_cell)(const ng_grid *grid, ng_vec3 point, const ng_obstacle *extra_obstacle, table_cell *cell);
    /* Whether a point lies in an obstacle or a blocked tile. */
    bool (*is_buried)(const ng_grid *grid, ng_vec3 point);

    /* The cost of a line that is known to be passable. */
    double (*line_cost)(const ng_grid *grid, ng_vec3 from, ng_vec3 to);

    /* Whether smoothing may add a line: it is clear with room to spare. Its ends are in the world. */
    line_test *line_has_room;
    /* Whether every point of a clear line has an entry cell. NULL if that cannot be lacking. */
    line_test *line_has_entry_cells;
} clearance_rules;

#endif
