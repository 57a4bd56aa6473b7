/* The ends of a query: which cell a point sets out from, and what to do when that is blocked or outside. */
#ifndef NG_CLEARANCE_ENDS_H
#define NG_CLEARANCE_ENDS_H

#include "clearance/nearest.h"

typedef enum end_state { END_READY, END_OUTSIDE, END_BLOCKED } end_state;

typedef struct query_end {
    end_state state;
    ng_cell cell;
    vec2 point; /* As asked for, unless snapped. */
    bool snapped;
} query_end;

/* `snap` is in cells. */
query_end ng_locate_end(const ng_grid *grid, vec2 point, double snap);
/* The nearest walkable cell within `distance`. With `across`, an obstacle may lie in between. */
bool ng_snap_to_walkable(const ng_grid *grid, vec2 point, double distance, bool across, ng_cell *cell);
/* The cells of the region of `member` whose centres are nearest to `point`. */
void ng_nearest_in_region(const ng_grid *grid, vec2 point, ng_cell member, uint32_t diagonals, nearest_cells *found);

#endif
