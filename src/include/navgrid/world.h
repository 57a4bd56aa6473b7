/**
 * A world: the lattice of cells, and the obstacles on it.
 *
 * Every edit brings all of the world's grids up to date before it returns. An edit must not run at the same time as
 * any other use of the world or its grids; everything else only reads them, from any number of threads.
 */
#ifndef NAVGRID_WORLD_H
#define NAVGRID_WORLD_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NG_WORLD_EDGE_WALL = 1 << 0,   /**< Agents keep their radius from the world's edge. */
    NG_WORLD_BEGIN_BATCH = 1 << 1, /**< Start inside a batch, which saves mapping the empty world. */
    NG_WORLD_SPARSE = 1 << 2       /**< Keep the navigation meshes, and no cells: see <navgrid/sparse.h>. */
};

typedef struct ng_world_desc {
    uint32_t struct_size; /**< Set by the init function. */
    uint32_t flags;       /**< NG_WORLD_* bits. */
    ng_vec3 origin;       /**< Corner with the least x and z; its y is the height of the grid. Default 0. */
    double size_x;        /**< World units. No default. */
    double size_z;
    double
        node_radius;  /**< Radius of the sphere that tests each cell. Default 0.5; half of it, four times the cells. */
    double cell_size; /**< Default NG_CELL_SIZE_AUTO. */
    uint32_t unwalkable;         /**< A bit for each layer that blocks. Default NG_ALL_LAYERS. */
    uint32_t expected_obstacles; /**< Room is made for this many at once, which is faster. Only a hint. */
    ng_allocator allocator;      /**< Serves the world and all that is made from it. Default: malloc and free. */
    uint32_t ground; /**< A bit for each layer that can be stood on: see <navgrid/ground.h>. Default 0, a flat world. */
    uint32_t reserved;
} ng_world_desc;

/** As `cell_size`: twice the node radius. */
#define NG_CELL_SIZE_AUTO (-1.0)

typedef struct ng_world_info {
    uint32_t struct_size;
    uint32_t flags;
    int32_t width; /**< Cells along x: size_x / cell_size, rounded half to even. */
    int32_t depth;
    ng_vec3 origin;
    double size_x;
    double size_z;
    double node_radius;
    double cell_size;
    uint32_t unwalkable;
    uint32_t obstacle_count;
    uint32_t ground;
    uint32_t reserved;
} ng_world_info;

enum { NG_SHAPE_SPHERE = 0, NG_SHAPE_BOX = 1, NG_SHAPE_CAPSULE = 2, NG_SHAPE_MESH = 3 };

enum {
    NG_OBSTACLE_DYNAMIC = 1 << 0,   /**< Expected to move, so ng_grid_prepare does not count on it. Only a hint. */
    NG_OBSTACLE_COST_AREA = 1 << 1, /**< Blocks nothing; gives `cost` to the cells whose centre is in it. */
    NG_OBSTACLE_HOLLOW = 1 << 2     /**< A mesh is only its surface, even where that is closed. */
};

/** Never 0, and never handed out twice by one world. */
typedef uint64_t ng_obstacle_id;

typedef struct ng_obstacle {
    uint32_t struct_size;
    uint32_t shape;   /**< NG_SHAPE_*. Default a sphere. */
    uint32_t flags;   /**< NG_OBSTACLE_* bits. */
    uint32_t layer;   /**< 0 to 31. */
    ng_vec3 position; /**< Of its centre, or of a mesh's origin. */
    ng_quat rotation;
    ng_vec3 size;     /**< A box's full extents, or a mesh's scale, where negative mirrors. Default 1, 1, 1. */
    double radius;    /**< Of a sphere or capsule. Default 0.5. */
    double height;    /**< Of a capsule along its own y, caps included. Default 2. */
    double cost;      /**< 0.1 to 1000. Anything but the default, 1, needs NG_OBSTACLE_COST_AREA. */
    ng_mesh *mesh;    /**< Only for NG_SHAPE_MESH. The world takes a share in it: see <navgrid/mesh.h>. */
    int32_t priority; /**< Where cost areas overlap the highest wins, and among equals the dearest. Default 0. */
    uint32_t reserved;
    uint64_t user_data; /**< The game's own. It is saved with the world. */
} ng_obstacle;

NG_API void ng_world_desc_init(ng_world_desc *desc, size_t size);
NG_API void ng_obstacle_init(ng_obstacle *obstacle, size_t size);

/** Tells what ng_world_create would make of `desc`, or why it would refuse it, without taking memory. */
NG_API ng_status ng_world_desc_check(const ng_world_desc *desc, ng_world_info *info, size_t size, ng_error *error);
/** Tells whether ng_world_add would accept `obstacle`. */
NG_API ng_status ng_obstacle_check(const ng_obstacle *obstacle, ng_error *error);
/** Writes the corners of the smallest box along the world's axes that holds an obstacle. */
NG_API ng_status ng_obstacle_bounds(const ng_obstacle *obstacle, ng_vec3 *low, ng_vec3 *high, ng_error *error);

NG_API ng_status ng_world_create(const ng_world_desc *desc, ng_world **world, ng_error *error);
/** Destroys its grids too. Searches, paths, fields and walkers are destroyed on their own, before or after. */
NG_API void ng_world_destroy(ng_world *world);
NG_API void ng_world_get_info(const ng_world *world, ng_world_info *info, size_t size);

/** `id` may be NULL. */
NG_API ng_status ng_world_add(ng_world *world, const ng_obstacle *obstacle, ng_obstacle_id *id, ng_error *error);
/** Moves, turns, resizes or otherwise changes an obstacle. */
NG_API ng_status ng_world_update(ng_world *world, ng_obstacle_id id, const ng_obstacle *obstacle, ng_error *error);
NG_API ng_status ng_world_move(ng_world *world, ng_obstacle_id id, ng_vec3 position, ng_error *error);
NG_API ng_status ng_world_remove(ng_world *world, ng_obstacle_id id, ng_error *error);
NG_API ng_status ng_world_get_obstacle(const ng_world *world, ng_obstacle_id id, ng_obstacle *obstacle, size_t size,
                                       ng_error *error);
/** The living obstacle after `id` in no particular order: the first for 0, and 0 after the last. */
NG_API ng_obstacle_id ng_world_next_obstacle(const ng_world *world, ng_obstacle_id id);

/**
 * Writes a tile map: a byte a cell, 0 for blocked. A written cell blocks only itself on the CheckSphere grid, and is a
 * full-height column to agents. Obstacles still block cells that are written as walkable.
 */
NG_API ng_status ng_world_write_walkable(ng_world *world, ng_rect cells, const uint8_t *walkable, ng_error *error);
/** Writes cost factors, 0.1 to 1000. A cell with 1 has none; any other takes part as a cost area does. */
NG_API ng_status ng_world_write_costs(ng_world *world, ng_rect cells, const float *factors, ng_error *error);
/** Reads back what ng_world_write_costs wrote, with 1 for a cell that has none. */
NG_API ng_status ng_world_read_costs(const ng_world *world, ng_rect cells, float *factors, ng_error *error);
/** Reads back what ng_world_write_walkable wrote, as 0 and 1. For the final flags, ask a grid. */
NG_API ng_status ng_world_read_walkable(const ng_world *world, ng_rect cells, uint8_t *walkable, ng_error *error);

/**
 * Between these two calls edits are only recorded, and queries fail with NG_ERROR_STATE. The outermost end maps them
 * together, which is faster for many edits. It can fail only if ground was edited, for want of memory or past
 * NG_MAX_FLOORS, and the batch then stays open.
 */
NG_API ng_status ng_world_begin_batch(ng_world *world, ng_error *error);
NG_API ng_status ng_world_end_batch(ng_world *world, ng_error *error);

/** Rises with every edit or batch of edits. */
NG_API uint64_t ng_world_revision(const ng_world *world);

/** Returns 1 and writes the cell that `point` belongs to, or returns 0 for a point outside. */
NG_API int32_t ng_world_cell_at(const ng_world *world, ng_vec3 point, ng_cell *cell);
NG_API ng_vec3 ng_world_cell_center(const ng_world *world, ng_cell cell);

#ifdef __cplusplus
}
#endif

#endif
