/* The log of what has changed on a grid, and an iterator over it. */
#ifndef NG_WORLD_CHANGES_H
#define NG_WORLD_CHANGES_H

#include "geometry/geometry.h"

#include <navgrid/grid.h>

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

#endif
