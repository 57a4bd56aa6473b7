/**
 * A walker follows a path at a speed through a world that changes. It keeps its route while that is valid, replans when
 * it is not or when an edit opens a clearly shorter one, waits while it is shut out, and steps out when it is built
 * over, also if it is idle or has arrived. It crosses only what was put on top of it. Ground that moves carries it.
 * Walkers keep out of each other's way only in a crowd (<navgrid/crowd.h>).
 */
#ifndef NAVGRID_WALKER_H
#define NAVGRID_WALKER_H

#include "field.h"
#include "link.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NG_WALKER_SLOWED_BY_COST = 1 << 0, /**< It moves at its speed divided by the cost factor under it. */
    NG_WALKER_PAUSES_ON_LINKS = 1 << 1 /**< It is held at the start of each link or drop until the game lets it go. */
};

typedef struct ng_walker_desc {
    uint32_t struct_size;
    uint32_t flags; /**< NG_WALKER_SLOWED_BY_COST and NG_WALKER_PAUSES_ON_LINKS. */
    ng_vec3 position;
    double speed; /**< World units a second. Default 1. */
    /** Most change of its velocity, in world units a second each second. The default is infinite. */
    double acceleration;
    /** Degrees a second, also infinite by default. It starts off facing the way that it must go. */
    double turn_rate;
    uint64_t user_data; /**< The game's own. Its info and its events carry it, and it is saved. */
} ng_walker_desc;

enum {
    NG_WALKER_IDLE = 0,     /**< It has no goal. */
    NG_WALKER_MOVING = 1,   /**< Along its route, over a link, or out from under something. */
    NG_WALKER_WAITING = 2,  /**< For an edit that opens a way or, in a crowd, for the others to fill its goal. */
    NG_WALKER_ARRIVED = 3,  /**< It is on its goal or in range, or in a crowd among those who fill the goal. */
    NG_WALKER_PLANNING = 4, /**< Only in a crowd: it waits for its route, as the crowd plans only so much in a step. */
    NG_WALKER_BLOCKED = 5   /**< Only in a crowd: other bodies keep it from its goal. It goes on when there is room. */
};

enum { NG_OFF_LINK = 0, NG_ON_LINK = 1, NG_HELD_ON_LINK = 2 };

typedef struct ng_walker_info {
    uint32_t struct_size;
    uint32_t state; /**< NG_WALKER_*. */
    ng_vec3 position;
    double heading;     /**< Degrees about Y, 0 along +z and 90 along +x. */
    uint32_t replans;   /**< Routes taken up after the first, since the goal was set. */
    ng_outcome outcome; /**< Of its last query, which tells why it waits. */
    ng_vec3 velocity;   /**< Over its last step. */
    uint32_t on_link;   /**< NG_OFF_LINK, NG_ON_LINK or NG_HELD_ON_LINK. Off a link the rest is 0. */
    uint32_t reserved;
    ng_link_id link;   /**< 0 for a drop. */
    ng_vec3 link_end;  /**< Where it will land. */
    double link_share; /**< How much of the leap is behind it, from 0 to 1. */
    ng_vec3 goal;      /**< As it was last set. */
    uint64_t user_data;
} ng_walker_info;

enum {
    NG_EVENT_ARRIVED = 0, /**< Its state has become NG_WALKER_ARRIVED, and likewise for the next two. */
    NG_EVENT_WAITING = 1,
    NG_EVENT_BLOCKED = 2,
    NG_EVENT_REPLANNED = 3,
    NG_EVENT_ENTERED_LINK = 4,
    NG_EVENT_LEFT_LINK = 5
};

/** Something that has happened to a walker. */
typedef struct ng_walker_event {
    uint32_t kind; /**< NG_EVENT_*. */
    uint32_t reserved;
    uint64_t user_data; /**< The walker's. */
    ng_link_id link;    /**< The one that it has entered or left; 0 for a drop, and for the other kinds. */
    ng_walker *walker;
} ng_walker_event;

NG_API void ng_walker_desc_init(ng_walker_desc *desc, size_t size);

/** Once `grid` is destroyed the walker can still be read, and calls that would move it get NG_ERROR_STATE. */
NG_API ng_status ng_walker_create(const ng_grid *grid, const ng_walker_desc *desc, ng_walker **walker, ng_error *error);
NG_API void ng_walker_destroy(ng_walker *walker);

/**
 * It plans at its next step, unless it has these options already and the goal has moved only a little. It then mends
 * the end of its route, and searches at most twice a second, so a goal may be set every tick. `options` may be NULL.
 * With dstar it keeps a search of its own and repairs that.
 */
NG_API ng_status ng_walker_set_goal(ng_walker *walker, ng_vec3 goal, const ng_options *options, ng_error *error);
/**
 * Sets the goal to where another walker is; call it before each step. If that stands where this one cannot, it goes as
 * near as it can, and has arrived within both their radii and a cell. `options` may be NULL.
 */
NG_API ng_status ng_walker_chase(ng_walker *walker, const ng_walker *quarry, const ng_options *options,
                                 ng_error *error);
/** Heads for a field's nearest goal, and searches only while the field is out of date. It stops if that is destroyed.
 */
NG_API ng_status ng_walker_follow_field(ng_walker *walker, const ng_field *field, const ng_options *options,
                                        ng_error *error);
/** Makes it idle where it stands, and lets go of its field. */
NG_API void ng_walker_stop(ng_walker *walker);
NG_API ng_status ng_walker_set_speed(ng_walker *walker, double speed, ng_error *error);
/** Both are above 0, and may be infinite. */
NG_API ng_status ng_walker_set_limits(ng_walker *walker, double acceleration, double turn_rate, ng_error *error);
NG_API void ng_walker_set_user_data(ng_walker *walker, uint64_t user_data);
/** Slides it along the walls by the x and z of `offset`, and keeps its route. One that is on a link stays there. */
NG_API ng_status ng_walker_push(ng_walker *walker, ng_vec3 offset, ng_error *error);
/** Puts it elsewhere, and off any link. After more than a cell, or into a wall, it plans again at its next step. */
NG_API ng_status ng_walker_set_position(ng_walker *walker, ng_vec3 position, ng_error *error);

/**
 * Takes note of edits, then moves on by `seconds`. `search` is scratch, shared by all walkers of a thread; different
 * walkers may step on different threads at once.
 */
NG_API ng_status ng_walker_step(ng_walker *walker, ng_search *search, double seconds, ng_error *error);

/**
 * In place of a step, for a game that moves the body with its own physics. Writes the velocity that the walker wants
 * for the next `seconds`, and leaves it where it is. Only over a link does it move by itself, and the game then follows
 * it.
 */
NG_API ng_status ng_walker_steer(ng_walker *walker, ng_search *search, double seconds, ng_vec3 *velocity,
                                 ng_error *error);
/**
 * Tells it where the body has got to since. It has arrived within a quarter of its radius, or a tenth of a cell. For a
 * member of a crowd, call it between steps: the member goes on from there, and keeps its route and its place in a
 * queue.
 */
NG_API ng_status ng_walker_report(ng_walker *walker, ng_vec3 position, ng_error *error);

/** With 1, holds it where it is on its link, and with 0 lets it go on. NG_ERROR_STATE if it is on none. */
NG_API ng_status ng_walker_hold_on_link(ng_walker *walker, int32_t holds, ng_error *error);
/**
 * Puts it at the far end of its link, as after the game's own animation. A member of a crowd gets there in the first
 * step in which there is room. NG_ERROR_STATE if it is on none.
 */
NG_API ng_status ng_walker_finish_link(ng_walker *walker, ng_error *error);

NG_API const ng_grid *ng_walker_grid(const ng_walker *walker);
/** NULL unless it follows one. */
NG_API const ng_field *ng_walker_field(const ng_walker *walker);
/** Its settings and its position as they are now. */
NG_API void ng_walker_get_desc(const ng_walker *walker, ng_walker_desc *desc, size_t size);
/** Those of its goal, as it uses them: with at least `corners` for `smooth`, and no `spacing`. */
NG_API void ng_walker_get_options(const ng_walker *walker, ng_options *options, size_t size);
NG_API ng_vec3 ng_walker_position(const ng_walker *walker);
NG_API uint32_t ng_walker_state(const ng_walker *walker);
/** "arrived" and the like; "unknown" for a value that has no name. */
NG_API const char *ng_walker_state_name(uint32_t state);
NG_API void ng_walker_get_info(const ng_walker *walker, ng_walker_info *info, size_t size);
/** The same for many. `size` is that of one info. */
NG_API void ng_read_walkers(const ng_walker *const *walkers, size_t count, ng_walker_info *infos, size_t size);
/**
 * What happened in its last step, or its crowd's, in order. What happens between two steps is listed with the second.
 * Writes at most `capacity` and returns how many there are.
 */
NG_API size_t ng_walker_copy_events(const ng_walker *walker, ng_walker_event *events, size_t capacity);
/** "entered_link" and the like; "unknown" for a value that has no name. */
NG_API const char *ng_event_name(uint32_t kind);
/** The points still ahead. Writes at most `capacity` and returns how many there are. */
NG_API size_t ng_walker_copy_route(const ng_walker *walker, ng_vec3 *points, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
