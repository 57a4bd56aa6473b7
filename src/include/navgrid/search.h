/** Searching. A search owns all scratch memory, so each thread needs one; it serves any grid, query after query. */
#ifndef NAVGRID_SEARCH_H
#define NAVGRID_SEARCH_H

#include "grid.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NG_ALGORITHM_AUTO = 0, /**< A*, with jump-point pruning wherever that is exact and faster. */
    NG_ALGORITHM_ASTAR = 1,
    NG_ALGORITHM_DIJKSTRA = 2,
    NG_ALGORITHM_GREEDY = 3,
    NG_ALGORITHM_JPS = 4,    /**< Needs strict diagonals and the octile heuristic. */
    NG_ALGORITHM_DSTAR = 5,  /**< D* Lite, which pays off only with NG_OPTION_REPAIR or for a walker. */
    NG_ALGORITHM_NAVMESH = 6 /**< For an agent: a taut line, found over polygons. The fastest, and nearly optimal. */
};

enum { NG_HEURISTIC_OCTILE = 0, NG_HEURISTIC_EUCLIDEAN = 1, NG_HEURISTIC_MANHATTAN = 2 };

enum {
    NG_SMOOTH_NONE = 0,    /**< Every cell's centre. */
    NG_SMOOTH_CORNERS = 1, /**< Only the ends and the turns. */
    NG_SMOOTH_LINE = 2,    /**< Pulled taut, from the exact start to the exact goal. */
    NG_SMOOTH_CURVE = 3    /**< The line, with its corners rounded where there is room. */
};

enum {
    NG_OPTION_CLASSIC = 1 << 0, /**< Node for node what the widely taught Unity script returns. */
    NG_OPTION_PARTIAL = 1 << 1, /**< Head for the reachable cell nearest to a blocked, outside or cut-off goal. */
    NG_OPTION_REPAIR = 1 << 2,  /**< With dstar: keep the last search if it had this grid and goal, and repair it. */
    NG_OPTION_NO_DRAPE = 1 << 3 /**< With navmesh: leave out the points that only follow the ground. */
};

#define NG_UNLIMITED UINT64_MAX

typedef struct ng_options {
    uint32_t struct_size;
    uint32_t flags;     /**< NG_OPTION_* bits. */
    uint32_t algorithm; /**< NG_ALGORITHM_*. Default auto. */
    uint32_t heuristic; /**< NG_HEURISTIC_*. Default octile. */
    uint32_t diagonals; /**< NG_DIAGONALS_*. Default strict. */
    uint32_t smooth;    /**< NG_SMOOTH_*. Default none. */
    double weight;      /**< On the heuristic, 1 to 100. Above the default, 1, paths may be that much dearer. */
    double snap; /**< How far a blocked or outside end may move to a walkable cell, reachable if any is. Default 0. */
    double spacing; /**< Most distance between points, which are spread evenly between corners. Default infinite. */
    uint64_t max_expansions; /**< Default NG_UNLIMITED. */
    /** If above the default 0, it ends at the cheapest cell with its centre this near a goal, which may be blocked. */
    double within;
    /** A bit for each layer whose cost areas the path does not enter. This and `costs` make auto mean navmesh. */
    uint32_t avoid;
    uint32_t reserved;
    /** For each layer, its cost areas' factor for this query: 0.1 to 1000, or the default 0 for the agent's. */
    double costs[NG_MAX_LAYERS];
} ng_options;

/** Where a search that runs in slices stands. */
enum {
    NG_SEARCH_RUNNING = 0,
    NG_SEARCH_DONE = 1,
    NG_SEARCH_RESTARTED = 2 /**< An edit has changed what it had looked at, so it began afresh. It is running. */
};

enum { NG_NODE_UNSEEN = 0, NG_NODE_OPEN = 1, NG_NODE_CLOSED = 2 };

/**
 * What a search knows about one cell. Costs are in world units, or in tens and fourteens under classic rules. With
 * dstar, or when a snapped or partial path has several ends to choose from, the search runs from the goal to the start.
 * With navmesh, a cell has the state of the polygon that holds its centre, and `parent` is where its line last bends.
 */
typedef struct ng_node {
    double g, h, f;
    ng_cell parent; /**< The cell itself at the root. Jump point search may name a far cell. */
    uint32_t state; /**< NG_NODE_*. The other fields are 0 for an unseen cell. */
    uint32_t reserved;
} ng_node;

NG_API void ng_options_init(ng_options *options, size_t size);
/** Tells whether a search would accept `options`. With a NULL `grid`, tests only what holds on every grid. */
NG_API ng_status ng_options_check(const ng_options *options, const ng_grid *grid, ng_error *error);

/** The algorithm that they ask for. That is navmesh, and not auto, if one of them needs the mesh. */
NG_API uint32_t ng_options_algorithm(const ng_options *options);

/** Takes only its allocator from `world`. */
NG_API ng_status ng_search_create(const ng_world *world, ng_search **search, ng_error *error);
NG_API void ng_search_destroy(ng_search *search);

/**
 * Runs a whole query into `path`. NG_OK means that it ran: ng_path_outcome tells whether there is a path. `options` may
 * be NULL. Once the search and the path have served a query of this size, nothing is allocated.
 */
NG_API ng_status ng_find_path(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_vec3 goal,
                              const ng_options *options, ng_path *path, ng_error *error);

/** The same query in slices, with the same result. Edits between the steps are allowed for. */
NG_API ng_status ng_search_begin(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_vec3 goal,
                                 const ng_options *options, ng_error *error);
/** Expands at most `expansions` nodes, and writes one of NG_SEARCH_* to `progress`. */
NG_API ng_status ng_search_step(ng_search *search, uint64_t expansions, uint32_t *progress, ng_error *error);
/** Runs whatever remains, and writes the result. */
NG_API ng_status ng_search_finish(ng_search *search, ng_path *path, ng_error *error);

/** Nodes expanded by the current or last query. */
NG_API uint64_t ng_search_expanded(const ng_search *search);
/** The open and closed sets of the current or last query: one of NG_NODE_* a cell. */
NG_API ng_status ng_search_read_states(const ng_search *search, ng_rect cells, uint8_t *states, ng_error *error);
NG_API ng_status ng_search_read_nodes(const ng_search *search, ng_rect cells, ng_node *items, ng_error *error);

typedef struct ng_points {
    const ng_vec3 *items;
    size_t count;
} ng_points;

/**
 * Would this obstacle, if it were added, block the way? A start is cut off if it can reach some goal now and could
 * reach none then. Writes how many are to `cut_count`, and a 1 or 0 for each start to `cut`, which may be NULL. The
 * world is only read, and a query that `search` is in the middle of is not disturbed. The obstacle must not be ground.
 */
NG_API ng_status ng_would_cut_off(ng_search *search, const ng_grid *grid, const ng_obstacle *obstacle, ng_points starts,
                                  ng_points goals, uint32_t diagonals, uint8_t *cut, size_t *cut_count,
                                  ng_error *error);

#ifdef __cplusplus
}
#endif

#endif
