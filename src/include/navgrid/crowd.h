/**
 * A crowd steps its walkers together, and keeps their bodies out of the walls and out of each other's way. A walker in
 * a crowd is a member. It is given goals, pushed and read as any other, by one thread at a time and not during a step.
 *
 * A member's body has its agent's radius. On the CheckSphere grid it has the node radius, and keeps to walkable cells.
 * Its route is always a taut line, so of its options `smooth`, dstar and classic rules do not apply.
 */
#ifndef NAVGRID_CROWD_H
#define NAVGRID_CROWD_H

#include "walker.h"

#ifdef __cplusplus
extern "C" {
#endif

#define NG_MAX_MEMBERS 1000000 /**< In one crowd at one time. */
#define NG_MIN_WEIGHT 0.001
#define NG_MAX_WEIGHT 1000.0
#define NG_MAX_HEADWAY 10.0 /**< Seconds. */
#define NG_MAX_TEAMS 32

/** Never 0. Once its member is removed or its walker destroyed, it gets NG_ERROR_STALE_ID. */
typedef uint64_t ng_member_id;

typedef struct ng_members {
    const ng_member_id *items;
    size_t count;
} ng_members;

typedef struct ng_crowd_desc {
    uint32_t struct_size;
    uint32_t flags; /**< None are defined. */
    /**
     * The work that a step may spend on routes, where 1 is about one cell that A* expands. With more, members set out
     * sooner and the worst step is slower. Default 20,000, which takes about a millisecond; may be NG_UNLIMITED.
     */
    uint64_t planning_budget;
} ng_crowd_desc;

typedef struct ng_crowd_info {
    uint32_t struct_size;
    uint32_t member_count;
    /**
     * Members that walked, waited for a turn or made way in the last step, or wait for a route; the blocked do not
     * count. It is at least 1 after a member has come, gone or been moved. 0 is at rest.
     */
    uint32_t busy_count;
    uint32_t reserved;
    uint64_t planning_budget;
    uint64_t planning_work; /**< Spent in the last step. One route's smoothing may take it past the budget. */
    uint64_t searches;      /**< Since it was created. */
} ng_crowd_info;

enum {
    NG_MEMBER_PINNED = 1 << 0,
    NG_MEMBER_WAITS_FOR_TURN = 1 << 1, /**< At a narrow passage or a link that is in use the other way. */
    NG_MEMBER_MAKES_WAY = 1 << 2,      /**< It is stepping aside, or going back to its place. */
    NG_MEMBER_IN_FORMATION = 1 << 3,
    NG_MEMBER_HOLDS_GROUND = 1 << 4,
    NG_MEMBER_ON_DETOUR = 1 << 5 /**< Its route goes round a queue, or round bodies that plug a way. */
};

typedef struct ng_member_info {
    uint32_t struct_size;
    uint32_t flags; /**< NG_MEMBER_* bits. */
    double radius;
    double weight;
    double headway;
    uint32_t team;
    uint32_t ignored_teams;
} ng_member_info;

enum {
    /** Each keeps its place relative to the middle of the group, and all go at the speed of the slowest. */
    NG_ORDER_KEEP_FORMATION = 1 << 0
};

typedef void ng_job_function(void *work, uint32_t number);

/** The game's job system. The library starts no threads. */
typedef struct ng_job_runner {
    /** Calls job(work, n) once for each n below `count`, in any order and on any threads, and returns when all have. */
    void (*run)(void *context, ng_job_function *job, void *work, uint32_t count);
    void *context;
} ng_job_runner;

NG_API void ng_crowd_desc_init(ng_crowd_desc *desc, size_t size);

/** `desc` may be NULL. Once `world` or a member's grid is destroyed, a step gets NG_ERROR_STATE. */
NG_API ng_status ng_crowd_create(const ng_world *world, const ng_crowd_desc *desc, ng_crowd **crowd, ng_error *error);
/** Its walkers live on, each alone. */
NG_API void ng_crowd_destroy(ng_crowd *crowd);
NG_API ng_status ng_crowd_set_planning_budget(ng_crowd *crowd, uint64_t budget, ng_error *error);
NG_API void ng_crowd_get_info(const ng_crowd *crowd, ng_crowd_info *info, size_t size);

/**
 * The walker stays the caller's, and leaves the crowd when it is destroyed. One that is in a crowd already gets
 * NG_ERROR_STATE, as do ng_walker_step and ng_walker_steer from now on. `id` may be NULL.
 */
NG_API ng_status ng_crowd_add(ng_crowd *crowd, ng_walker *walker, ng_member_id *id, ng_error *error);
NG_API ng_status ng_crowd_remove(ng_crowd *crowd, ng_member_id id, ng_error *error);
/** Goes through the members: start with 0, and stop at the next 0. */
NG_API ng_member_id ng_crowd_next_member(const ng_crowd *crowd, ng_member_id after);
/** NULL for a stale id. */
NG_API ng_walker *ng_crowd_walker(const ng_crowd *crowd, ng_member_id id);
/** 0 if it is in no crowd. */
NG_API ng_member_id ng_walker_member(const ng_walker *walker);
NG_API ng_status ng_crowd_get_member(const ng_crowd *crowd, ng_member_id id, ng_member_info *info, size_t size,
                                     ng_error *error);

/**
 * The default is 1. Where two meet, the lighter gives way more. One that stands lets those of half its
 * weight or less walk round it, and makes way for them only if they cannot.
 */
NG_API ng_status ng_crowd_set_weight(ng_crowd *crowd, ng_member_id id, double weight, ng_error *error);
/**
 * With 1 the crowd does not move it: the others walk round it, or take another way where it plugs one. It keeps its
 * goal, and walls still move it. If the game moves it with ng_walker_report, the others see its velocity.
 */
NG_API ng_status ng_crowd_set_pinned(ng_crowd *crowd, ng_member_id id, int32_t is_pinned, ng_error *error);
/** With 1, while it stands the others walk round it. It steps aside only for one who cannot, and then returns. */
NG_API ng_status ng_crowd_set_holds_ground(ng_crowd *crowd, ng_member_id id, int32_t holds_ground, ng_error *error);
/** It keeps the gap that it covers in so many seconds behind the one ahead, as people do. The default is 0. */
NG_API ng_status ng_crowd_set_headway(ng_crowd *crowd, ng_member_id id, double seconds, ng_error *error);
/**
 * Puts it in a team, from 0 to 31. It walks through the members of the teams whose bits are in `ignored_teams`, who
 * still keep out of its way unless they ignore it too. Both are 0 by default.
 */
NG_API ng_status ng_crowd_set_team(ng_crowd *crowd, ng_member_id id, uint32_t team, uint32_t ignored_teams,
                                   ng_error *error);

/**
 * Sends a group to one goal, where they settle round it or take up their formation. `flags` are NG_ORDER_* bits, and
 * `options` may be NULL.
 */
NG_API ng_status ng_crowd_order(ng_crowd *crowd, ng_members group, ng_vec3 goal, const ng_options *options,
                                uint32_t flags, ng_error *error);

/**
 * Takes note of edits, plans within the budget, and moves every member on by `seconds`. With NULL `jobs` it runs on
 * this thread; the result is the same. After NG_ERROR_MEMORY some time may have passed, and it can be stepped again.
 */
NG_API ng_status ng_crowd_step(ng_crowd *crowd, double seconds, const ng_job_runner *jobs, ng_error *error);

/** The events of its last step, member by member. Writes at most `capacity` and returns how many there are. */
NG_API size_t ng_crowd_copy_events(const ng_crowd *crowd, ng_walker_event *events, size_t capacity);
/** Likewise the info of each member, in the order of ng_crowd_next_member. `size` is that of one info. */
NG_API size_t ng_crowd_read_members(const ng_crowd *crowd, ng_walker_info *infos, size_t size, size_t capacity);

/**
 * The members whose bodies are within `distance` of a point, in the order of ng_crowd_next_member. On ground, heights
 * count. Writes at most `capacity`, and to `count` how many there are. It only reads the crowd.
 */
NG_API ng_status ng_crowd_find_near(const ng_crowd *crowd, ng_vec3 point, double distance, ng_member_id *ids,
                                    size_t capacity, size_t *count, ng_error *error);
/** The same, for the members of the teams whose bits are in `teams`. */
NG_API ng_status ng_crowd_find_near_in_teams(const ng_crowd *crowd, ng_vec3 point, double distance, uint32_t teams,
                                             ng_member_id *ids, size_t capacity, size_t *count, ng_error *error);

#ifdef __cplusplus
}
#endif

#endif
