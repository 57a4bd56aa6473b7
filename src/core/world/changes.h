/* The log of what has changed on a grid, and an iterator over it. */
#ifndef NG_WORLD_CHANGES_H
#define NG_WORLD_CHANGES_H

#include "core/geometry/geometry.h"

#include <navgrid/grid.h>
#include <navgrid/world.h>

enum { REMEMBERED_CHANGES = 1024 };

typedef struct change {
    uint64_t revision;    /* Of the world, after the edit. */
    cell_bounds cells;    /* Of the lattice, on any floor. */
    uint32_t kinds;       /* NG_CHANGE_* bits. */
    uint64_t fingerprint; /* Of every flag and factor of the grid, after the change. */
} change;

typedef struct change_log {
    change entries[REMEMBERED_CHANGES]; /* A ring. */
    uint64_t count;                     /* Ever made. */
    uint64_t forgotten_revision;        /* Of the last entry to be overwritten. */
    change anything;                    /* Every cell and every kind, which stands in for what is forgotten. */
} change_log;

typedef struct change_iterator {
    const change_log *log;
    uint64_t next;
    bool missed_some;
} change_iterator;

/*
 * A place in a log, for one who may outlive the grid. A new grid can have a dead one's address and history, so it is
 * the content of the cells that tells whether the log is the one that was read.
 */
typedef struct change_bookmark {
    uint64_t count;
    uint64_t fingerprint;
} change_bookmark;

change_bookmark ng_change_log_bookmark(const change_log *self);
/* Whether the log remembers a time at which the cells were as at the bookmark, and all that has happened since. */
bool ng_change_log_holds(const change_log *self, change_bookmark place);
/* The log must hold the bookmark. */
change_iterator ng_changes_after(const change_log *log, change_bookmark place);

void ng_change_log_add(change_log *self, change entry);
/* The changes after a revision of the world, oldest first. If some are forgotten, there is only `anything`. */
change_iterator ng_changes_since(const change_log *log, uint64_t revision);
/* NULL after the last. */
const change *ng_next_change(change_iterator *self);

/* The log of how pieces of ground have moved, from which walkers learn where they have been carried. */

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
