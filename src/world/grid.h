/* The insides of a grid. */
#ifndef NG_WORLD_GRID_H
#define NG_WORLD_GRID_H

#include "cells/landmarks.h"
#include "cells/regions.h"
#include "ground/terrain.h"
#include "navgrid/ground.h"
#include "world/changes.h"
#include "world/probe.h"
#include "world/world.h"

struct ng_grid {
    ng_world *world;
    ng_grid *next;
    probe probe;
    terrain *terrain; /* NULL for a flat world. */
    cell_map map;
    regions regions;
    landmarks *index;        /* NULL unless prepared. */
    bool has_lost_index;     /* To an edit of the ground. */
    uint64_t table_revision; /* Rises when the floors are dealt to a new table, where they have other places. */
    uint64_t cell_revision;  /* Rises when a flag or a cost changes. */
    uint64_t fingerprint;    /* Follows from the flags and factors alone. */
    uint64_t epoch;          /* Rises with every entry of the log, and when the index is replaced. */
    change_log changes;
};

/* Makes a grid that is not mapped yet, and on ground has no tables, and links it to the world. */
ng_status ng_grid_attach(ng_world *world, probe tested_by, ng_grid **grid, ng_error *error);
void ng_grid_free(ng_grid *grid);
/* Refuses a null grid, and one whose world is in the middle of a batch. */
ng_status ng_grid_check_ready(const ng_grid *grid, ng_error *error);
ng_status ng_world_check_ready(const ng_world *world, ng_error *error);
/* The index, if the grid has one that can still guide a search; else NULL. */
const landmarks *ng_grid_valid_index(const ng_grid *grid);

static inline const lattice *grid_lattice(const ng_grid *grid) {
    return &grid->world->lattice;
}

/* A point of the API in cells. On a flat world its height does not count. */
static inline ng_vec3 grid_point_of(const ng_grid *grid, ng_vec3 point) {
    return grid->terrain ? lattice_point_in_cells(grid_lattice(grid), point)
                         : at_height(lattice_to_cells(grid_lattice(grid), point), 0);
}

static inline ng_vec3 grid_center_of(const ng_grid *grid, ng_cell cell) {
    return at_height(center_of(lattice_cell_of(grid->map.stack, cell)),
                     grid->terrain ? terrain_height(grid->terrain, cell) : 0);
}

/* How far a point that is on the ground may be from the height of its cell's floor. */
static inline double grid_height_slack(const ng_grid *grid) {
    return NG_MAX(gait_rise_within(&grid->probe.gait, 0.75), grid->probe.gait.height / 2);
}

/* The table's cell for a cell of the lattice: the floor at about that height. False if there is none. */
static inline bool grid_floor_near(const ng_grid *grid, ng_cell cell, double height, ng_cell *floor) {
    *floor = cell;
    return !grid->terrain || ng_terrain_floor_near(grid->terrain, cell, height, grid_height_slack(grid), floor);
}

static inline bool grid_lowest_floor(const ng_grid *grid, ng_cell cell, ng_cell *floor) {
    *floor = cell;
    return !grid->terrain || ng_terrain_floor_above(grid->terrain, cell, -INFINITY, floor);
}

/* The table's cell for a floor that a caller has listed. False if there is none, or none any more. */
static inline bool grid_find_floor(const ng_grid *grid, const ng_floor *listed, ng_cell *floor) {
    double height = grid_point_of(grid, (ng_vec3){0, listed->height, 0}).y;
    return bounds_hold(lattice_bounds(grid_lattice(grid)), listed->cell) && !isnan(listed->height) &&
           grid_floor_near(grid, listed->cell, height, floor);
}

#endif
