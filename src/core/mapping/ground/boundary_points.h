/*
 * Boundary points: points along the foot of each wall, the brink of each ledge, and wherever else the ground stops a
 * body. They are at most a diagonal apart, and there is one at each corner that juts out. So they fence in all that is
 * walked, and a body that keeps its clearance from them keeps its radius from the true triangles.
 */
#ifndef NG_MAPPING_GROUND_BOUNDARY_POINTS_H
#define NG_MAPPING_GROUND_BOUNDARY_POINTS_H

#include "core/mapping/ground/walk_limits.h"

typedef struct boundary_point {
    ng_vec3 point;   /* At the height of the ground that it stops. */
    uint32_t reason; /* NG_PLACE_*. */
} boundary_point;

typedef NG_ARRAY(boundary_point) boundary_list;

/* They are filed in square blocks of this many cells a side. */
enum { BOUNDARY_BLOCK = 8 };

typedef struct stored_point {
    float x, z; /* From the block's corner. */
    float height;
    uint32_t reason;
} stored_point;

typedef struct boundary_block {
    uint32_t first, count;
} boundary_block;

/* Those beyond the lattice are in the blocks at its edge. */
typedef struct boundary_store {
    int32_t columns, rows;
    boundary_block *blocks;
    NG_ARRAY(stored_point) pool; /* A block that is replaced leaves a hole, until the pool next has to grow. */
} boundary_store;

bool ng_boundary_create(boundary_store *made, const ng_allocator *allocator, cell_bounds lattice_cells);
void ng_boundary_destroy(boundary_store *self, const ng_allocator *allocator);
bool ng_boundary_reserve(boundary_store *self, const ng_allocator *allocator, size_t more);
/* `cells` are whole blocks, and hold all of `fresh`, for which there is room. */
void ng_boundary_replace(boundary_store *self, cell_bounds cells, const boundary_list *fresh);

/* That of the boundary point nearest to a short line, among those within the clearance and about its height; else
 * NG_PLACE_FREE. */
uint32_t ng_reason_beside(const boundary_store *self, const walk_limits *body, vec2 from, vec2 to, double height);

static inline cell_bounds whole_boundary_blocks(cell_bounds cells) {
    return (cell_bounds){cells.first_i & -BOUNDARY_BLOCK, cells.first_k & -BOUNDARY_BLOCK,
                         cells.last_i | (BOUNDARY_BLOCK - 1), cells.last_k | (BOUNDARY_BLOCK - 1)};
}

typedef void boundary_visitor(void *context, vec2 point, uint32_t reason);
/* Visits those within `reach` of the box round a short line that are of about its height. */
void ng_visit_boundary(const boundary_store *self, const walk_limits *body, ng_vec3 from, vec2 to, double reach,
                       boundary_visitor *visit, void *context);

#endif
