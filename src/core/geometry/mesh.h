/* The insides of a mesh. */
#ifndef NG_GEOMETRY_MESH_H
#define NG_GEOMETRY_MESH_H

#include "core/geometry/geometry.h"

#include <navgrid/mesh.h>

/* A heightmap's tree has a leaf for each square of this many quads a side. */
enum { QUADS_A_LEAF_SIDE = 4 };

typedef struct mesh_triangle {
    uint32_t corners[3];
    uint32_t number;   /* Its place before the tree was built. */
    uint8_t rims;      /* Bit n: no other triangle has the edge from corner n to the next. */
    uint8_t flats;     /* Bit n: one other has it, and carries this one's plane on. */
    bool bounds_solid; /* There is solid behind it. */
} mesh_triangle;

/* A node of the bounding-volume tree. Its box is rounded outwards. */
typedef struct tree_node {
    float center[3], half[3];
    uint32_t first; /* Of its two children, of its triangles, or the number of its square of quads. */
    uint32_t count; /* Of what a leaf holds; 0 for a node with children. */
} tree_node;

struct ng_mesh {
    ng_allocator allocator;
    shared_count shares;
    bounding_box bounds;
    bool has_solid;
    uint64_t digest; /* Of its shape. */
    size_t triangle_count;
    tree_node *nodes;

    size_t point_count;
    ng_vec3 *points;
    mesh_triangle *triangles;

    float *heights; /* In place of those two, for a heightmap. */
    int32_t columns, rows;
};

static inline ng_vec3 heightmap_point(const ng_mesh *self, int32_t column, int32_t row) {
    return (ng_vec3){(double)column / (self->columns - 1) - 0.5,
                     self->heights[(size_t)row * (size_t)self->columns + (size_t)column],
                     (double)row / (self->rows - 1) - 0.5};
}

static inline int32_t heightmap_leaves_along(int32_t samples) {
    return (samples + QUADS_A_LEAF_SIDE - 2) / QUADS_A_LEAF_SIDE;
}

/* The samples at the corners of a leaf's quads. */
static inline cell_bounds heightmap_leaf(const ng_mesh *self, uint32_t leaf) {
    int32_t across = heightmap_leaves_along(self->columns);
    ng_cell first = {(int32_t)leaf % across * QUADS_A_LEAF_SIDE, (int32_t)leaf / across * QUADS_A_LEAF_SIDE};
    return (cell_bounds){first.i, first.k, NG_MIN(first.i + QUADS_A_LEAF_SIDE, self->columns - 1),
                         NG_MIN(first.k + QUADS_A_LEAF_SIDE, self->rows - 1)};
}

/* For each half of a quad, the column and the row of its corners, wound to face up. */
static const ng_cell quad_halves[2][3] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};

/* Building a mesh's bounding-volume tree. */

/* A node has half of its parent's leaves, so a tree is no deeper than this. */
enum { DEEPEST_TREE = 32 };

/* Only its box is set. */
tree_node ng_tree_box(bounding_box bounds);

NG_INLINE bool tree_boxes_overlap(const tree_node *a, const tree_node *b) {
    float beyond = fabsf(a->center[0] - b->center[0]) - (a->half[0] + b->half[0]);
    for (int axis = 1; axis < 3; axis++) {
        float own = fabsf(a->center[axis] - b->center[axis]) - (a->half[axis] + b->half[axis]);
        beyond = NG_MAX(beyond, own);
    }
    return beyond <= 0;
}

/* Fills in `nodes` and `digest`, and puts the triangles in the order of the leaves. False when there is no memory. */
bool ng_mesh_build_tree(ng_mesh *self);

#endif
