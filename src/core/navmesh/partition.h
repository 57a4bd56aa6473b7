/* Cutting a chart into convex polygons: a constrained Delaunay triangulation, merged as by Hertel and Mehlhorn. */
#ifndef NG_NAVMESH_PARTITION_H
#define NG_NAVMESH_PARTITION_H

#include "core/navmesh/contours.h"

/* The first vertices are the corners of a square round the tile. */
enum { FRAME_VERTICES = 4 };

/* Its twin, which goes the other way, has the same number but for the lowest bit. */
typedef struct half_edge {
    uint32_t origin;
    uint32_t next;  /* Round the face on its left. */
    uint32_t face;  /* Free for the caller. It begins as NOWHERE. */
    uint16_t patch; /* Of that face; 0 if it is outside the mesh or the edge is gone. */
    uint8_t kind;   /* A side_kind. */
} half_edge;

typedef struct partition_vertex {
    mesh_point at;
    uint32_t edge; /* One that begins here. */
} partition_vertex;

/* All zero is ready for use. */
typedef struct partition {
    const ng_allocator *allocator;
    NG_ARRAY(partition_vertex) vertices;
    NG_ARRAY(half_edge) edges;
    NG_ARRAY(uint32_t) pending, crossed, numbers;
    NG_ARRAY(uint64_t) diagonals;
} partition;

/* False when there is no memory. */
bool ng_partition(partition *self, const ng_allocator *allocator, const contour_set *contours, cell_bounds cells);
void ng_partition_destroy(partition *self, const ng_allocator *allocator);

#endif
