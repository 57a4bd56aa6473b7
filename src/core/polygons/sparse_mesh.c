#include "core/polygons/sparse_mesh.h"

#include "core/polygons/portals.h"

mesh_tile *ng_tile_of_draft(const mesh_tile *draft, const ng_allocator *allocator) {
    mesh_tile *made = ng_allocate(allocator, 1, sizeof *made);
    if (!made) return NULL;
    *made =
        (mesh_tile){.cells = draft->cells, .number = draft->number, .digest = draft->digest, .least_link_factor = 1};
    if (ng_tile_copy_draft(made, draft, allocator)) return made;
    ng_release(allocator, made);
    return NULL;
}

void ng_tile_destroy(mesh_tile *tile, const ng_allocator *allocator) {
    if (tile) ng_tile_clear(tile, allocator);
    ng_release(allocator, tile);
}

static bool is_up_to_date(derived *base, const ng_grid *grid) {
    (void)base;
    (void)grid;
    return true;
}

static void describe(const derived *base, ng_grid_info *info) {
    const sparse_mesh *self = (const sparse_mesh *)base;
    info->navmesh = NG_NAVMESH_MADE;
    info->polygons = (uint32_t)self->polygons;
    info->navmesh_bytes = self->bytes + tile_count(&self->mesh.tiles) * (sizeof(mesh_tile *) + sizeof(tile_state));
    info->walkable_floors = self->area;
    info->blocked_cells -= NG_MIN(info->blocked_cells, self->area);
}

static void destroy(derived *base, const ng_allocator *allocator) {
    sparse_mesh *self = (sparse_mesh *)base;
    for (tile_iterator each = each_tile_over(&self->mesh.tiles, self->loaded); next_tile(&each);)
        ng_tile_destroy(self->mesh.tiles.items[each.number], allocator);
    void *owned[] = {(void *)self->mesh.tiles.items, self->states, self->stale.items, self->unlinked.items, self};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
}

bool ng_grid_make_sparse(ng_grid *grid) {
    const ng_allocator *allocator = &grid->world->allocator;
    sparse_mesh *made = grid->sparse = ng_allocate(allocator, 1, sizeof *made);
    if (!made) return false;
    *made = (sparse_mesh){.mesh = {.base = {is_up_to_date, describe, destroy, 0}, .least_link_factor = 1},
                          .loaded = EMPTY_BOUNDS,
                          .wanted = EMPTY_BOUNDS};
    ng_grid_keep_derived(grid, DERIVED_NAVMESH, &made->mesh.base);
    grid->map.costs = (cost_range){1, 1};
    if (!ng_tile_grid_create(&made->mesh.tiles, allocator, grid_lattice(grid), SPARSE_TILE_SHIFT)) return false;
    size_t count = tile_count(&made->mesh.tiles);
    made->states = ng_allocate_zeroed(allocator, count, sizeof *made->states);
    made->stale.items = ng_allocate(allocator, count, sizeof *made->stale.items);
    made->unlinked.items = ng_allocate(allocator, count, sizeof *made->unlinked.items);
    return made->states && made->stale.items && made->unlinked.items;
}

static void swap_tile(sparse_mesh *self, tile_change *with) {
    tile_state *state = &self->states[with->number];
    bool was_loaded = state->is_loaded;
    self->loaded_count += (uint32_t)(with->is_loaded - was_loaded);
    state->is_loaded = with->is_loaded;
    with->is_loaded = was_loaded;
    NG_SWAP(mesh_tile *, self->mesh.tiles.items[with->number], with->tile);
}

/* With `is_once`, it passes over those that have been joined at this moment. */
static bool join_around(ng_grid *grid, uint32_t number, bool is_once) {
    const tile_grid *tiles = sparse_tiles(grid);
    bool ok = true;
    for (int d = 0; d <= STRAIGHTS; d++) {
        mesh_tile *each = d < STRAIGHTS ? tile_beside(tiles, number, d) : tiles->items[number];
        if (!each || (is_once && each->joined == grid->changes.now + 1)) continue;
        each->joined = grid->changes.now + 1;
        ok &= ng_make_portals(tiles, each, &grid->world->allocator);
    }
    return ok;
}

static bool replace_together(ng_grid *grid, tile_change *changes, size_t count) {
    bool ok = true;
    ng_note_change(&grid->changes, CHANGE_INDEX);
    for (size_t n = 0; n < count; n++) swap_tile(grid->sparse, &changes[n]);
    for (size_t n = 0; ok && n < count; n++) ok = join_around(grid, changes[n].number, true);
    if (ok) ng_label_regions(&grid->sparse->regions, sparse_tiles(grid));
    return ok;
}

/* Writes how many have been swapped, which after a failure includes the one that failed. */
static bool replace_in_turn(ng_grid *grid, tile_change *changes, size_t *count) {
    sparse_mesh *self = grid->sparse;
    ng_note_change(&grid->changes, CHANGE_INDEX);
    for (size_t n = 0; n < *count; n++) {
        region_seeds seeds =
            ng_seeds_around(&self->regions, self->mesh.tiles.items[changes[n].number], &grid->world->allocator);
        swap_tile(self, &changes[n]);
        bool ok = !seeds.out_of_memory && join_around(grid, changes[n].number, false);
        if (ok) ng_mend_regions(&self->regions, self->mesh.tiles.items[changes[n].number], &seeds);
        ng_release(&grid->world->allocator, (void *)seeds.charts);
        if (ok) continue;
        *count = n + 1;
        return false;
    }
    return true;
}

static cost_range costs_with(cost_range range, const mesh_tile *tile) {
    for (size_t n = 0; tile && n < tile->patches.count; n++)
        range = (cost_range){NG_MIN(range.low, tile->patches.items[n].cost),
                             NG_MAX(range.high, tile->patches.items[n].cost)};
    return range;
}

/* `sign` is 1 or -1, as it wraps round. */
static void count_tile(sparse_mesh *self, const mesh_tile *tile, uint64_t sign) {
    if (!tile) return;
    double area = 0;
    for (size_t n = 0; n < tile->polygons.count; n++) area += ng_polygon_area(&tile->polygons.items[n]);
    /* Its links and its portals change while it stays. */
    mesh_tile built = *tile;
    built.links.capacity = 0;
    built.portals.capacity = tile->corners.count;
    self->polygons += sign * tile->polygons.count;
    self->bytes += sign * ng_tile_bytes(&built);
    self->area += sign * (uint64_t)ceil(area);
}

/* What is known of all the tiles together follows from those that are there, and not from any that were. */
static void sum_up(ng_grid *grid, const tile_change *changes, size_t count) {
    sparse_mesh *self = grid->sparse;
    const tile_grid *tiles = &self->mesh.tiles;
    bool may_shrink = false;
    for (const tile_change *old = changes; old < changes + count; old++) {
        cost_range fresh = costs_with((cost_range){1, 1}, tiles->items[old->number]);
        cost_range both = costs_with(fresh, old->tile);
        may_shrink |= both.low < fresh.low || both.high > fresh.high || !self->states[old->number].is_loaded;
        grid->map.costs = costs_with(grid->map.costs, tiles->items[old->number]);
        self->loaded = bounds_union(self->loaded, cells_of_tile(tiles, grid_lattice(grid), old->number));
        count_tile(self, tiles->items[old->number], 1);
        count_tile(self, old->tile, UINT64_MAX);
    }
    if (!may_shrink) return;
    tile_iterator each = each_tile_over(tiles, self->loaded);
    bool has_costs = map_has_costs(&grid->map);
    grid->map.costs = (cost_range){1, 1};
    for (self->loaded = EMPTY_BOUNDS; next_tile(&each);) {
        if (!self->states[each.number].is_loaded) continue;
        self->loaded = bounds_union(self->loaded, cells_of_tile(tiles, grid_lattice(grid), each.number));
        if (has_costs) grid->map.costs = costs_with(grid->map.costs, tiles->items[each.number]);
    }
}

bool ng_replace_tiles(ng_grid *grid, tile_change *changes, size_t count) {
    enum { FEWEST_TOGETHER = 64 };
    sparse_mesh *self = grid->sparse;
    if (count == 0) return true;
    bool is_together = (count >= FEWEST_TOGETHER && count > self->loaded_count / 4) || labels_run_short(&self->regions);
    if (is_together ? replace_together(grid, changes, count) : replace_in_turn(grid, changes, &count)) {
        sum_up(grid, changes, count);
        return true;
    }
    /* The old tiles have room for their old portals. */
    replace_together(grid, changes, count);
    return false;
}
