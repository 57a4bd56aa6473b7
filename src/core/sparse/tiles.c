#include "core/sparse/tiles.h"

#include "core/sparse/inputs.h"
#include "core/sparse/links.h"

#include <navgrid/sparse.h>

_Static_assert(NG_TILE_CELLS == LARGEST_TILE, "the header tells the size of a tile");

void ng_mark_stale(ng_grid *grid, uint32_t number, cell_bounds cells, uint32_t kinds) {
    sparse_mesh *self = grid->sparse;
    tile_state *state = &self->states[number];
    if (!state->is_wanted) return;
    cell_bounds all = cells_of_tile(&self->mesh.tiles, grid_lattice(grid), number);
    state->changed = box_in_tile(all, state->kinds ? bounds_union(cells, cells_of_box(all, state->changed)) : cells);
    self->stale_count += state->kinds == 0;
    state->kinds |= (uint8_t)kinds;
    if (!state->is_listed) self->stale.items[self->stale.count++] = number;
    state->is_listed = true;
}

void ng_mark_edit(ng_grid *grid, const edit *place) {
    const probe *body = &grid->probe;
    bool is_solid =
        !bounds_is_empty(place->ground) || (place->kinds & EDIT_TILES) || (place->layers & body->unwalkable);
    bool has_costs = (place->kinds & EDIT_COST) || body->margin > 0 ||
                     (!bounds_is_empty(place->ground) && grid->world->uses_costs) || body->limits.slope_cost > 1;
    if (bounds_is_empty(place->bounds) || !(is_solid || (place->kinds & EDIT_COST))) return;
    uint32_t kinds =
        NG_CHANGE_SHAPE | (is_solid ? NG_CHANGE_OPENED | NG_CHANGE_CLOSED : 0) | (has_costs ? NG_CHANGE_COST : 0);
    cell_bounds cells = bounds_grow(place->bounds, ng_tile_reach(grid));
    for (tile_iterator each =
             each_tile_over(sparse_tiles(grid), bounds_intersect(cells, lattice_bounds(grid_lattice(grid))));
         next_tile(&each);)
        ng_mark_stale(grid, each.number, cells, kinds);
}

void ng_clear_stale(sparse_mesh *self, uint32_t number) {
    self->stale_count -= self->states[number].kinds != 0;
    self->states[number].kinds = 0;
}

void ng_want_tile(ng_grid *grid, uint32_t number) {
    cell_bounds cells = cells_of_tile(sparse_tiles(grid), grid_lattice(grid), number);
    grid->sparse->states[number].is_wanted = true;
    grid->sparse->wanted = bounds_union(grid->sparse->wanted, cells);
    ng_mark_stale(grid, number, cells, NG_CHANGE_OPENED | NG_CHANGE_SHAPE);
}

void ng_discard_changes(const ng_grid *grid, tile_change *changes, size_t count) {
    for (size_t n = 0; n < count; n++) {
        ng_tile_destroy(changes[n].tile, &grid->world->allocator);
        changes[n].tile = NULL;
    }
}

ng_status ng_put_tiles(ng_grid *grid, tile_change *changes, size_t count, ng_error *error) {
    ng_world *world = grid->world;
    bool is_done = NG_RESERVE(&world->allocator, world->pending, 1) && ng_replace_tiles(grid, changes, count);
    for (size_t n = 0; is_done && n < count; n++) ng_unlink_around(grid, changes[n].number);
    /* Links may have been left out. While an edit is pending no query is answered, and the next edit mends them. */
    if (is_done && !ng_relink_mesh(grid) && world->pending.count == 0)
        world->pending.items[world->pending.count++] = edit_of_cells(EMPTY_BOUNDS, 0);
    ng_discard_changes(grid, changes, count);
    return is_done ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_check_links_kept(const ng_world *world, ng_error *error) {
    return world->pending.count == 0 ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static ng_status drop_listed(ng_grid *grid, tile_change_list dropped, ng_error *error) {
    sparse_mesh *self = grid->sparse;
    if (dropped.count == 0) return NG_OK;
    grid->world->revision++;
    NG_TRY(ng_put_tiles(grid, dropped.items, dropped.count, error));
    cell_bounds run = EMPTY_BOUNDS;
    for (size_t n = 0; n < dropped.count; n++) {
        uint32_t number = dropped.items[n].number;
        ng_clear_stale(self, number);
        self->states[number].is_wanted = false;
        self->states[number].build = 0;
        /* One entry for all could take in the tiles that stay, and everyone there would look at their routes. */
        run = bounds_union(run, cells_of_tile(&self->mesh.tiles, grid_lattice(grid), number));
        if (n + 1 < dropped.count && dropped.items[n + 1].number == number + 1) continue;
        grid_log_change(grid, run, NG_CHANGE_CLOSED);
        run = EMPTY_BOUNDS;
    }
    return NG_OK;
}

ng_status ng_drop_tiles(ng_grid *grid, cell_bounds cells, cell_bounds kept, ng_error *error) {
    sparse_mesh *self = grid->sparse;
    tile_change_list dropped = {0};
    cell_bounds left = EMPTY_BOUNDS;
    bool ok = true;
    for (tile_iterator each = each_tile_over(&self->mesh.tiles, self->wanted); ok && next_tile(&each);) {
        if (!self->states[each.number].is_wanted) continue;
        cell_bounds own = cells_of_tile(&self->mesh.tiles, grid_lattice(grid), each.number);
        if (bounds_overlap(own, cells) && !bounds_overlap(own, kept))
            ok = NG_APPEND(&grid->world->allocator, dropped, (tile_change){.number = each.number});
        else
            left = bounds_union(left, own);
    }
    ng_status status = ok ? drop_listed(grid, dropped, error) : NG_OUT_OF_MEMORY(error);
    if (status == NG_OK) self->wanted = left;
    ng_release(&grid->world->allocator, dropped.items);
    return status == NG_OK ? ng_check_links_kept(grid->world, error) : status;
}

ng_status ng_grid_check_sparse(const ng_grid *grid, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    return ng_lattice_check_sparse(grid_lattice(grid), error);
}

void ng_grid_get_tiles_info(const ng_grid *grid, ng_tiles_info *info, size_t size) {
    ng_tiles_info ours = {0};
    if (grid && grid->sparse)
        ours = (ng_tiles_info){0, (uint32_t)tile_count(sparse_tiles(grid)), grid->sparse->loaded_count,
                               grid->sparse->stale_count};
    ng_struct_export(info, size, &ours, sizeof ours);
}
