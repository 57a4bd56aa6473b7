/* The mesh of a sparse world's grid, whose tiles come and go one by one. */
#ifndef NG_POLYGONS_SPARSE_MESH_H
#define NG_POLYGONS_SPARSE_MESH_H

#include "core/polygons/chart_regions.h"

/* All zero is a tile that nobody has asked for. */
typedef struct tile_state {
    uint32_t build;      /* The one that is making it afresh; 0 for none. */
    polygon_box changed; /* Where edits have touched it that no build has taken yet... */
    uint8_t kinds;       /* ...and how, as NG_CHANGE_* bits. With any, it is stale. */
    bool is_wanted : 1;
    bool is_loaded : 1; /* It has its polygons, though they may be old, or none. */
    bool is_listed : 1; /* Among the stale. */
    bool lacks_links : 1;
    bool has_links : 1;
} tile_state;

/* It has room for every tile, so adding one cannot fail. */
typedef struct tile_list {
    uint32_t *items;
    size_t count;
} tile_list;

typedef struct sparse_mesh {
    navmesh mesh;
    tile_state *states;
    tile_list stale;    /* Some may be so no longer. */
    tile_list unlinked; /* Those that lack links. */
    uint32_t stale_count, last_build;
    uint32_t loaded_count;
    cell_bounds loaded, wanted; /* These hold the tiles that are. */
    region_labels regions;
    uint64_t polygons, bytes, area;
} sparse_mesh;

/* What a tile is to become. Afterwards, what it was. */
typedef struct tile_change {
    uint32_t number;
    bool is_loaded;
    mesh_tile *tile; /* NULL if it has no polygons. */
} tile_change;

/* Gives a grid a mesh of which nothing is loaded. False when there is no memory. */
bool ng_grid_make_sparse(ng_grid *grid);

/* Each tile at most once. It leaves the links alone. False, with all as it was, when there is no memory. */
bool ng_replace_tiles(ng_grid *grid, tile_change *changes, size_t count);

/* NULL when there is no memory. */
mesh_tile *ng_tile_of_draft(const mesh_tile *draft, const ng_allocator *allocator);
void ng_tile_destroy(mesh_tile *tile, const ng_allocator *allocator);

static inline const tile_grid *sparse_tiles(const ng_grid *grid) {
    return &grid->sparse->mesh.tiles;
}

static inline bool has_unloaded_tiles(const ng_grid *grid) {
    return grid->sparse && grid->sparse->loaded_count < tile_count(sparse_tiles(grid));
}

/* Whether a point lies in the world, in a tile that is not loaded. */
static inline bool is_unloaded_at(const ng_grid *grid, ng_vec3 point) {
    ng_cell cell;
    return has_unloaded_tiles(grid) && ng_lattice_cell_at(grid_lattice(grid), from_above(point), &cell) &&
           !grid->sparse->states[tile_number_at(sparse_tiles(grid), cell)].is_loaded;
}

#endif
