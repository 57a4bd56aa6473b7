/*
 * Hazards: points along the foot of each wall, the brink of each ledge, and wherever else the ground stops a body.
 * They are at most a diagonal apart, and there is one at each corner that juts out. So they fence in all that is
 * walked, and a body that keeps its berth from them keeps its radius from the true triangles.
 */
#ifndef NG_MAPPING_GROUND_BOUNDARY_POINTS_H
#define NG_MAPPING_GROUND_BOUNDARY_POINTS_H

#include "core/mapping/ground/walk_limits.h"

typedef struct hazard {
    ng_vec3 point;    /* At the height of the ground that it stops. */
    uint32_t trouble; /* NG_PLACE_*. */
} hazard;

typedef NG_ARRAY(hazard) hazard_list;

/* They are filed in square blocks of this many cells a side. */
enum { HAZARD_BLOCK = 8 };

typedef struct filed_hazard {
    float x, z; /* From the block's corner. */
    float height;
    uint32_t trouble;
} filed_hazard;

typedef struct hazard_block {
    uint32_t first, count;
} hazard_block;

/* Those beyond the lattice are in the blocks at its edge. */
typedef struct hazard_file {
    int32_t columns, rows;
    hazard_block *blocks;
    NG_ARRAY(filed_hazard) pool; /* A block that is replaced leaves a hole, until the pool next has to grow. */
} hazard_file;

bool ng_hazards_create(hazard_file *made, const ng_allocator *allocator, cell_bounds lattice_cells);
void ng_hazards_destroy(hazard_file *self, const ng_allocator *allocator);
bool ng_hazards_reserve(hazard_file *self, const ng_allocator *allocator, size_t more);
/* `cells` are whole blocks, and hold all of `fresh`, for which there is room. */
void ng_hazards_replace(hazard_file *self, cell_bounds cells, const hazard_list *fresh);

/* That of the hazard nearest to a short line, among those within the berth and about its height; else NG_PLACE_FREE. */
uint32_t ng_trouble_beside(const hazard_file *self, const gait *body, vec2 from, vec2 to, double height);

static inline cell_bounds whole_hazard_blocks(cell_bounds cells) {
    return (cell_bounds){cells.first_i & -HAZARD_BLOCK, cells.first_k & -HAZARD_BLOCK,
                         cells.last_i | (HAZARD_BLOCK - 1), cells.last_k | (HAZARD_BLOCK - 1)};
}

typedef void hazard_visitor(void *context, vec2 point, uint32_t trouble);
/* Visits those within `reach` of the box round a short line that are of about its height. */
void ng_visit_hazards(const hazard_file *self, const gait *body, ng_vec3 from, vec2 to, double reach,
                      hazard_visitor *visit, void *context);

#endif
