/** Why there is no path: what parts two ends, and which value of the agent's would open it. */
#ifndef NAVGRID_BARRIER_H
#define NAVGRID_BARRIER_H

#include "search.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NG_BARRIER_NONE = 0,    /**< The ends are joined, or one is blocked, for which see ng_grid_get_place. */
    NG_BARRIER_RISE = 1,    /**< Higher than `step`. */
    NG_BARRIER_SLOPE = 2,   /**< Steeper than `max_slope`. */
    NG_BARRIER_CEILING = 3, /**< Lower than `height`. */
    NG_BARRIER_NARROWS = 4, /**< Too narrow for `radius`, on these cells. */
    NG_BARRIER_FALL = 5,    /**< Deeper than `drop`. */
    NG_BARRIER_GAP = 6,
    NG_BARRIER_WALL = 7,
    NG_BARRIER_AVOIDED = 8 /**< A cost area on a layer of the query's `avoid`. */
};

enum {
    NG_BARRIER_OPENS = 1 << 0,   /**< With `value` as its setting, the agent gets past it. That has been tried. */
    NG_BARRIER_HAS_MORE = 1 << 1 /**< The way is also barred by something that takes another setting. */
};

typedef struct ng_barrier {
    uint32_t struct_size;
    uint32_t kind;  /**< NG_BARRIER_NONE and the others before the flags. */
    uint32_t flags; /**< NG_BARRIER_OPENS and NG_BARRIER_HAS_MORE. */
    uint32_t reserved;
    /** Where a body can stand before it and beyond it. If no way is found, the sides come nearest there. */
    ng_vec3 before, beyond;
    double value;
    ng_obstacle_id obstacle; /**< The wall or the avoided area, if it is one obstacle's; else 0. */
} ng_barrier;

/**
 * Finds what makes a query NG_NO_PATH. It maps the world again for abler bodies, usually 10 to 20 times, but for no
 * more than `max_cells` cells in all, which may be 0 or NG_UNLIMITED. With fewer the value is rougher, or there is
 * none. So it counts as an edit among threads, though it changes nothing. `options` may be NULL.
 */
NG_API ng_status ng_find_barrier(ng_grid *grid, ng_vec3 start, ng_vec3 goal, const ng_options *options,
                                 uint64_t max_cells, ng_barrier *barrier, size_t size, ng_error *error);
/** "rise" and the like; "unknown" for a value that has no name. */
NG_API const char *ng_barrier_name(uint32_t kind);
/** The field of ng_agent that a kind is about, such as "max_slope"; empty if there is none. */
NG_API const char *ng_barrier_setting(uint32_t kind);

#ifdef __cplusplus
}
#endif

#endif
