/* The insides of a search. */
#ifndef NG_SEARCH_SEARCH_H
#define NG_SEARCH_SEARCH_H

#include "core/cells/regions.h"
#include "core/cells/run_flood.h"
#include "core/grid/grid.h"
#include "core/queries/ends.h"
#include "core/queries/gate.h"
#include "core/search/choice.h"
#include "core/search/parts/flood.h"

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

typedef struct query_goal {
    ng_vec3 point;
    query_end end;
    size_t targets_end; /* Its targets follow those of the goal before, up to here. */
} query_goal;

typedef struct query {
    const ng_grid *grid; /* Which it has a share of. It may be NULL unless the query is open. */
    ng_vec3 from;
    NG_ARRAY(query_goal) goals;
    ng_options options;
    change_cursor cursor;
    lattice lattice;

    query_end start;
    cell_list targets;      /* The cells at which the path may end. */
    size_t goal_number;     /* The one that the outcome is about. With a path, that is known once it is traced. */
    bool leads_to_unloaded; /* The targets are where the loaded tiles end. */
    bool was_begun;
    bool is_open; /* And not yet finished. */
    ng_outcome outcome;
} query;

/* A flood with a list of what it has reached. */
typedef struct listed_flood {
    flood flood;
    cell_list reached;
} listed_flood;

enum { FROM_START, FROM_THREATS, QUESTION_FLOODS };

struct ng_search {
    const struct planner *planner; /* Of the current or last query. */
    struct cell_planner *cell_planner;
    struct mesh_planner *mesh_planner; /* NULL until it is needed. */

    query query;
    gate_list closed;     /* While it looks for a detour. */
    const engine *engine; /* NULL if the query needed none. */
    engine_run run;
    void *engine_states[ENGINE_KINDS]; /* Each is made when it is first needed. */
    shortcut_scratch shortcut_scratch;

    /* Scratch, which holds nothing from call to call. */
    region_set reach;
    run_flood runs;
    split_scratch split;
    heap spare_heap;
    cell_path spare_path;
    listed_flood *floods;           /* QUESTION_FLOODS of them, once one is needed. */
    struct mesh_flood *mesh_floods; /* The same in a sparse world... */
    ng_search *for_escapes;         /* ...and a search for the way to the point that those choose. */
};

#endif
