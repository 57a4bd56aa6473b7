#include "core/navmesh/navmesh.h"

#include "core/navmesh/distances.h"
#include "core/navmesh/portals.h"
#include "core/navmesh/tile.h"

static bool build_stale_tiles(navmesh *self, const ng_grid *grid) {
    const ng_allocator *allocator = &grid->world->allocator;
    tile_builder *builder = ng_allocate_zeroed(allocator, 1, sizeof *builder);
    if (!builder) return false;
    bool ok = true;
    for (mesh_tile *tile = self->tiles.items; ok && tile < self->tiles.items + tile_count(&self->tiles); tile++) {
        if (tile->is_stale) ok = ng_build_tile(builder, grid, tile) && ng_attach_link_edges(&self->tiles, tile, grid);
    }
    ng_tile_builder_destroy(builder, allocator);
    ng_release(allocator, builder);
    return ok;
}

static bool join_stale_tiles(navmesh *self, const ng_grid *grid) {
    for (mesh_tile *tile = self->tiles.items; tile < self->tiles.items + tile_count(&self->tiles); tile++) {
        for (int d = 0; tile->is_stale && d <= STRAIGHTS; d++) {
            mesh_tile *each = d < STRAIGHTS ? tile_beside(&self->tiles, tile, d) : tile;
            if (!each || each->joined == grid->changes.now + 1) continue;
            each->joined = grid->changes.now + 1;
            if (!ng_make_portals(&self->tiles, each, &grid->world->allocator)) return false;
        }
    }
    return true;
}

/* A link's ends move to centres, which can make it a little cheaper than its length. That misleads no search much. */
static double least_factor_of_links(const mesh_tile *tile, const ng_grid *grid) {
    const double forgiven = 2;
    double least = 1;
    for (size_t n = 0; n < tile->links.count; n++) {
        const link_edge *edge = &tile->links.items[n].edge;
        double length = distance_from_above(grid_center_of(grid, unpack_cell(edge->near)),
                                            grid_center_of(grid, unpack_cell(edge->far)));
        if (edge->cost + forgiven < least * length) least = (edge->cost + forgiven) / length;
    }
    return least;
}

static void note_dearest_areas(navmesh *self, const mesh_tile *tile) {
    for (size_t n = 0; n < tile->patches.count; n++) {
        const patch *each = &tile->patches.items[n];
        float factor = ng_cover_factor(tile->covers.items, each->cover, each->written_cost, NULL);
        for (uint32_t layers = tile->covers.items[each->cover].layers; layers; layers &= layers - 1)
            self->dearest[lowest_bit(layers)] = NG_MAX(self->dearest[lowest_bit(layers)], factor);
    }
}

static bool refresh(navmesh *self, const ng_grid *grid) {
    if (!build_stale_tiles(self, grid) || !join_stale_tiles(self, grid)) return false;
    if (self->is_indexed && !ng_measure_distances(self, grid)) return false;
    self->least_link_factor = 1;
    for (mesh_tile *tile = self->tiles.items; tile < self->tiles.items + tile_count(&self->tiles); tile++) {
        if (tile->is_stale) note_dearest_areas(self, tile);
        if (tile->is_stale) tile->least_link_factor = least_factor_of_links(tile, grid);
        self->least_link_factor = NG_MIN(self->least_link_factor, tile->least_link_factor);
        tile->is_stale = false;
    }
    return true;
}

/* A tile's polygons depend on the cells just outside it too. */
static void mark_stale(navmesh *self, const ng_grid *grid, cell_bounds changed) {
    cell_bounds cells = bounds_intersect(bounds_grow(changed, 1), lattice_bounds(grid_lattice(grid)));
    for (int32_t k = cells.first_k & -TILE_CELLS; !bounds_is_empty(cells) && k <= cells.last_k; k += TILE_CELLS) {
        for (int32_t i = cells.first_i & -TILE_CELLS; i <= cells.last_i; i += TILE_CELLS)
            tile_at(&self->tiles, (ng_cell){i, k})->is_stale = true;
    }
}

static bool follow(derived *base, const ng_grid *grid) {
    navmesh *self = (navmesh *)base;
    bool is_stale = has_changed(&grid->changes, base->cursor, CHANGE_TABLE);
    if (is_stale) mark_stale(self, grid, lattice_bounds(grid_lattice(grid)));
    change_iterator news = ng_changes_since(&grid->changes, base->cursor);
    for (const change *next; (next = ng_next_change(&news));) {
        mark_stale(self, grid, next->cells);
        is_stale = true;
    }
    return !is_stale || refresh(self, grid);
}

static void describe(const derived *base, ng_grid_info *info) {
    const navmesh *self = (const navmesh *)base;
    info->navmesh = self->is_indexed ? NG_NAVMESH_PREPARED : NG_NAVMESH_MADE;
    for (size_t n = 0; n < tile_count(&self->tiles); n++) {
        info->polygons += (uint32_t)self->tiles.items[n].polygons.count;
        info->navmesh_bytes += ng_tile_bytes(&self->tiles.items[n]);
    }
}

static void destroy(derived *base, const ng_allocator *allocator) {
    navmesh *self = (navmesh *)base;
    for (size_t n = 0; self->tiles.items && n < tile_count(&self->tiles); n++)
        ng_tile_clear(&self->tiles.items[n], allocator);
    ng_release(allocator, self->tiles.items);
    ng_release(allocator, self);
}

static bool make_tiles(navmesh *self, const ng_grid *grid) {
    cell_bounds all = lattice_bounds(grid_lattice(grid));
    tile_grid *tiles = &self->tiles;
    *tiles = (tile_grid){NULL, all.last_i / TILE_CELLS + 1, all.last_k / TILE_CELLS + 1};
    tiles->items = ng_allocate_zeroed(&grid->world->allocator, tile_count(tiles), sizeof *tiles->items);
    for (int32_t n = 0; tiles->items && n < tiles->columns * tiles->rows; n++) {
        ng_rect cells = {n % tiles->columns * TILE_CELLS, n / tiles->columns * TILE_CELLS, TILE_CELLS, TILE_CELLS};
        tiles->items[n] =
            (mesh_tile){.cells = bounds_intersect(bounds_of_rect(cells), all), .number = (uint32_t)n, .is_stale = true};
    }
    return tiles->items && refresh(self, grid);
}

/* Threads that come at the same time each make one, and the first to finish wins. They are all alike. */
const navmesh *ng_navmesh_of(const ng_grid *grid) {
    const navmesh *old = navmesh_if_made(grid);
    if (old) return old;
    navmesh *made = ng_allocate_zeroed(&grid->world->allocator, 1, sizeof *made);
    if (!made) return NULL;
    made->base = (derived){follow, describe, destroy, grid->changes.now};
    if (!make_tiles(made, grid) || !set_shared(&((ng_grid *)grid)->derived[DERIVED_NAVMESH], made))
        destroy(&made->base, &grid->world->allocator);
    return navmesh_if_made(grid);
}

static void forget_distances(mesh_tile *tile) {
    for (size_t n = 0; n < tile->vertices.count; n++) {
        for (int landmark = 0; landmark < MESH_LANDMARKS; landmark++)
            tile->vertices.items[n].distances[landmark] = UNMEASURED;
    }
}

bool ng_navmesh_prepare(ng_grid *grid) {
    navmesh *self = (navmesh *)ng_navmesh_of(grid);
    if (!self) return false;
    for (size_t n = 0; n < tile_count(&self->tiles); n++) {
        forget_distances(&self->tiles.items[n]);
        self->tiles.items[n].is_stale = true;
    }
    self->is_indexed = ng_measure_distances(self, grid);
    ng_note_change(&grid->changes, CHANGE_INDEX);
    for (size_t n = 0; n < tile_count(&self->tiles); n++) {
        if (!self->is_indexed) forget_distances(&self->tiles.items[n]);
        self->tiles.items[n].is_stale = false;
    }
    return self->is_indexed;
}

ng_status ng_navmesh_check_grid(const ng_grid *grid, const char *what, ng_error *error) {
    if (!grid || grid->probe.kind != PROBE_SPHERE) return NG_OK;
    return NG_REFUSE(error, "%s needs an agent, as a navigation mesh is made for a body", what);
}
