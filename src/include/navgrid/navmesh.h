/** Reading a grid's navigation mesh: the convex polygons that NG_ALGORITHM_NAVMESH searches. */
#ifndef NAVGRID_NAVMESH_H
#define NAVGRID_NAVMESH_H

#include "grid.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What lies along a side of a triangle. */
enum {
    NG_SIDE_INNER = 0,  /**< More of the same polygon. */
    NG_SIDE_PORTAL = 1, /**< Another polygon. */
    NG_SIDE_WALL = 2
};

/** A piece of a polygon. It keeps within about a step of the ground, and shares whole sides with its neighbours. */
typedef struct ng_navmesh_triangle {
    ng_vec3 a, b, c;  /**< Anticlockwise when x runs right and z up. */
    uint32_t polygon; /**< They count from 0 in each list, and the triangles of one follow each other. */
    uint32_t side;    /**< NG_SIDE_*, from `a` to `b`. The other two sides are inner. */
    float cost;       /**< The polygon's factor. */
    uint32_t layers;  /**< A bit for each layer that has a cost area over the polygon. */
} ng_navmesh_triangle;

enum {
    /** Only the polygons' corners lie on the ground. It is far quicker, and will do from above. */
    NG_NAVMESH_NO_DRAPE = 1 << 0
};

/**
 * Lists the triangles of every polygon that reaches into some cells, and makes the mesh if nothing has yet. The grid
 * must be an agent's. Writes at most `capacity`, and how many there are to `count`. `triangles` may be NULL if
 * `capacity` is 0.
 */
NG_API ng_status ng_grid_read_navmesh(const ng_grid *grid, ng_rect cells, uint32_t flags,
                                      ng_navmesh_triangle *triangles, size_t capacity, size_t *count, ng_error *error);

#ifdef __cplusplus
}
#endif

#endif
