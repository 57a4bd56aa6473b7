/**
 * What a game asks besides "which way?". All of these only read the world, allocate nothing once their search has
 * served one as large, and take time in proportion to what they look at, not to the map.
 */
#ifndef NAVGRID_QUESTIONS_H
#define NAVGRID_QUESTIONS_H

#include "search.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a ray or a body has met. */
enum {
    NG_MET_NOTHING = 0,
    NG_MET_OBSTACLE = 1, /**< On ground, a wall or a low ceiling of the ground too. */
    NG_MET_TILE = 2,
    NG_MET_EDGE = 3, /**< Of the world. */
    NG_MET_LEDGE = 4,
    NG_MET_SLOPE = 5 /**< One that is too steep. */
};

typedef struct ng_contact {
    uint32_t struct_size;
    uint32_t met;            /**< NG_MET_*. With nothing, `stop` and `point` are the far end. */
    ng_obstacle_id obstacle; /**< With NG_MET_OBSTACLE; else 0. */
    ng_vec3 stop;            /**< Where the ray or the body's centre has got to, on the ground. */
    ng_vec3 point;           /**< Where it touches. */
    ng_vec3 normal;          /**< Level, of length 1, and pointing away from what it met. */
    double distance;         /**< From `from` to `stop`, seen from above. */
} ng_contact;

/**
 * Sends a ray along the ground, towards the x and z of `to`, until it meets what would stop the grid's body. One that
 * starts inside something meets that at once. To see through the air, use ng_world_cast_ray.
 */
NG_API ng_status ng_grid_cast_ray(const ng_grid *grid, ng_vec3 from, ng_vec3 to, ng_contact *found, size_t size,
                                  ng_error *error);
/**
 * The same for the grid's body, which stops at its radius. What it touches already stops it only if it heads further
 * in. On the CheckSphere grid the body is a point, and stops at blocked cells.
 */
NG_API ng_status ng_grid_cast_body(const ng_grid *grid, ng_vec3 from, ng_vec3 to, ng_contact *found, size_t size,
                                   ng_error *error);
/**
 * Where the body ends up if it moves towards `to` and slides along the walls and ledges that it meets. One that starts
 * too near a wall is eased away from it too.
 */
NG_API ng_status ng_grid_slide(const ng_grid *grid, ng_vec3 from, ng_vec3 to, ng_vec3 *end, ng_error *error);

/**
 * Returns 1 and writes the height of the ground that an end at `point` belongs to, and its normal, which may be NULL.
 * Returns 0 outside the world and where there is no ground.
 */
NG_API int32_t ng_grid_ground_at(const ng_grid *grid, ng_vec3 point, double *height, ng_vec3 *normal);

/** How far a body may walk from a point. */
typedef struct ng_range {
    ng_vec3 from;
    double cost;        /**< May be infinite. */
    uint32_t diagonals; /**< NG_DIAGONALS_*; 0 is strict. */
    uint32_t reserved;
} ng_range;

typedef struct ng_reached {
    ng_cell cell;
    ng_vec3 point; /**< Its centre, on its floor. */
    double cost;
} ng_reached;

/**
 * Lists the cells within a range, in no particular order. Writes at most `capacity`, and how many there are to `count`,
 * which is 0 from a point that is blocked or outside. `cells` may be NULL if `capacity` is 0.
 */
NG_API ng_status ng_find_reachable(ng_search *search, const ng_grid *grid, ng_range range, ng_reached *cells,
                                   size_t capacity, size_t *count, ng_error *error);
/** A point within a range, evenly spread. One seed always gives one point. Writes `found` as 1 or 0. */
NG_API ng_status ng_find_random_point(ng_search *search, const ng_grid *grid, ng_range range, uint64_t seed,
                                      ng_vec3 *point, int32_t *found, ng_error *error);

/**
 * A path of at most `cost` to the cell that is furthest, by walking, from the nearest of the threats; among equals, the
 * cheapest. A threat that is blocked counts from the nearest walkable cell. Of `options`, which may be NULL, only
 * diagonals, smooth, spacing and snap may be set.
 */
NG_API ng_status ng_find_escape(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points threats, double cost,
                                const ng_options *options, ng_path *path, ng_error *error);

/**
 * The path to whichever goal is cheapest to reach, by one search. Writes its number to `which`, unless that is NULL. If
 * none can be reached, the outcome and `which` are those of the nearest that is not blocked, or else of the nearest.
 */
NG_API ng_status ng_find_nearest(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                                 const ng_options *options, ng_path *path, size_t *which, ng_error *error);

/**
 * As ng_would_cut_off, for all of a world's grids: a start counts if it would be cut off on any. An agent's grid takes
 * strict diagonals in place of those that it may not use.
 */
NG_API ng_status ng_would_cut_off_any(ng_search *search, const ng_world *world, const ng_obstacle *obstacle,
                                      ng_points starts, ng_points goals, uint32_t diagonals, uint8_t *cut,
                                      size_t *cut_count, ng_error *error);

#ifdef __cplusplus
}
#endif

#endif
