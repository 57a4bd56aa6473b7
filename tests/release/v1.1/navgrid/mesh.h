/**
 * A mesh: triangles that any number of obstacles, in any worlds, can share. It never changes, so threads may share it.
 *
 * A mesh is its triangles, whichever way they are wound and in whatever order. Winding counts for one thing: a closed
 * piece whose faces point outwards, by the cross product (b - a) x (c - a), is solid inside too.
 */
#ifndef NAVGRID_MESH_H
#define NAVGRID_MESH_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define NG_MAX_TRIANGLES 50000000   /**< In one mesh, and as many points. */
#define NG_MAX_HEIGHTMAP_SIDE 16385 /**< Samples along one axis. */

/** The arrays are copied. */
typedef struct ng_mesh_desc {
    uint32_t struct_size;
    uint32_t flags; /**< None are defined. */
    const ng_vec3 *points;
    size_t point_count;
    const uint32_t *indices; /**< Three for each triangle, from 0. Triangles without an area are passed over. */
    size_t triangle_count;
    ng_allocator allocator; /**< Default: malloc and free. */
} ng_mesh_desc;

/** A heightmap spans -0.5 to 0.5 along x and z, so an obstacle's `size` gives it its extent. The array is copied. */
typedef struct ng_heightmap_desc {
    uint32_t struct_size;
    uint32_t flags;       /**< None are defined. */
    const float *heights; /**< Of corners, along x first. */
    int32_t columns;      /**< Samples along x; at least 2. */
    int32_t rows;
    ng_allocator allocator;
} ng_heightmap_desc;

enum {
    NG_MESH_HEIGHTMAP = 1 << 0,
    NG_MESH_HAS_SOLID = 1 << 1 /**< Some piece of it is solid inside. */
};

typedef struct ng_mesh_info {
    uint32_t struct_size;
    uint32_t flags; /**< NG_MESH_* bits. */
    size_t triangle_count;
    ng_vec3 low; /**< The corners of the box around it. */
    ng_vec3 high;
} ng_mesh_info;

NG_API void ng_mesh_desc_init(ng_mesh_desc *desc, size_t size);
NG_API void ng_heightmap_desc_init(ng_heightmap_desc *desc, size_t size);

NG_API ng_status ng_mesh_create(const ng_mesh_desc *desc, ng_mesh **mesh, ng_error *error);
NG_API ng_status ng_mesh_create_heightmap(const ng_heightmap_desc *desc, ng_mesh **mesh, ng_error *error);
/** Takes a share in it, as each obstacle of a world does. Its maker has the first. Returns `mesh`. */
NG_API ng_mesh *ng_mesh_retain(ng_mesh *mesh);
/** Gives up a share, and frees it after the last. So its maker may do this as soon as the obstacles are added. */
NG_API void ng_mesh_release(ng_mesh *mesh);

NG_API void ng_mesh_get_info(const ng_mesh *mesh, ng_mesh_info *info, size_t size);
/**
 * Writes three corners for each of at most `count` triangles from number `first`, and returns how many triangles that
 * was. They keep their winding, and not their order.
 */
NG_API size_t ng_mesh_copy_triangles(const ng_mesh *mesh, size_t first, size_t count, ng_vec3 *corners);

#ifdef __cplusplus
}
#endif

#endif
