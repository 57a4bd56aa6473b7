/* The insides of a grid. */
#ifndef NG_WORLD_GRID_H
#define NG_WORLD_GRID_H

#include "cells/landmarks.h"
#include "cells/regions.h"
#include "world/changes.h"
#include "world/probe.h"
#include "world/world.h"

struct ng_grid {
    ng_world *world;
    ng_grid *next;
    probe probe;
    cell_map map;
    regions regions;
    landmarks *index;       /* NULL unless prepared. */
    uint64_t cell_revision; /* Rises when a flag or a cost changes. */
    uint64_t fingerprint;   /* Follows from the flags and factors alone. */
    uint64_t epoch;         /* Rises with every entry of the log, and when the index is replaced. */
    change_log changes;
};

/* Makes a grid that is not mapped yet, and links it to the world. */
ng_status ng_grid_attach(ng_world *world, probe tested_by, ng_grid **grid, ng_error *error);
void ng_grid_free(ng_grid *grid);
/* Refuses a null grid, and one whose world is in the middle of a batch. */
ng_status ng_grid_check_ready(const ng_grid *grid, ng_error *error);
/* The index, if the grid has one that can still guide a search; else NULL. */
const landmarks *ng_grid_valid_index(const ng_grid *grid);

static inline const lattice *grid_lattice(const ng_grid *grid) {
    return &grid->world->lattice;
}

#endif
