/* The log of what has changed on a grid, and of how the ground has moved. */
#ifndef NG_WORLD_CHANGES_H
#define NG_WORLD_CHANGES_H

#include "core/geometry/geometry.h"

#include <navgrid/grid.h>
#include <navgrid/world.h>

enum { REMEMBERED_CHANGES = 1024 };

enum {
    CHANGE_CELLS = NG_CHANGE_CLOSED | NG_CHANGE_OPENED | NG_CHANGE_COST,
    CHANGE_ENTRIES = CHANGE_CELLS | NG_CHANGE_SHAPE,
    /* These have no place, and so no entry. */
    CHANGE_WORLD = 1 << 4,      /* Any edit, whether or not this grid sees it. */
    CHANGE_LINK_EDGES = 1 << 5, /* One has come into use, or gone out of it. */
    CHANGE_LABELS = 1 << 6,     /* Of the regions, for a cell that stays walkable. */
    CHANGE_FLOORS = 1 << 7,
    CHANGE_TABLE = 1 << 8, /* The floors are in a new one, where they have other places. */
    CHANGE_INDEX = 1 << 9,
    CHANGE_KINDS = 10
};

/* A moment in a grid's life. All that follows a grid keeps one, and asks what has changed since. 0 is before all. */
typedef uint64_t change_cursor;

typedef struct change {
    change_cursor moment;
    uint64_t revision; /* Of the world, after the edit. */
    cell_bounds cells; /* Of the lattice, on any floor. */
    uint32_t kinds;    /* NG_CHANGE_* bits. */
} change;

typedef struct change_log {
    change_cursor now;
    change_cursor latest[CHANGE_KINDS];
    uint64_t count;                     /* Of all the entries ever made. */
    change forgotten;                   /* Stands for those that are overwritten: every cell and every kind. */
    change entries[REMEMBERED_CHANGES]; /* A ring. */
} change_log;

typedef struct change_iterator {
    const change_log *log;
    uint64_t next;
    bool missed_some;
} change_iterator;

/* For the kinds that have no entry. */
void ng_note_change(change_log *self, uint32_t kinds);
void ng_log_change(change_log *self, uint64_t revision, cell_bounds cells, uint32_t kinds);
change_cursor ng_cursor_at_revision(const change_log *log, uint64_t revision);
/* Oldest first. If some are forgotten, there is only the one that stands for them. */
change_iterator ng_changes_since(const change_log *log, change_cursor since);
/* NULL after the last. */
const change *ng_next_change(change_iterator *self);

NG_INLINE bool has_changed(const change_log *log, change_cursor since, uint32_t kinds) {
    NG_ASSERT(since <= log->now);
    for (int kind = 0; since != log->now && kind < CHANGE_KINDS; kind++) {
        if ((kinds >> kind & 1) && log->latest[kind] > since) return true;
    }
    return false;
}

/* From these, walkers learn where they have been carried. */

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

/* From these, crowds learn which solids are under way. */
enum { REMEMBERED_SOLID_MOVES = 1024 };

typedef struct solid_move_log {
    ng_obstacle_id *ids; /* A ring. NULL until a solid has moved. */
    uint64_t count;      /* Ever made. */
} solid_move_log;

static inline bool reserve_solid_moves(solid_move_log *self, const ng_allocator *allocator) {
    if (!self->ids) self->ids = ng_allocate(allocator, REMEMBERED_SOLID_MOVES, sizeof *self->ids);
    return self->ids != NULL;
}

static inline void log_solid_move(solid_move_log *self, ng_obstacle_id id) {
    self->ids[self->count++ % REMEMBERED_SOLID_MOVES] = id;
}

static inline const ground_move *ground_move_at(const ground_move_log *self, uint64_t number) {
    return &self->entries[number % REMEMBERED_MOVES];
}

#endif
