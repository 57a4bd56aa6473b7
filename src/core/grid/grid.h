/* The insides of a grid. */
#ifndef NG_GRID_GRID_H
#define NG_GRID_GRID_H

#include "core/cells/cell_map.h"
#include "core/cells/regions.h"
#include "core/mapping/ground/terrain.h"
#include "core/mapping/mapper.h"
#include "core/mapping/probe.h"
#include "core/world/changes.h"
#include "core/world/world.h"

#include <navgrid/ground.h>

/* How one of the world's links lies on a grid. */
typedef struct link_attachment {
    uint64_t version; /* Of the link's slot, when this was worked out. */
    uint32_t flags;   /* NG_JOIN_* bits. */
    int edge_count;   /* 0 if it is out of use, and 2 if it leads both ways. */
    link_edge forwards;
    table_cell cells[2]; /* That each end has joined, unless it is loose, and where. */
    ng_vec3 ends[2];
    cell_bounds surroundings[2]; /* In the lattice: the cells that each end may join. */
} link_attachment;

/* What is derived from a grid and kept with it begins with this. After each edit, each follows the log in turn. */
typedef struct derived {
    bool (*follow)(struct derived *self, const ng_grid *grid);        /* If it fails, it is destroyed. */
    void (*describe)(const struct derived *self, ng_grid_info *info); /* May be NULL. */
    void (*destroy)(struct derived *self, const ng_allocator *allocator);
    change_cursor cursor;
} derived;

typedef enum derived_kind { DERIVED_LINK_EDGE_SUMMARY, DERIVED_INDEX, DERIVED_NAVMESH, DERIVED_KINDS } derived_kind;

enum { SAVING_UNITS_A_CELL = 1 << 10 };

typedef struct link_edge_summary {
    derived base;
    region_graph graphs[JOIN_KINDS];
    double least_factor; /* Of any link edge's cost over the straight steps between its ends; at most 1. */
    uint64_t
        saving[2];  /* At most, by all links together against steps at a factor of 1: with diagonals, and without. */
    bool is_stale;  /* The graphs and the factor wait to be worked out again. */
    bool has_links; /* Only in a sparse world. */
} link_edge_summary;

struct ng_grid {
    ng_world *world;
    ng_grid *next;
    /* Its walkers, fields and searches have a share each, so that they can tell when it has been destroyed. */
    shared_count shares;
    bool is_destroyed;
    ng_agent agent; /* As it was given. All zero for the CheckSphere grid. */
    probe probe;
    struct sparse_mesh *sparse; /* In a sparse world. The terrain, the map and the regions then have no cells. */
    /* Brings such a grid up to date after some edits. It lies above, and is known here only by this. */
    ng_status (*follow)(ng_grid *grid, const edit *places, size_t count, ng_error *error);
    terrain *terrain; /* NULL for a flat world. */
    cell_map map;
    regions regions;
    NG_ARRAY(link_attachment) attachments; /* One for each slot of the world's links. */
    link_edge_table edges;
    change_cursor linked; /* When the link edges last followed the cells. */
    link_edge_summary link_edge_summary;
    shared_pointer derived[DERIVED_KINDS]; /* NULL for those that it does not have. A query may add the mesh. */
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
/* Also refuses one of a sparse world, for `what` needs every cell. */
ng_status ng_grid_check_cells(const ng_grid *grid, const char *what, ng_error *error);

/* Destroys any of its kind that the grid had. */
void ng_grid_keep_derived(ng_grid *grid, derived_kind kind, derived *kept);
void ng_grid_update_derived(ng_grid *grid);
/* Whether this obstacle alone would block a cell of the table. It need not be in the world. */
bool ng_obstacle_blocks(const ng_grid *grid, const ng_obstacle *obstacle, table_cell cell);

static inline derived *grid_derived(const ng_grid *grid, derived_kind kind) {
    return read_shared(&grid->derived[kind]);
}

/* `cells` are of the lattice, and `kinds` are NG_CHANGE_* bits. */
static inline void grid_log_change(ng_grid *grid, cell_bounds cells, uint32_t kinds) {
    ng_log_change(&grid->changes, grid->world->revision, cells, kinds);
}

static inline const lattice *grid_lattice(const ng_grid *grid) {
    return &grid->world->lattice;
}

static inline bool grid_is_on_ground(const ng_grid *grid) {
    return grid->probe.kind == PROBE_GROUND;
}

/* Whether any link or drop is in use. */
static inline bool grid_has_links(const ng_grid *grid) {
    return grid->sparse ? grid->link_edge_summary.has_links : map_has_link_edges(&grid->map);
}

/* A point of the API in cells. On a flat world its height does not count. */
static inline ng_vec3 grid_point_of(const ng_grid *grid, ng_vec3 point) {
    return grid_is_on_ground(grid) ? lattice_point_in_cells(grid_lattice(grid), point)
                                   : at_height(lattice_to_cells(grid_lattice(grid), point), 0);
}

/* Of a grid on ground that has cells. */
static inline const boundary_store *grid_boundary(const ng_grid *grid) {
    return &grid->terrain->boundary;
}

static inline double grid_floor_height(const ng_grid *grid, table_cell floor) {
    return grid->terrain ? terrain_height(grid->terrain, floor) : 0;
}

static inline ng_vec3 grid_center_of(const ng_grid *grid, table_cell cell) {
    return at_height(center_of(lattice_cell_of(grid->map.stack, cell)), grid_floor_height(grid, cell));
}

/* On a flat world all bodies are on one storey, whatever their heights. */
static inline double grid_body_height(const ng_grid *grid) {
    return grid_is_on_ground(grid) ? grid->probe.limits.height : 1;
}

/* How far a point that is on the ground may be from the height of its cell's floor. */
static inline double grid_height_slack(const ng_grid *grid) {
    return NG_MAX(limits_rise_within(&grid->probe.limits, 0.75), grid->probe.limits.height / 2);
}

/* For two points that are near each other. */
static inline bool is_on_same_floor(const ng_grid *grid, ng_vec3 a, ng_vec3 b) {
    return fabs(a.y - b.y) <= limits_rise_within(&grid->probe.limits, distance_from_above(a, b) + 1);
}

/* The table's cell for a cell of the lattice: the floor within `slack` of that height. False if there is none. */
static inline bool grid_floor_within(const ng_grid *grid, ng_cell cell, double height, double slack,
                                     table_cell *floor) {
    *floor = in_first_sheet(cell);
    return !grid->terrain || ng_terrain_floor_near(grid->terrain, cell, height, slack, floor);
}

static inline bool grid_floor_near(const ng_grid *grid, ng_cell cell, double height, table_cell *floor) {
    return grid_floor_within(grid, cell, height, grid_height_slack(grid), floor);
}

/* Goes from a floor of a cell to the next one up. False after the last. */
static inline bool grid_next_floor(const ng_grid *grid, ng_cell cell, table_cell *floor) {
    return grid->terrain && ng_terrain_floor_above(grid->terrain, cell, terrain_height(grid->terrain, *floor), floor);
}

/* The bits of a word of the table that have a floor. */
static inline uint64_t grid_floor_bits(const ng_grid *grid, int32_t word, int32_t k) {
    return grid->terrain ? bitmap_row(&grid->terrain->floors, k)[word] : word_mask(word, 0, grid->map.width - 1);
}

static inline bool grid_lowest_floor(const ng_grid *grid, ng_cell cell, table_cell *floor) {
    *floor = in_first_sheet(cell);
    return !grid->terrain || ng_terrain_floor_above(grid->terrain, cell, -INFINITY, floor);
}

/* The table's cell for a floor that a caller has listed. False if there is none, or none any more. */
static inline bool grid_find_floor(const ng_grid *grid, const ng_floor *listed, table_cell *floor) {
    double height = grid_point_of(grid, (ng_vec3){0, listed->height, 0}).y;
    return bounds_hold(lattice_bounds(grid_lattice(grid)), listed->cell) && !isnan(listed->height) &&
           grid_floor_near(grid, listed->cell, height, floor);
}

static inline const region_graph *grid_region_graph(const ng_grid *grid, uint32_t diagonals) {
    return &grid->link_edge_summary.graphs[diagonals == NG_DIAGONALS_ALWAYS ? JOIN_CORNERS : JOIN_SIDES];
}

static inline mapper mapper_of(const ng_grid *grid, int32_t sheet_number, bool without_dynamic) {
    return (mapper){grid->world,     grid->probe,           grid->terrain, map_sheet(&grid->map, sheet_number),
                    without_dynamic, grid->map.wide_vectors};
}

#endif
