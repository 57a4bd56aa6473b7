/* The ends of a query: which cell a point sets out from, and what to do when that is blocked or outside. */
#ifndef NG_QUERIES_ENDS_H
#define NG_QUERIES_ENDS_H

#include "core/queries/nearest.h"
#include "core/queries/sparse/locate.h"

#include <navgrid/search.h>

typedef enum end_state { END_READY, END_OUTSIDE, END_BLOCKED } end_state;

typedef struct query_end {
    end_state state;
    table_cell cell; /* In the table. */
    ng_vec3 point;   /* As asked for and put on the ground, unless snapped. */
    bool snapped;
} query_end;

/* `snap` is in cells. */
query_end ng_locate_end(const ng_grid *grid, ng_vec3 point, double snap);
/* The same without snapping, as it would be if the world held one more obstacle. */
query_end ng_locate_end_beside(const ng_grid *grid, ng_vec3 point, const ng_obstacle *extra_obstacle);
/* The cells that a point may snap to. They must be in its sight, through whatever it is buried in. */
nearest_scan ng_snap_scan(const ng_grid *grid, ng_vec3 point);
/* The table's cell that a point on the ground is in, walkable or not, or in a sparse world its polygon. False if there
 * is none. */
bool ng_cell_under(const ng_grid *grid, ng_vec3 point, table_cell *cell);
/* The same for a point of the API. */
bool ng_cell_of_end(const ng_grid *grid, ng_vec3 point, table_cell *cell);

static inline query_end end_at_center(const ng_grid *grid, table_cell cell, bool snapped) {
    return (query_end){END_READY, cell, grid_center_of(grid, cell), snapped};
}

/* The same in a world of either kind, for one who is at a point. */
static inline query_end end_at_entry(const ng_grid *grid, table_cell cell, ng_vec3 point, bool snapped) {
    bring_within_range(&point);
    return (query_end){END_READY, cell, entry_of_cell(grid, cell, point), snapped};
}

/* Where a smoothed path ends: at the point asked for, unless that cannot be joined to its cell. */
ng_vec3 ng_exact_end(const ng_grid *grid, query_end end);

/* Whether a link, or with 0 a drop, leads from the cell under one point to the cell under another. */
bool ng_link_edge_is_open(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint64_t link);

ng_status ng_check_points(ng_points points, const char *name, ng_error *error);

#endif
