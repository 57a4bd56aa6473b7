/* The log of how pieces of ground have moved, from which walkers learn where they have been carried. */
#ifndef NG_WORLD_GROUND_MOVES_H
#define NG_WORLD_GROUND_MOVES_H

#include "geometry/geometry.h"

#include <navgrid/world.h>

enum { REMEMBERED_MOVES = 4096 };

typedef struct pose {
    ng_vec3 position;
    ng_quat rotation;
} pose;

typedef struct ground_move {
    ng_obstacle_id id;
    cell_bounds cells; /* That it lay over before. */
    pose from, to;
} ground_move;

typedef struct ground_move_log {
    ground_move *entries; /* A ring; NULL until ground moves. */
    uint64_t count;       /* Ever made. */
} ground_move_log;

/* False when there is no memory. */
bool ng_ground_moves_reserve(ground_move_log *self, const ng_allocator *allocator);
/* Logs an edit of a piece of ground, if that has moved or turned it. There must be room. */
void ng_log_ground_move(ground_move_log *self, ng_obstacle_id id, cell_bounds cells, const ng_obstacle *old,
                        const ng_obstacle *fresh);
/* Where a move takes a point of the ground, in world units. */
ng_vec3 ng_carry_point(const ground_move *self, ng_vec3 point);

static inline const ground_move *ground_move_at(const ground_move_log *self, uint64_t number) {
    return &self->entries[number % REMEMBERED_MOVES];
}

#endif
