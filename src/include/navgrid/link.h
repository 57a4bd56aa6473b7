/**
 * Links: ladders, doors, one-way gates and teleports. A link joins two points, on ground or on a flat world.
 *
 * On each grid, each end joins the nearest walkable cell of its floor within the body's width and three cells. A path
 * leaps between the centres of those two cells. An end with no such cell is loose, and the link is then out of use on
 * that grid until an edit frees it.
 */
#ifndef NAVGRID_LINK_H
#define NAVGRID_LINK_H

#include "grid.h"
#include "path.h"

#ifdef __cplusplus
extern "C" {
#endif

#define NG_MAX_LINKS 65536 /**< Alive at one time in one world. */

/** As `cost`: the distance between its ends. */
#define NG_LINK_COST_AUTO (-1.0)

/** Never 0, never an obstacle's, and never handed out twice by one world. */
typedef uint64_t ng_link_id;

enum { NG_LINK_ONE_WAY = 1 << 0 /**< It leads only from `from` to `to`. */ };

typedef struct ng_link {
    uint32_t struct_size;
    uint32_t flags; /**< NG_LINK_* bits. */
    uint32_t layer; /**< 0 to 31. An agent takes the links on the layers in its `links`. */
    uint32_t reserved;
    ng_vec3 from;
    ng_vec3 to;
    double cost;        /**< Of the whole leap, in world units: 0 to 10^6 cells. Default NG_LINK_COST_AUTO. */
    uint64_t user_data; /**< The game's own. It is saved with the world. */
} ng_link;

enum {
    NG_JOIN_FROM_LOOSE = 1 << 0,
    NG_JOIN_TO_LOOSE = 1 << 1,
    NG_JOIN_OTHER_LAYER = 1 << 2 /**< The grid's agent does not take it. Its ends are then not looked at. */
};

/** How a link lies on one grid. It is in use there if `flags` is 0. */
typedef struct ng_join {
    uint32_t struct_size;
    uint32_t flags; /**< NG_JOIN_* bits. */
    ng_vec3 from;   /**< The centre of the joined cell, or the link's own end if there is none. */
    ng_vec3 to;
} ng_join;

/** A leap of a path, from its point number `point` to the next. */
typedef struct ng_path_link {
    ng_link_id link; /**< 0 for a drop from a ledge. */
    size_t point;
    double cost;
} ng_path_link;

NG_API void ng_link_init(ng_link *link, size_t size);
/** Tells whether a world with cells of this size would accept `link`. */
NG_API ng_status ng_link_check(const ng_link *link, double cell_size, ng_error *error);

/** `id` may be NULL. These are edits, and may be part of a batch. */
NG_API ng_status ng_world_add_link(ng_world *world, const ng_link *link, ng_link_id *id, ng_error *error);
NG_API ng_status ng_world_update_link(ng_world *world, ng_link_id id, const ng_link *link, ng_error *error);
NG_API ng_status ng_world_remove_link(ng_world *world, ng_link_id id, ng_error *error);

NG_API ng_status ng_world_get_link(const ng_world *world, ng_link_id id, ng_link *link, size_t size, ng_error *error);
/** The living link after `id` in no particular order: the first for 0, and 0 after the last. */
NG_API ng_link_id ng_world_next_link(const ng_world *world, ng_link_id id);

NG_API ng_status ng_grid_get_join(const ng_grid *grid, ng_link_id id, ng_join *found, size_t size, ng_error *error);

/** The leaps of a path, in order. Writes at most `capacity` and returns how many there are. */
NG_API size_t ng_path_copy_links(const ng_path *path, ng_path_link *links, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
