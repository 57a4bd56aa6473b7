/* The insides of a grid. */
#ifndef NG_GRID_GRID_H
#define NG_GRID_GRID_H

#include "core/cells/region_graph.h"
#include "core/cells/regions.h"
#include "core/mapping/ground/terrain.h"
#include "core/mapping/probe.h"
#include "core/search/heuristics/landmarks.h"
#include "core/world/changes.h"
#include "core/world/world.h"

#include <navgrid/ground.h>

/* How one of the world's links lies on a grid. */
typedef struct join {
    uint64_t version; /* Of the link's slot, when this was worked out. */
    uint32_t flags;   /* NG_JOIN_* bits. */
    int leap_count;   /* 0 if it is out of use, and 2 if it leads both ways. */
    leap forwards;
    cell_bounds surroundings[2]; /* In the lattice: the cells that each end may join. */
} join;

struct ng_grid {
    ng_world *world;
    ng_grid *next;
    /* Its walkers, fields and searches have a share each, so that they can tell when it has been destroyed. */
    shared_count shares;
    bool is_destroyed;
    ng_agent agent; /* As it was given. All zero for the CheckSphere grid. */
    probe probe;
    terrain *terrain; /* NULL for a flat world. */
    cell_map map;
    regions regions;
    NG_ARRAY(join) joins; /* One for each slot of the world's links. */
    leap_table leaps;
    double least_leap_factor; /* Of any leap's cost over the straight steps between its ends; at most 1. */
    region_graph region_graphs[JOIN_KINDS];
    uint64_t graphed_relabellings; /* Of the regions, when the graphs were made. */
    uint64_t joined_table_revision;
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
/* Lets go of the grid that `holder` points at, if any, and takes a share of another, which may be NULL. */
void ng_grid_share(const ng_grid **holder, const ng_grid *grid);
/* Refuses one that has been destroyed. */
ng_status ng_grid_check_alive(const ng_grid *grid, ng_error *error);
/* Also refuses a null grid, and one whose world is in the middle of a batch. */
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

/* For two points that are near each other. */
static inline bool is_on_same_floor(const ng_grid *grid, ng_vec3 a, ng_vec3 b) {
    return fabs(a.y - b.y) <= gait_rise_within(&grid->probe.gait, distance_from_above(a, b) + 1);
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

static inline const region_graph *grid_region_graph(const ng_grid *grid, uint32_t diagonals) {
    return &grid->region_graphs[diagonals == NG_DIAGONALS_ALWAYS ? JOIN_CORNERS : JOIN_SIDES];
}

#endif
