/* Outlines on the XZ plane as the triangles of walls, and of a lid that fills them. */
#ifndef NG_IMPORT_UNITY_LEVEL_OUTLINES_H
#define NG_IMPORT_UNITY_LEVEL_OUTLINES_H

#include "scene/import/unity/meshes/draft.h"

/* A 2D collider reaches this far above and below the plane. */
#define HALF_HEIGHT_2D 1.0

/* The time for the lids goes with the square of this. */
enum { MOST_FILLED_EDGES = 30000 };

typedef struct outline_edge {
    ng_vec3 from, to;
} outline_edge;

typedef NG_ARRAY(outline_edge) outline;

ng_status ng_draft_walls(mesh_draft *draft, const outline *edges);
/*
 * Covers what is inside an odd number of the rings that the edges make. One lid is on the plane, where a CheckSphere
 * meets it, and one on top, where a body does.
 */
ng_status ng_draft_lids(mesh_draft *draft, const outline *edges);

/* Where an edge enters and leaves a strip along x in which none ends. */
typedef struct crossing {
    double low_x, high_x;
    uint32_t edge; /* Its number. */
} crossing;

/* Lists them from left to right, and returns how many there are. `crossings` has room for every edge. */
size_t ng_cross_strip(const outline *edges, double low, double high, crossing *crossings);

static inline double edge_x_at(outline_edge edge, double z) {
    return edge.from.x + (edge.to.x - edge.from.x) * (z - edge.from.z) / (edge.to.z - edge.from.z);
}

#endif
