/* What each kind of probe must answer. Points are in cells, and so are costs. */
#ifndef NG_CLEARANCE_RULES_H
#define NG_CLEARANCE_RULES_H

#include "world/grid.h"

/* In cells. A new line keeps this much more room than a body needs, so that it is still clear after rounding. */
#define SPARE_ROOM 1e-4

typedef bool line_test_function(const ng_grid *grid, vec2 from, vec2 to);

typedef struct clearance_rules {
    /* Whether a diagonal step may pass the corner of a blocked cell. */
    bool may_cut_corners;
    /* Whether paths wrap the true shapes and not the blocked cells. */
    bool follows_shapes;
    /* Whether the probe can go straight between two points. The same both ways. */
    bool (*line_is_clear)(const ng_grid *grid, vec2 from, vec2 to, uint32_t diagonals);
    /* Whether smoothing may add a line: it is clear with room to spare. Its ends are in the world. */
    line_test_function *line_has_room;
    /*
     * Footing is a walkable cell to set out from. This finds one for a point whose own cell will not do. Unless it is
     * NULL, `supposed` is taken to be in the world too.
     */
    bool (*find_footing)(const ng_grid *grid, vec2 point, const ng_obstacle *supposed, ng_cell *cell);
    /* Whether every point of a short, clear line has footing. Only a probe that follows shapes can lack it. */
    line_test_function *line_has_footing;
    /* Whether a point lies in an obstacle or a blocked tile. */
    bool (*is_buried)(const ng_grid *grid, vec2 point);
} clearance_rules;

#endif
