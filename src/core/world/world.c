/* What can be asked of a world and its lattice. */
#include "core/world/world.h"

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
