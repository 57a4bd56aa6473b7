/* The insides of a world and its grids. */
#ifndef NG_WORLD_WORLD_H
#define NG_WORLD_WORLD_H

#include "cells/landmarks.h"
#include "cells/regions.h"
#include "geometry/footprint.h"
#include "world/obstacles.h"

enum { EDIT_SOLID = 1, EDIT_TILES = 2, EDIT_COST = 4, EDIT_ALL = 7 };

/* A place that the grids have yet to map again. */
typedef struct edit {
    cell_bounds bounds;
    uint32_t kinds;  /* EDIT_* bits */
    uint32_t layers; /* Of the solids. */
} edit;

struct ng_world {
    ng_allocator allocator;
    lattice lattice;
    uint32_t flags;
    uint32_t unwalkable;
    uint32_t expected_obstacles;
    obstacles obstacles;
    bitmap blocked_tiles; /* Has no words until tiles are written. */
    float *tile_factors;  /* width × depth; NULL until costs are written. */
    bool uses_costs;
    ng_grid *grids; /* The CheckSphere grid, then the agents'. */
    uint64_t grids_made;
    bitmap draft; /* Where the mapper paints before it compares. */

    uint64_t revision;
    uint32_t batch_depth;
    NG_ARRAY(edit) pending;
    int64_t pending_work; /* In cells. Past the size of the grid, the pending edits are merged into one. */
};

/* What tests a cell, in cells. */
typedef struct probe {
    bool is_agent;
    uint32_t unwalkable;
    double radius;      /* A cell is blocked when its centre is this near to a shape. */
    double body_radius; /* What an agent's path keeps from every shape. */
    double margin;
    band heights;
} probe;

enum { REMEMBERED_CHANGES = 1024 };

typedef struct change_log {
    ng_change entries[REMEMBERED_CHANGES]; /* A ring. */
    uint64_t count;                        /* Ever made. */
    uint64_t forgotten_revision;           /* Of the last entry to be overwritten. */
} change_log;

struct ng_grid {
    ng_world *world;
    ng_grid *next;
    uint64_t serial; /* Tells it from an earlier grid of the world at the same address. */
    probe probe;
    cell_map map;
    regions regions;
    landmarks *index;       /* NULL unless prepared. */
    uint64_t cell_revision; /* Rises when a flag or a cost changes. */
    uint64_t epoch;         /* Rises with every entry of the log, and when the index is replaced. */
    change_log changes;
};

/* Makes a grid that is not mapped yet, and links it to the world. */
ng_status ng_grid_attach(ng_world *world, probe tested_by, ng_grid **grid, ng_error *error);
void ng_grid_free(ng_grid *grid);
/* Maps the place of an edit again, and mends everything that is derived. It cannot fail. */
void ng_grid_remap(ng_grid *grid, edit place);
void ng_grid_log_change(ng_grid *grid, cell_bounds cells, uint32_t kinds);
/* Refuses a null grid, and one whose world is in the middle of a batch. */
ng_status ng_grid_check_ready(const ng_grid *grid, ng_error *error);
/* Refuses an unknown rule, and on an agent's grid one that cuts corners. `grid` may be NULL. */
ng_status ng_check_diagonals(uint32_t diagonals, const ng_grid *grid, ng_error *error);

/* The number of the first entry that is later than `revision`, among those that are remembered. */
static inline uint64_t change_log_first_after(const change_log *log, uint64_t revision) {
    uint64_t low = log->count > REMEMBERED_CHANGES ? log->count - REMEMBERED_CHANGES : 0, high = log->count;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        bool later = log->entries[middle % REMEMBERED_CHANGES].revision > revision;
        high = later ? middle : high;
        low = later ? low : middle + 1;
    }
    return low;
}

static inline const lattice *grid_lattice(const ng_grid *grid) {
    return &grid->world->lattice;
}

static inline bool probe_is_blocked_by(const probe *self, const ng_obstacle *obstacle) {
    return !(obstacle->flags & NG_OBSTACLE_COST_AREA) && (self->unwalkable >> obstacle->layer & 1);
}

#endif
