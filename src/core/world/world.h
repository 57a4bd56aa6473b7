/* The insides of a world. */
#ifndef NG_WORLD_WORLD_H
#define NG_WORLD_WORLD_H

#include "core/cells/bitmap.h"
#include "core/cells/cell_map.h"
#include "core/geometry/lattice.h"
#include "core/world/changes.h"
#include "core/world/edit_places.h"

#include <navgrid/link.h>

/* The links of a world, by id. */

typedef struct link_slot {
    ng_link link;
    uint32_t generation; /* Odd while the slot is in use. */
    uint64_t version;    /* Rises with every change, so that a grid can tell what it has yet to follow. */
} link_slot;

typedef struct link_list {
    NG_ARRAY(link_slot) slots;
    uint32_t count;
} link_list;

/* Reads and checks a caller's link. */
ng_status ng_link_import(ng_link *ours, const ng_link *theirs, double cell_size, ng_error *error);
/* The first slot that is not in use, which may be a new one. NULL when there is no memory. */
link_slot *ng_links_free_slot(link_list *self, const ng_allocator *allocator);
ng_link_id ng_links_id(const link_list *self, const link_slot *slot);
ng_status ng_links_find(const link_list *self, ng_link_id id, link_slot **slot, ng_error *error);
ng_link_id ng_links_after(const link_list *self, ng_link_id id);

static inline bool link_is_alive(const link_slot *slot) {
    return slot->generation & 1;
}

/* One block of cells, which is too large for the stack of a fiber. */
typedef struct cost_draft {
    float factors[COST_BLOCK][COST_BLOCK];
    int32_t priorities[COST_BLOCK][COST_BLOCK];
} cost_draft;

/* How the grids are kept in step. They lie above the world, which knows them only by this. */
typedef struct edit_listener {
    /* Takes the memory for costs, and for every slot of the links. False when there is none. */
    bool (*reserve_costs)(ng_world *world);
    /* Maps the pending edits. It can fail only for those of the ground, and may then be called again. */
    ng_status (*follow)(ng_world *world, ng_error *error);
} edit_listener;

struct ng_world {
    ng_allocator allocator;
    /* Its grids and crowds have a share each. Once it is destroyed, only this struct is left until they are gone too.
     */
    shared_count shares;
    bool is_destroyed;
    uint64_t destroyed_grids;
    lattice lattice;
    uint32_t flags;
    uint32_t unwalkable;
    uint32_t ground;
    uint32_t expected_obstacles;
    obstacles obstacles;
    link_list links;
    ground_move_log ground_moves;
    solid_move_log solid_moves;
    bitmap blocked_tiles; /* Has no words until tiles are written. */
    /* For each blocked tile, the revision that it was blocked after. NULL, which stands for 0, until tiles are written
     * again. */
    uint32_t *tile_births;
    float *tile_factors; /* width × depth; NULL until costs are written. */
    bool uses_costs;
    bool defers_builds;
    const edit_listener *listener;
    ng_grid *grids;
    ng_grid *own_grid; /* One of those. On ground it is NULL until it is asked for. */

    /* Where the mappers paint, before anything is compared. */
    bitmap draft;
    bitmap draft_row;
    cost_draft *draft_costs;
    uint8_t *draft_levels; /* A byte a cell; NULL until a grid has a margin. */

    uint64_t revision;
    uint32_t batch_depth;
    NG_ARRAY(edit) pending;
    int64_t pending_work; /* In cells. Past the size of the grid, the pending edits are merged into one. */
};

/* Lets go of the world that `holder` points at, if any, and takes a share of another, which may be NULL. */
void ng_world_share(const ng_world **holder, const ng_world *world);
/* Refuses one that has been destroyed, or is in the middle of a batch. */
ng_status ng_world_check_ready(const ng_world *world, ng_error *error);

static inline edit edit_of_everything(const ng_world *world) {
    return edit_of_cells(lattice_bounds(&world->lattice), EDIT_ALL);
}

/* Whether its own grid is the CheckSphere grid. Otherwise that is for a body, and is made when it is asked for. */
static inline bool world_has_sphere_grid(const ng_world *world) {
    return !world->ground && !world->lattice.is_sparse;
}

/* Written tiles take memory for every cell, even in a sparse world. */
static inline bool has_room_for_tiles(const lattice *on) {
    return NG_MAX(on->width, on->depth) <= NG_MAX_SIDE && bounds_size(lattice_bounds(on)) <= NG_MAX_CELLS;
}

static inline bool world_tile_is_blocked(const ng_world *world, ng_cell tile) {
    return world->blocked_tiles.words && bitmap_get(&world->blocked_tiles, tile.i, tile.k);
}

static inline uint32_t world_tile_birth(const ng_world *world, ng_cell tile) {
    return world->tile_births ? world->tile_births[(size_t)tile.k * (size_t)world->lattice.width + (size_t)tile.i] : 0;
}

static inline bool world_is_ground(const ng_world *world, const ng_obstacle *obstacle) {
    return (world->ground >> obstacle->layer & 1) && !(obstacle->flags & NG_OBSTACLE_COST_AREA);
}

#endif
