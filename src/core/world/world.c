#include "core/world/world.h"

/* Set in the low half of a link's id, where no obstacle's has it. */
#define LINK_BIT 0x80000000u
/* In cells. The dearest path over every link then still fits in a search's marks. */
#define DEAREST_LINK 1e6

static const ng_link default_link = {.struct_size = sizeof(ng_link), .cost = NG_LINK_COST_AUTO};

void ng_link_init(ng_link *link, size_t size) {
    ng_struct_export(link, size, &default_link, sizeof default_link);
}

ng_status ng_link_import(ng_link *ours, const ng_link *theirs, double cell_size, ng_error *error) {
    *ours = default_link;
    NG_TRY(ng_struct_import(ours, sizeof *ours, theirs, "link", error));
    NG_TRY(ng_check_flags(ours->flags, NG_LINK_ONE_WAY, "flags", error));
    NG_TRY(ng_check_choice(ours->layer, NG_MAX_LAYERS - 1, "layer", error));
    NG_TRY(ng_check_flags(ours->reserved, 0, "reserved", error));
    NG_TRY(ng_check_point(ours->from, NG_MAX_LENGTH, "from", error));
    NG_TRY(ng_check_point(ours->to, NG_MAX_LENGTH, "to", error));
    if (ours->cost != NG_LINK_COST_AUTO) return ng_check_range(ours->cost, 0, DEAREST_LINK * cell_size, "cost", error);
    return ng_check_range(vec3_distance(ours->from, ours->to), 0, DEAREST_LINK * cell_size,
                          "cost, which is the distance from `from` to `to`,", error);
}

ng_status ng_link_check(const ng_link *link, double cell_size, ng_error *error) {
    ng_link ours;
    return ng_link_import(&ours, link, cell_size, error);
}

link_slot *ng_links_free_slot(link_list *self, const ng_allocator *allocator) {
    for (size_t n = 0; self->count < self->slots.count && n < self->slots.count; n++) {
        link_slot *slot = &self->slots.items[n];
        /* A slot that has used up its generations retires, so that no id ever comes back. */
        if (!link_is_alive(slot) && slot->generation < UINT32_MAX - 1) return slot;
    }
    return NG_APPEND(allocator, self->slots, (link_slot){.link = default_link})
               ? &self->slots.items[self->slots.count - 1]
               : NULL;
}

ng_link_id ng_links_id(const link_list *self, const link_slot *slot) {
    return (uint64_t)slot->generation << 32 | LINK_BIT | (uint32_t)(slot - self->slots.items);
}

ng_status ng_links_find(const link_list *self, ng_link_id id, link_slot **slot, ng_error *error) {
    uint32_t number = (uint32_t)id ^ LINK_BIT;
    if (number >= self->slots.count || !link_is_alive(&self->slots.items[number]) ||
        self->slots.items[number].generation != id >> 32)
        return NG_FAIL(error, NG_ERROR_STALE_ID, "id 0x%llx names no link: it was removed, or never added",
                       (unsigned long long)id);
    *slot = &self->slots.items[number];
    return NG_OK;
}

ng_link_id ng_links_after(const link_list *self, ng_link_id id) {
    for (size_t at = id ? (size_t)((uint32_t)id ^ LINK_BIT) + 1 : 0; at < self->slots.count; at++) {
        if (link_is_alive(&self->slots.items[at])) return ng_links_id(self, &self->slots.items[at]);
    }
    return 0;
}

/* What can be asked of a world and its lattice. */

void ng_world_share(const ng_world **holder, const ng_world *world) {
    ng_world *old = (ng_world *)*holder;
    if (world) add_to_shared(&((ng_world *)world)->shares, 1);
    *holder = world;
    if (!old || add_to_shared(&old->shares, -1) > 0) return;
    ng_allocator allocator = old->allocator;
    ng_release(&allocator, old);
}

#define QUOTE(text) #text
#define VERSION_TEXT(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *ng_version(void) {
    return VERSION_TEXT(NG_VERSION_MAJOR, NG_VERSION_MINOR, NG_VERSION_PATCH);
}

void ng_world_get_info(const ng_world *world, ng_world_info *info, size_t size) {
    ng_world_info ours = {0};
    if (world) {
        const lattice *layout = &world->lattice;
        ours = (ng_world_info){.flags = world->flags,
                               .width = layout->width,
                               .depth = layout->depth,
                               .origin = layout->origin,
                               .size_x = layout->size_x,
                               .size_z = layout->size_z,
                               .node_radius = layout->node_radius,
                               .cell_size = layout->cell_size,
                               .unwalkable = world->unwalkable,
                               .ground = world->ground,
                               .obstacle_count = world->obstacles.count};
    }
    ng_struct_export(info, size, &ours, sizeof ours);
}

uint64_t ng_world_revision(const ng_world *world) {
    return world ? world->revision : 0;
}

int32_t ng_world_cell_at(const ng_world *world, ng_vec3 point, ng_cell *cell) {
    ng_cell unused;
    return world &&
           ng_lattice_cell_at(&world->lattice, lattice_to_cells(&world->lattice, point), cell ? cell : &unused);
}

ng_vec3 ng_world_cell_center(const ng_world *world, ng_cell cell) {
    return world ? lattice_to_world(&world->lattice, center_of(cell)) : (ng_vec3){0, 0, 0};
}

ng_status ng_world_check_ready(const ng_world *world, ng_error *error) {
    if (world->is_destroyed) return NG_FAIL(error, NG_ERROR_STATE, "its world has been destroyed");
    if (world->batch_depth > 0)
        return NG_FAIL(error, NG_ERROR_STATE, "the world is in a batch of edits; call ng_world_end_batch first");
    if (world->pending.count > 0)
        return NG_FAIL(
            error, NG_ERROR_STATE,
            "an edit of the ground failed and could not be taken back; the next edit that succeeds mends that");
    return NG_OK;
}
