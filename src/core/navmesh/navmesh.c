#include "core/navmesh/navmesh.h"

#include "core/navmesh/distances.h"
#include "core/navmesh/link_ends.h"
#include "core/navmesh/tile.h"
#include "core/polygons/portals.h"

static bool build_stale_tiles(navmesh *self, const ng_grid *grid) {
    const ng_allocator *allocator = &grid->world->allocator;
    tile_builder *builder = ng_allocate_zeroed(allocator, 1, sizeof *builder);
    if (!builder) return false;
    bool ok = true;
    for (size_t n = 0; ok && n < tile_count(&self->tiles); n++) {
        mesh_tile *tile = self->tiles.items[n];
        if (!tile->is_stale) continue;
        ng_tile_clear(tile, allocator);
        ok = ng_draft_tile(builder, grid, tile->cells) && ng_tile_copy_draft(tile, &builder->draft, allocator) &&
             ng_attach_link_edges(&self->tiles, tile, grid);
    }
    ng_tile_builder_destroy(builder, allocator);
    ng_release(allocator, builder);
    return ok;
}

static bool join_stale_tiles(navmesh *self, const ng_grid *grid) {
    for (size_t n = 0; n < tile_count(&self->tiles); n++) {
        mesh_tile *tile = self->tiles.items[n];
        for (int d = 0; tile->is_stale && d <= STRAIGHTS; d++) {
            mesh_tile *each = d < STRAIGHTS ? tile_beside(&self->tiles, tile->number, d) : tile;
            if (!each || each->joined == grid->changes.now + 1) continue;
            each->joined = grid->changes.now + 1;
            if (!ng_make_portals(&self->tiles, each, &grid->world->allocator)) return false;
        }
    }
    return true;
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
    for (size_t n = 0; n < tile_count(&self->tiles); n++) {
        mesh_tile *tile = self->tiles.items[n];
        if (tile->is_stale) note_dearest_areas(self, tile);
        if (tile->is_stale) tile->least_link_factor = ng_least_link_factor(tile);
        self->least_link_factor = NG_MIN(self->least_link_factor, tile->least_link_factor);
        tile->is_stale = false;
    }
    return true;
}

/* A tile's polygons depend on the cells just outside it too. */
static void mark_stale(navmesh *self, cell_bounds changed) {
    for (tile_iterator each = each_tile_over(&self->tiles, bounds_grow(changed, 1)); next_tile(&each);)
        self->tiles.items[each.number]->is_stale = true;
}

static bool follow(derived *base, const ng_grid *grid) {
    navmesh *self = (navmesh *)base;
    bool is_stale = has_changed(&grid->changes, base->cursor, CHANGE_TABLE);
    if (is_stale) mark_stale(self, lattice_bounds(grid_lattice(grid)));
    change_iterator news = ng_changes_since(&grid->changes, base->cursor);
    for (const change *next; (next = ng_next_change(&news));) {
        mark_stale(self, next->cells);
        is_stale = true;
    }
    return !is_stale || refresh(self, grid);
}

static void describe(const derived *base, ng_grid_info *info) {
    const navmesh *self = (const navmesh *)base;
    info->navmesh = self->is_indexed ? NG_NAVMESH_PREPARED : NG_NAVMESH_MADE;
    for (size_t n = 0; n < tile_count(&self->tiles); n++) {
        info->polygons += (uint32_t)self->tiles.items[n]->polygons.count;
        info->navmesh_bytes += ng_tile_bytes(self->tiles.items[n]);
    }
}

static void destroy(derived *base, const ng_allocator *allocator) {
    navmesh *self = (navmesh *)base;
    mesh_tile *all = self->tiles.items ? self->tiles.items[0] : NULL;
    for (size_t n = 0; all && n < tile_count(&self->tiles); n++) ng_tile_clear(&all[n], allocator);
    ng_release(allocator, all);
    ng_release(allocator, (void *)self->tiles.items);
    ng_release(allocator, self);
}

/* They lie in one block. */
static bool make_tiles(navmesh *self, const ng_grid *grid) {
    const ng_allocator *allocator = &grid->world->allocator;
    tile_grid *tiles = &self->tiles;
    if (!ng_tile_grid_create(tiles, allocator, grid_lattice(grid), TILE_SHIFT_ON_CELLS)) return false;
    mesh_tile *all = ng_allocate(allocator, tile_count(tiles), sizeof *all);
    for (uint32_t n = 0; all && n < tile_count(tiles); n++) {
        all[n] = (mesh_tile){.cells = cells_of_tile(tiles, grid_lattice(grid), n), .number = n, .is_stale = true};
        tiles->items[n] = &all[n];
    }
    return all && refresh(self, grid);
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
    for (size_t n = 0; n < tile->vertices.count; n += ITEMS_WITH_DISTANCES) {
        for (int landmark = 0; landmark < MESH_LANDMARKS; landmark++)
            vertex_distances(&tile->vertices.items[n])[landmark] = UNMEASURED;
    }
}

bool ng_navmesh_prepare(ng_grid *grid) {
    if (grid->sparse) return true;
    navmesh *self = (navmesh *)ng_navmesh_of(grid);
    if (!self) return false;
    for (size_t n = 0; n < tile_count(&self->tiles); n++) {
        forget_distances(self->tiles.items[n]);
        self->tiles.items[n]->is_stale = true;
    }
    self->is_indexed = ng_measure_distances(self, grid);
    ng_note_change(&grid->changes, CHANGE_INDEX);
    for (size_t n = 0; n < tile_count(&self->tiles); n++) {
        if (!self->is_indexed) forget_distances(self->tiles.items[n]);
        self->tiles.items[n]->is_stale = false;
    }
    return self->is_indexed;
}

ng_status ng_navmesh_check_grid(const ng_grid *grid, const char *what, ng_error *error) {
    if (!grid || grid->probe.kind != PROBE_SPHERE) return NG_OK;
    return NG_REFUSE(error, "%s needs an agent, as a navigation mesh is made for a body", what);
}
