/**
 * A walker follows a path at a speed through a world that changes. It keeps its route while that is valid, replans when
 * it is not or when an edit opens a clearly shorter one, waits while it is shut out, and steps out when it is built
 * over, also if it is idle or has arrived. It crosses only what was put on top of it. Walkers do not avoid each other.
 */
#ifndef NAVGRID_WALKER_H
#define NAVGRID_WALKER_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ng_walker_desc {
    uint32_t struct_size;
    uint32_t flags; /**< None are defined. */
    ng_vec3 position;
    double speed; /**< World units a second. Default 1. */
} ng_walker_desc;

enum {
    NG_WALKER_IDLE = 0,    /**< It has no goal. */
    NG_WALKER_MOVING = 1,  /**< Along its route, or out from under something. */
    NG_WALKER_WAITING = 2, /**< It has no route, or is at the end of a partial one, and tries again after edits. */
    NG_WALKER_ARRIVED = 3
};

typedef struct ng_walker_info {
    uint32_t struct_size;
    uint32_t state; /**< NG_WALKER_*. */
    ng_vec3 position;
    double heading;     /**< Degrees about Y, 0 along +z and 90 along +x. */
    uint32_t replans;   /**< Routes taken up after the first, since the goal was set. */
    ng_outcome outcome; /**< Of its last query, which tells why it waits. */
} ng_walker_info;

NG_API void ng_walker_desc_init(ng_walker_desc *desc, size_t size);

/** `grid` must outlive every use of the walker. */
NG_API ng_status ng_walker_create(const ng_grid *grid, const ng_walker_desc *desc, ng_walker **walker, ng_error *error);
NG_API void ng_walker_destroy(ng_walker *walker);

/**
 * It plans at its next step, unless it has this goal and these options already. `options` may be NULL. With dstar it
 * keeps a search of its own and repairs that.
 */
NG_API ng_status ng_walker_set_goal(ng_walker *walker, ng_vec3 goal, const ng_options *options, ng_error *error);
/** Heads for a field's nearest goal and never searches. Whoever owns the field keeps it alive and updated. */
NG_API ng_status ng_walker_follow_field(ng_walker *walker, const ng_field *field, const ng_options *options,
                                        ng_error *error);
/** Makes it idle where it stands, and lets go of its field. */
NG_API void ng_walker_stop(ng_walker *walker);
NG_API ng_status ng_walker_set_speed(ng_walker *walker, double speed, ng_error *error);
/** Puts it somewhere else, as after a push. After more than a cell, or into a wall, it plans again at its next step. */
NG_API ng_status ng_walker_set_position(ng_walker *walker, ng_vec3 position, ng_error *error);

/**
 * Takes note of edits, then moves on by `seconds`. `search` is scratch, shared by all walkers of a thread; different
 * walkers may step on different threads at once. One that needs a route from a field that is out of date waits.
 */
NG_API ng_status ng_walker_step(ng_walker *walker, ng_search *search, double seconds, ng_error *error);

NG_API ng_vec3 ng_walker_position(const ng_walker *walker);
NG_API uint32_t ng_walker_state(const ng_walker *walker);
NG_API void ng_walker_get_info(const ng_walker *walker, ng_walker_info *info, size_t size);
/** The points still ahead. Writes at most `capacity` and returns how many there are. */
NG_API size_t ng_walker_copy_route(const ng_walker *walker, ng_vec3 *points, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
