/**
 * Ground: levels with slopes, stairs and storeys. A world has ground when its description names `ground` layers.
 *
 * A floor is a place in a cell where the ground alone lets a grid's body stand. A cell may have many. Obstacles that
 * are not ground then block floors, as they block cells of a flat world. Calls over an ng_rect keep to each cell's
 * lowest floor, and those here reach the others. They work on a flat world too, where each cell has one floor.
 */
#ifndef NAVGRID_GROUND_H
#define NAVGRID_GROUND_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

#define NG_MAX_FLOORS 255          /**< In one cell. */
#define NG_MAX_REACH_ON_GROUND 256 /**< An agent's radius and margin together, in cells. */

enum { NG_FLOOR_WALKABLE = 1 << 0 };

typedef struct ng_floor {
    ng_cell cell;
    double height;   /**< World y at the cell's centre. */
    float cost;      /**< Its factor. */
    uint32_t region; /**< 0 if it is blocked. Regions count from 1 in the order in which they appear in one list. */
    uint32_t flags;  /**< NG_FLOOR_* bits. */
    uint32_t reserved;
} ng_floor;

typedef struct ng_floors {
    const ng_floor *items; /**< Only `cell` and `height` are read. */
    size_t count;
} ng_floors;

/** Whether a body can stand somewhere, and if not, why. */
enum {
    NG_PLACE_FREE = 0,
    NG_PLACE_OUTSIDE = 1,
    NG_PLACE_NO_GROUND = 2,
    NG_PLACE_IN_SOLID = 3,
    NG_PLACE_TOO_STEEP = 4,
    NG_PLACE_TOO_LOW = 5,   /**< There is too little headroom, here or within the radius. */
    NG_PLACE_NEAR_WALL = 6, /**< Or a rise of more than a step. */
    NG_PLACE_NEAR_LEDGE = 7,
    NG_PLACE_NEAR_SLOPE = 8, /**< One that is too steep. */
    NG_PLACE_BLOCKED = 9,    /**< By an obstacle that is not ground, a written tile, or the world's edge. */
    NG_PLACE_NOT_LOADED = 10 /**< In a sparse world, its tile is not. */
};

typedef struct ng_place {
    uint32_t struct_size;
    uint32_t verdict;        /**< NG_PLACE_*. */
    ng_vec3 point;           /**< On the ground; as it was given where there is none. */
    ng_vec3 normal;          /**< Of the ground there, pointing up. */
    ng_obstacle_id obstacle; /**< The one that blocks the place, or else the one that is the ground; 0 for neither. */
} ng_place;

typedef struct ng_hit {
    uint32_t struct_size;
    uint32_t reserved;
    ng_obstacle_id obstacle; /**< 0 if nothing was hit, and the rest is then 0 too. */
    ng_vec3 point;
    ng_vec3 normal; /**< Facing the way that the ray came from. */
} ng_hit;

/**
 * Tells which ground an end at `point` belongs to, and whether a path can start there. That is the highest ground at
 * its x and z that is at most half a body above it, or failing that the lowest.
 */
NG_API ng_status ng_grid_get_place(const ng_grid *grid, ng_vec3 point, ng_place *place, size_t size, ng_error *error);
/** The same for many points. `size` is that of one place. */
NG_API ng_status ng_grid_read_places(const ng_grid *grid, ng_points points, ng_place *places, size_t size,
                                     ng_error *error);
/** "too steep" and the like; "unknown" for a value that has no name. */
NG_API const char *ng_place_verdict_name(uint32_t verdict);

/**
 * The heights at which a path can start at the x and z of `point`, lowest first. Writes at most `capacity` and returns
 * how many there are.
 */
NG_API size_t ng_grid_heights_at(const ng_grid *grid, ng_vec3 point, double *heights, size_t capacity);

/**
 * Lists the floors of some cells: along i, then along k, and upwards in each cell. Writes at most `capacity`, and how
 * many there are to `count`. `floors` may be NULL if `capacity` is 0.
 */
NG_API ng_status ng_grid_read_floors(const ng_grid *grid, ng_rect cells, ng_floor *floors, size_t capacity,
                                     size_t *count, ng_error *error);
/** As ng_search_read_nodes, with one item for each floor. On ground, all are unseen once the grid is destroyed. */
NG_API ng_status ng_search_read_floors(const ng_search *search, ng_floors floors, ng_node *items, ng_error *error);
/** As ng_field_read, with one sample for each floor. */
NG_API ng_status ng_field_read_floors(const ng_field *field, ng_floors floors, ng_field_sample *samples,
                                      ng_error *error);

/** The first surface that a straight line in 3D meets, among the obstacles on `layers`. Cost areas have none. */
NG_API ng_status ng_world_cast_ray(const ng_world *world, ng_vec3 from, ng_vec3 to, uint32_t layers, ng_hit *hit,
                                   size_t size, ng_error *error);

#ifdef __cplusplus
}
#endif

#endif
