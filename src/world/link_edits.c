/* Edits to links. */
#include "world/pending.h"
#include "world/relink.h"

/* The ends of leaps are stop cells, which a grid keeps with its costs. */
static ng_status reserve_link(ng_world *world, ng_error *error) {
    NG_TRY(ng_reserve_edit(world, true, error));
    for (ng_grid *grid = world->grids; grid; grid = grid->next) {
        if (!ng_grid_reserve_links(grid)) return NG_OUT_OF_MEMORY(error);
    }
    return NG_OK;
}

/* It can fail only while a failed edit of the ground is still pending. */
static ng_status change_slot(ng_world *world, link_slot *slot, link_slot changed, ng_error *error) {
    link_slot old = *slot;
    *slot = changed;
    slot->version = old.version + 1;
    ng_status status = ng_finish_edit(world, edit_of_cells(EMPTY_BOUNDS, 0), error);
    if (status == NG_OK) {
        world->links.count += (uint32_t)(link_is_alive(slot) - link_is_alive(&old));
        return NG_OK;
    }
    old.version += 2;
    *slot = old;
    return ng_take_back_edit(world, status);
}

ng_status ng_world_add_link(ng_world *world, const ng_link *link, ng_link_id *id, ng_error *error) {
    NG_REQUIRE(world, error);
    ng_link ours;
    NG_TRY(ng_link_import(&ours, link, world->lattice.cell_size, error));
    if (world->links.count == NG_MAX_LINKS)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the limit is %d links", NG_MAX_LINKS);
    link_slot *slot = ng_links_free_slot(&world->links, &world->allocator);
    if (!slot) return NG_OUT_OF_MEMORY(error);
    NG_TRY(reserve_link(world, error));
    NG_TRY(change_slot(world, slot, (link_slot){.link = ours, .generation = slot->generation + 1}, error));
    if (id) *id = ng_links_id(&world->links, slot);
    return NG_OK;
}

ng_status ng_world_update_link(ng_world *world, ng_link_id id, const ng_link *link, ng_error *error) {
    NG_REQUIRE(world, error);
    link_slot *slot;
    ng_link ours;
    NG_TRY(ng_links_find(&world->links, id, &slot, error));
    NG_TRY(ng_link_import(&ours, link, world->lattice.cell_size, error));
    NG_TRY(ng_reserve_edit(world, false, error));
    return change_slot(world, slot, (link_slot){.link = ours, .generation = slot->generation}, error);
}

ng_status ng_world_remove_link(ng_world *world, ng_link_id id, ng_error *error) {
    NG_REQUIRE(world, error);
    link_slot *slot;
    NG_TRY(ng_links_find(&world->links, id, &slot, error));
    NG_TRY(ng_reserve_edit(world, false, error));
    return change_slot(world, slot, (link_slot){.link = slot->link, .generation = slot->generation + 1}, error);
}

ng_status ng_world_get_link(const ng_world *world, ng_link_id id, ng_link *link, size_t size, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(link, error);
    link_slot *slot;
    NG_TRY(ng_links_find(&world->links, id, &slot, error));
    ng_struct_export(link, size, &slot->link, sizeof slot->link);
    return NG_OK;
}

ng_link_id ng_world_next_link(const ng_world *world, ng_link_id id) {
    return world ? ng_links_after(&world->links, id) : 0;
}
