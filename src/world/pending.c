#include "world/pending.h"

#include "cells/factors.h"
#include "world/reground.h"
#include "world/relink.h"
#include "world/remap.h"

/* What an edit costs beyond its own cells, in cells' worth of a whole remap. */
enum { EDIT_OVERHEAD = 2048 };

static ng_status map_places(ng_world *world, ng_error *error) {
    const edit *end = world->pending.items + world->pending.count;
    for (ng_grid *grid = world->grids; grid; grid = grid->next) {
        for (const edit *place = world->pending.items; place < end; place++) {
            if (!bounds_is_empty(place->ground)) NG_TRY(ng_grid_reground(grid, place->ground, NULL, error));
            if (place->kinds) ng_grid_remap(grid, *place);
        }
        if (!ng_grid_relink(grid, world->pending.items, world->pending.count)) return NG_OUT_OF_MEMORY(error);
    }
    world->pending.count = 0;
    world->pending_work = 0;
    return NG_OK;
}

/* After a failure all is still pending. Mapping a place twice does no harm. */
static ng_status map_pending(ng_world *world, ng_error *error) {
    if (world->pending.count == 0) return NG_OK;
    world->revision++;
    ng_status status = map_places(world, error);
    if (status != NG_OK) world->revision--;
    return status;
}

void ng_record_edit(ng_world *world, edit place) {
    edit *pending = world->pending.items;
    bool remap_all = world->pending_work > bounds_size(lattice_bounds(&world->lattice)) && world->batch_depth > 0;
    while (remap_all && world->pending.count > 0) place = ng_edit_merge(&place, &pending[--world->pending.count]);
    if (world->pending.count > 0) {
        /* The old and new places of a short move are mapped as one. */
        const edit *last = &pending[world->pending.count - 1];
        edit both = ng_edit_merge(last, &place);
        if (ng_edit_size(&both) <= ng_edit_size(last) + ng_edit_size(&place)) {
            place = both;
            world->pending.count--;
        }
    }
    pending[world->pending.count++] = place;
    if (!remap_all) world->pending_work += ng_edit_size(&place) + EDIT_OVERHEAD;
}

ng_status ng_finish_edit(ng_world *world, edit place, ng_error *error) {
    ng_record_edit(world, place);
    return world->batch_depth == 0 ? map_pending(world, error) : NG_OK;
}

ng_status ng_take_back_edit(ng_world *world, ng_status status) {
    uint64_t revision = world->revision;
    map_pending(world, NULL);
    world->revision = revision;
    return status;
}

ng_status ng_reserve_edit(ng_world *world, bool with_costs, ng_error *error) {
    if (!NG_RESERVE(&world->allocator, world->pending, world->pending.count + 2)) return NG_OUT_OF_MEMORY(error);
    for (ng_grid *grid = world->grids; grid && with_costs; grid = grid->next) {
        if (!ng_factors_reserve(&grid->map, &world->allocator)) return NG_OUT_OF_MEMORY(error);
    }
    world->uses_costs = world->uses_costs || with_costs;
    return NG_OK;
}

ng_status ng_world_begin_batch(ng_world *world, ng_error *error) {
    NG_REQUIRE(world, error);
    world->batch_depth++;
    return NG_OK;
}

ng_status ng_world_end_batch(ng_world *world, ng_error *error) {
    NG_REQUIRE(world, error);
    if (world->batch_depth == 0) return NG_FAIL(error, NG_ERROR_STATE, "no batch has been begun");
    if (world->batch_depth == 1) NG_TRY(map_pending(world, error));
    world->batch_depth--;
    return NG_OK;
}
