/* Finding the walkable cells whose centres are nearest to a point. Distances are in cells. */
#ifndef NG_CLEARANCE_NEAREST_H
#define NG_CLEARANCE_NEAREST_H

#include "world/grid.h"

/* Which walkable cells will do. All that is left zero accepts any. */
typedef struct nearest_scan {
    const ng_grid *grid;
    vec2 point;
    uint32_t region;    /* A label under... */
    uint32_t diagonals; /* ...this rule. */
    bool needs_sight;   /* No obstacle may lie between the point and the centre. */
    bool (*accepts)(const struct nearest_scan *self, ng_cell cell);
    const void *context; /* For `accepts`. */
} nearest_scan;

/* False if there is none within `distance`, which may be infinite. */
bool ng_nearest_cell(nearest_scan scan, double distance, ng_cell *cell);
/* Lists those within `distance` that are at most `spread` further than `nearest`. False when there is no memory. */
bool ng_cells_about_as_near(nearest_scan scan, double distance, ng_cell nearest, double spread, cell_list *found,
                            const ng_allocator *allocator);

/* Moves a point that is far outside nearer, where distances do not all round to the same. Returns by how much. */
static inline double bring_within_range(vec2 *point) {
    const double far = 5e5;
    double excess = NG_MAX(fabs(point->x), fabs(point->z)) / far;
    if (excess <= 1) return 0;
    vec2 original = *point;
    *point = (vec2){original.x / excess, original.z / excess};
    return vec2_distance(*point, original);
}

/* Centres that are equally far stay so, whatever rounding the point has been through. */
static inline double tie_slack(double distance) {
    return 1e-7 / (1 + distance / 16);
}

#endif
