/** A grid: what one probe sees of a world. It holds a walkable flag, a cost factor and a region for each cell. */
#ifndef NAVGRID_GRID_H
#define NAVGRID_GRID_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a diagonal step needs of the two cells beside it. */
enum {
    NG_DIAGONALS_STRICT = 0, /**< Both are walkable. */
    NG_DIAGONALS_LOOSE = 1,  /**< One is walkable. */
    NG_DIAGONALS_ALWAYS = 2, /**< Nothing, so paths slip between diagonal walls. */
    NG_DIAGONALS_NONE = 3    /**< There are no diagonal steps. */
};

enum {
    NG_AGENT_OWN_LAYERS = 1 << 0 /**< Use the agent's `unwalkable` and not the world's. */
};

/** As `step`: 0.05 on a flat world, and on ground the agent's height over NG_HEIGHT_PER_STEP. */
#define NG_STEP_AUTO (-1e9)
#define NG_HEIGHT_PER_STEP 5.0

/** An upright cylinder. Only the part of an obstacle between `step` and `height` above the ground is in its way. */
typedef struct ng_agent {
    uint32_t struct_size;
    uint32_t flags; /**< NG_AGENT_* bits. */
    double radius;  /**< Default 0.5. */
    double height;  /**< Default 2. */
    double step;    /**< Default NG_STEP_AUTO. */
    double margin;  /**< A cell at d from a wall costs about ((radius + margin) / d)^2, and at least 1. Default 0. */
    uint32_t unwalkable; /**< Anything but the default, NG_ALL_LAYERS, needs NG_AGENT_OWN_LAYERS. */
    uint32_t reserved;
    double max_slope;  /**< The steepest ground that it walks, 0 to 89 degrees. Default 45. */
    double slope_cost; /**< The cost factor at `max_slope`, which falls to 1 on the level. Default 1; at most 1000. */
    double drop;       /**< On ground it steps off ledges up to this high. Default 0. */
    uint32_t links;    /**< A bit for each layer whose links it takes. Default NG_ALL_LAYERS. */
    uint32_t more_reserved;
    /** For each layer, its cost areas' factor for this agent: 0.1 to 1000, or the default 0 for their own. */
    double costs[NG_MAX_LAYERS];
} ng_agent;

enum {
    NG_UNPREPARED = 0,
    NG_PREPARED = 1,
    NG_PREPARED_STALE = 2 /**< An edit has put the index out of use. Answers stay right; preparing again would help. */
};

enum {
    NG_NAVMESH_NONE = 0, /**< Nothing has asked for it. */
    NG_NAVMESH_MADE = 1,
    NG_NAVMESH_PREPARED = 2 /**< It has an index too, which edits keep in use. */
};

typedef struct ng_grid_info {
    uint32_t struct_size;
    uint32_t preparation; /**< NG_UNPREPARED, NG_PREPARED or NG_PREPARED_STALE. */
    uint64_t blocked_cells;
    uint64_t index_bytes; /**< Memory that ng_grid_prepare holds. */
    double min_cost;      /**< Least cost factor of any cell. */
    double max_cost;
    uint64_t walkable_floors; /**< Over all cells. On ground, `blocked_cells` counts the cells that have none. */
    uint32_t navmesh;         /**< NG_NAVMESH_*. */
    uint32_t polygons;
    uint64_t navmesh_bytes; /**< With its index. */
} ng_grid_info;

typedef struct ng_prepare_options {
    uint32_t struct_size;
    uint32_t diagonals; /**< The index serves queries under this rule and under stricter ones. Default strict. */
    int64_t max_bytes; /**< Most that the index may hold; with less, queries are slower. Default NG_INDEX_BYTES_AUTO. */
    /** NG_ALGORITHM_* of the queries. Navmesh indexes the mesh, whatever the rest says; any other, the cells. */
    uint32_t algorithm;
    uint32_t reserved;
} ng_prepare_options;

/** As `max_bytes`: 24 bytes a cell or 32 MiB, whichever is more. */
#define NG_INDEX_BYTES_AUTO (-1)

enum {
    NG_CHANGE_CLOSED = 1 << 0, /**< Cells became blocked, or a link that ends here went out of use. */
    NG_CHANGE_OPENED = 1 << 1, /**< Cells became walkable, or a link came into use. */
    NG_CHANGE_COST = 1 << 2,
    NG_CHANGE_SHAPE = 1 << 3 /**< On an agent's grid: a true shape changed here, even if no flag did. */
};

typedef struct ng_change {
    uint64_t revision; /**< Of the world, after the edit. */
    ng_rect cells;     /**< Holds every cell that changed. */
    uint32_t kinds;    /**< NG_CHANGE_* bits. */
    uint32_t reserved;
} ng_change;

/**
 * The world's own grid, probed as by Unity's CheckSphere. It lives as long as the world. On ground it is for a default
 * agent of radius `node_radius`, and is made by the first call, which counts as an edit and gives NULL if it fails.
 */
NG_API ng_grid *ng_world_grid(ng_world *world);

NG_API void ng_agent_init(ng_agent *agent, size_t size);
/** The step that an agent has in a world with this `ground`, which is its own unless that is NG_STEP_AUTO. */
NG_API double ng_agent_step(const ng_agent *agent, uint32_t ground);
NG_API ng_status ng_agent_check(const ng_agent *agent, ng_error *error);
/** One more grid of the world, for one size of agent. It counts as an edit for threading. */
NG_API ng_status ng_grid_create(ng_world *world, const ng_agent *agent, ng_grid **grid, ng_error *error);
/** Optional, as the world destroys its grids. Does nothing to the world's own grid. */
NG_API void ng_grid_destroy(ng_grid *grid);

NG_API const ng_world *ng_grid_world(const ng_grid *grid);
/** A world's grids in the order of their making: the first for NULL, and NULL after the last. */
NG_API ng_grid *ng_world_next_grid(ng_world *world, const ng_grid *grid);
/** Returns 1 and writes the agent that it was made for, or returns 0 for the CheckSphere grid. */
NG_API int32_t ng_grid_get_agent(const ng_grid *grid, ng_agent *agent, size_t size);
NG_API void ng_grid_get_info(const ng_grid *grid, ng_grid_info *info, size_t size);

NG_API void ng_prepare_options_init(ng_prepare_options *options, size_t size);
/**
 * Builds an index that makes queries faster and changes no cost. It stays in use while obstacles are only added, or
 * only dynamic ones change. `options` may be NULL. It counts as an edit for threading.
 */
NG_API ng_status ng_grid_prepare(ng_grid *grid, const ng_prepare_options *options, ng_error *error);
/** Returns 1 and writes the options that it was last prepared with, or returns 0. */
NG_API int32_t ng_grid_get_prepare_options(const ng_grid *grid, ng_prepare_options *options, size_t size);

/** 1 if `point` is on a walkable cell, else 0. */
NG_API int32_t ng_grid_is_walkable(const ng_grid *grid, ng_vec3 point);
/** An obstacle that blocks the cell at `point`; 0 if it is walkable, outside, or blocked only by the tile map or edge.
 */
NG_API ng_obstacle_id ng_grid_blocker(const ng_grid *grid, ng_vec3 point);
/** 1 if this obstacle alone would block the cell at `point`, else 0. */
NG_API int32_t ng_grid_is_blocked_by(const ng_grid *grid, ng_vec3 point, ng_obstacle_id id);

/** Whether a path exists, over links too, without a search. Writes 1 or 0. */
NG_API ng_status ng_grid_can_reach(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals, int32_t *reaches,
                                   ng_error *error);
/**
 * Whether the straight line stays on walkable cells and touches no blocked corner; on an agent's grid, whether it keeps
 * the radius from every true shape. Exact, and the same both ways. Writes 1 or 0.
 */
NG_API ng_status ng_grid_line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, int32_t *clear, ng_error *error);
/**
 * The nearest walkable cell centre within `distance`, which may be infinite. From a point outside all obstacles it
 * never reaches across one. Writes `found` as 1 or 0, and `nearest` only when found.
 */
NG_API ng_status ng_grid_nearest_walkable(const ng_grid *grid, ng_vec3 point, double distance, ng_vec3 *nearest,
                                          int32_t *found, ng_error *error);

/** A byte a cell: 1 for walkable, 0 for blocked. */
NG_API ng_status ng_grid_read_walkable(const ng_grid *grid, ng_rect cells, uint8_t *walkable, ng_error *error);
NG_API ng_status ng_grid_read_costs(const ng_grid *grid, ng_rect cells, float *factors, ng_error *error);
/**
 * 0 for a blocked cell; regions count from 1 in the order in which they first appear in the rectangle. Cells are in one
 * region if each can be reached from the other, over links too.
 */
NG_API ng_status ng_grid_read_regions(const ng_grid *grid, ng_rect cells, uint32_t diagonals, uint32_t *numbers,
                                      ng_error *error);

/**
 * Writes what changed after world revision `since`, oldest first, and returns how many entries that took. When there
 * are more than `capacity`, or more than the 1,024 that are remembered, the last entry covers all the rest.
 */
NG_API uint32_t ng_grid_changes(const ng_grid *grid, uint64_t since, ng_change *changes, uint32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
