/* "Would this obstacle block the way?", without touching the world. */
#ifndef NG_SEARCH_CUT_OFF_H
#define NG_SEARCH_CUT_OFF_H

#include "core/cells/region_graph.h"
#include "core/cells/run_flood.h"
#include "core/grid/grid.h"

/* A cell, and the piece that it would be in. Two cells would be joined if their pieces are the same. */
typedef struct placed_cell {
    table_cell cell;
    uint32_t region; /* Its label as the world is; 0 for a cell that takes no part. */
    uint32_t piece;  /* Within the region. */
} placed_cell;

/* A cell next to the closed ones. */
typedef struct split_seed {
    contact bit;
    uint32_t region;
    bool is_reached;
    bool is_unbounded; /* A flood from it did not run dry. */
} split_seed;

typedef struct start_verdict {
    bool has_way; /* On the grid at hand, as it is. */
    bool is_cut;  /* On any grid so far. */
} start_verdict;

/* All zero is ready for use. */
typedef struct split_scratch {
    NG_ARRAY(placed_cell) asked;
    NG_ARRAY(split_seed) seeds;
    NG_ARRAY(start_verdict) verdicts;
    region_graph graph; /* Of the pieces. */
} split_scratch;

#endif
