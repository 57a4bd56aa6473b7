/* Finding the walkable cells whose centres are nearest to a point. Distances are in cells, and in 3D. */
#ifndef NG_QUERIES_NEAREST_H
#define NG_QUERIES_NEAREST_H

#include "core/geometry/footprint.h"
#include "core/grid/grid.h"

/* Which walkable cells will do. All that is left zero accepts any. */
typedef struct nearest_scan {
    const ng_grid *grid;
    ng_vec3 point;
    const region_set *regions; /* Their labels under... */
    uint32_t diagonals;        /* ...this rule. */
    bool needs_sight;          /* No obstacle may lie between the point and the centre. */
    bool sees_through_props;   /* On ground. */
    bool (*accepts)(const struct nearest_scan *self, table_cell cell);
    const void *context; /* For `accepts`. */
} nearest_scan;

/* False if there is none within `distance`, which may be infinite. */
bool ng_nearest_cell(nearest_scan scan, double distance, table_cell *cell);
/* Appends all within `distance`. False when there is no memory. */
bool ng_cells_within(nearest_scan scan, double distance, cell_list *found, const ng_allocator *allocator);
/* Appends those within `distance` that are at most `spread` further than `nearest`. False when there is no memory. */
bool ng_cells_about_as_near(nearest_scan scan, double distance, table_cell nearest, double spread, cell_list *found,
                            const ng_allocator *allocator);

/* Moves a point that is far outside nearer, where distances do not all round to the same. Returns by how much. */
static inline double bring_within_range(ng_vec3 *point) {
    const double far = 5e5;
    double excess = NG_MAX(fabs(point->x), fabs(point->z)) / far;
    if (excess <= 1) return 0;
    ng_vec3 original = *point;
    *point = (ng_vec3){original.x / excess, original.y / excess, original.z / excess};
    return vec3_distance(*point, original);
}

/* On ground, how far above two points the line of sight between them runs: over steps, and under low doors. */
static inline double eye_height(const ng_grid *grid) {
    return (2 * grid->probe.limits.step + grid->probe.limits.height) / 3;
}

/* Whether a point lies in an obstacle or a blocked tile, as seen from there. */
bool ng_is_buried_on_ground(const ng_grid *grid, ng_vec3 point);

/* Centres that are equally far stay so, whatever rounding the point has been through. */
static inline double tie_slack(double distance) {
    return 1e-7 / (1 + distance / 16);
}

/*
 * Shadows: what a point is known not to see. Each obstacle that hides one cell from it hides a whole wedge, and a scan
 * that skips the wedge does not test those cells one by one.
 */

enum { MAX_SHADOWS = 32 };

/* All that lies behind a line through an obstacle. Both ends are measured from the eye. */
typedef struct shadow {
    vec2 right, left;
} shadow;

typedef struct shadows {
    vec2 eye;
    int added; /* Once there is no room, a new one replaces the oldest. */
    shadow items[MAX_SHADOWS];
} shadows;

/* The eye must be outside the outline. */
void ng_shadows_add(shadows *self, const footprint *outline);
/* How far along x, going `way` (1 or -1), a point stays in one shadow. Negative if it is in none. */
double ng_shadows_extent(const shadows *self, vec2 point, int way);

/* The cells round the walls of whatever a point is inside. */

/* Appends each walkable cell that is the first on a straight line from the point. False when there is no memory. */
bool ng_list_cells_around_walls(const ng_grid *grid, ng_vec3 point, cell_list *found, const ng_allocator *allocator);

#endif
