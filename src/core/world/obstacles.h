/*
 * The obstacles of a world, by id and by place.
 *
 * Each is linked into one bucket of a loose grid: the bucket that holds its least corner, on the first level whose
 * buckets are as large as it is. So moving one allocates nothing, however large it is.
 */
#ifndef NG_WORLD_OBSTACLES_H
#define NG_WORLD_OBSTACLES_H

#include "core/geometry/solid.h"

/* The buckets of level n are 2^(FINEST_SHIFT + n) cells a side. */
enum { OBSTACLE_LEVELS = 16, FINEST_SHIFT = 4 };

typedef struct obstacle_slot {
    /* What a look-up by place reads comes first, so that it is mostly in one cache line. */
    cell_bounds bounds;      /* Clamped to one cell outside the grid. */
    uint32_t generation;     /* Odd while the slot is in use. */
    uint32_t next, previous; /* Slot numbers from 1, with 0 for none. `next` links the free slots too. */
    ng_obstacle obstacle;
} obstacle_slot;

/* Solids and cost areas are filed apart, so that looking for one kind never goes through the other. */
typedef enum obstacle_kind { SOLIDS, COST_AREAS, OBSTACLE_KINDS } obstacle_kind;

typedef struct obstacle_level {
    size_t first_bucket;
    int32_t columns;
    uint32_t population;
} obstacle_level;

typedef struct obstacles {
    NG_ARRAY(obstacle_slot) slots;
    uint32_t first_free, count;
    bool has_had_meshes;
    cell_bounds limits;
    uint32_t *buckets;
    obstacle_level levels[OBSTACLE_KINDS][OBSTACLE_LEVELS];
    int first_level;               /* Those below it have no buckets. */
    int top_level[OBSTACLE_KINDS]; /* None above it has ever been used. */
} obstacles;

/* Visits the obstacles whose bounds overlap some cells. */
typedef struct obstacle_iterator {
    const obstacles *all;
    obstacle_kind kind;
    cell_bounds wanted, buckets;
    int level; /* OBSTACLE_LEVELS when it is quicker to go through every slot. */
    int32_t column, row;
    uint32_t next;
} obstacle_iterator;

bool ng_obstacles_create(obstacles *made, const ng_allocator *allocator, const lattice *on, size_t expected);
void ng_obstacles_destroy(obstacles *self, const ng_allocator *allocator);

/* NULL when there is no memory. */
obstacle_slot *ng_obstacles_add(obstacles *self, const ng_allocator *allocator, const ng_obstacle *obstacle,
                                const lattice *on);
void ng_obstacles_replace(obstacles *self, obstacle_slot *slot, const ng_obstacle *obstacle, const lattice *on);
void ng_obstacles_remove(obstacles *self, obstacle_slot *slot);
/* Takes back the last removal, with the same id. */
void ng_obstacles_restore(obstacles *self, obstacle_slot *slot, const lattice *on);
/* These two fill slots that have their generations already. The last to be put in a list comes first in it. */
void ng_obstacles_put(obstacles *self, obstacle_slot *slot, const ng_obstacle *obstacle, const lattice *on);
void ng_obstacles_put_free(obstacles *self, obstacle_slot *slot);
/* NULL for a stale id. */
obstacle_slot *ng_obstacles_find(const obstacles *self, ng_obstacle_id id);
ng_obstacle_id ng_obstacles_id(const obstacles *self, const obstacle_slot *slot);
ng_obstacle_id ng_obstacles_after(const obstacles *self, ng_obstacle_id id);

obstacle_iterator ng_solids_near(const obstacles *self, cell_bounds cells);
obstacle_iterator ng_cost_areas_near(const obstacles *self, cell_bounds cells);
/* NULL after the last. */
const obstacle_slot *ng_next_obstacle_near(obstacle_iterator *near);

/* For one that is in a world. */
static inline const obstacle_slot *slot_of_obstacle(const ng_obstacle *obstacle) {
    return (const obstacle_slot *)((const char *)obstacle - offsetof(obstacle_slot, obstacle));
}

static inline int32_t bucket_coordinate(int32_t cell, int level) {
    return (NG_MAX(cell, -1) + 1) >> (FINEST_SHIFT + level);
}

static inline uint32_t *bucket_at(const obstacles *self, const obstacle_level *level, int32_t column, int32_t row) {
    return &self->buckets[level->first_bucket + (size_t)row * (size_t)level->columns + (size_t)column];
}

/* Finding the solids along a line, without going through all that lie in the line's bounding box. */

typedef struct corridor {
    vec2 from, to;
    double radius;
    uint32_t layers;
} corridor;

/* It returns true to end the visit, and the visit then returns true. */
typedef bool obstacle_visitor(void *context, const ng_obstacle *obstacle);

/* Visits, once each, the solids on those layers whose bounds reach into the corridor. Its ends must be in the world. */
bool ng_visit_solids_along(const obstacles *all, corridor wanted, obstacle_visitor *visit, void *context);

#endif
