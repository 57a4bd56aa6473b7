/* A world's life, and what can be asked of its lattice. */
#include "world/world.h"

#define QUOTE(text) #text
#define VERSION_TEXT(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *ng_version(void) {
    return VERSION_TEXT(NG_VERSION_MAJOR, NG_VERSION_MINOR, NG_VERSION_PATCH);
}

static const ng_world_desc default_desc = {.struct_size = sizeof(ng_world_desc),
                                           .node_radius = 0.5,
                                           .cell_size = NG_CELL_SIZE_AUTO,
                                           .unwalkable = NG_ALL_LAYERS};

void ng_world_desc_init(ng_world_desc *desc, size_t size) {
    ng_struct_export(desc, size, &default_desc, sizeof default_desc);
}

/* Fills in all of a world that takes no memory. */
static ng_status describe(ng_world *made, const ng_world_desc *theirs, ng_error *error) {
    ng_world_desc desc = default_desc;
    NG_TRY(ng_struct_import(&desc, sizeof desc, theirs, "desc", error));
    NG_TRY(ng_check_flags(desc.flags, NG_WORLD_EDGE_WALL | NG_WORLD_BEGIN_BATCH, "flags", error));
    NG_TRY(ng_check_choice(desc.expected_obstacles, NG_MAX_OBSTACLES, "expected_obstacles", error));
    if (!desc.allocator.allocate != !desc.allocator.release || desc.allocator.reserved)
        return NG_FAIL(error, NG_ERROR_ARGUMENT,
                       "allocator needs both of its functions or neither, and a null reserved");
    *made = (ng_world){.allocator = desc.allocator,
                       .flags = desc.flags & NG_WORLD_EDGE_WALL,
                       .unwalkable = desc.unwalkable,
                       .expected_obstacles = desc.expected_obstacles,
                       .batch_depth = desc.flags & NG_WORLD_BEGIN_BATCH ? 1 : 0};
    return ng_lattice_init(&made->lattice, &desc, error);
}

ng_status ng_world_desc_check(const ng_world_desc *desc, ng_world_info *info, size_t size, ng_error *error) {
    ng_world described;
    NG_TRY(describe(&described, desc, error));
    ng_world_get_info(&described, info, size);
    return NG_OK;
}

static ng_status equip(ng_world *world, ng_error *error) {
    const lattice *layout = &world->lattice;
    if (!ng_obstacles_create(&world->obstacles, &world->allocator, layout, world->expected_obstacles) ||
        !ng_bitmap_create(&world->draft, &world->allocator, layout->width, layout->depth) ||
        !NG_APPEND(&world->allocator, world->pending, (edit){lattice_bounds(layout), EDIT_ALL, NG_ALL_LAYERS}))
        return NG_OUT_OF_MEMORY(error);
    world->pending_work = bounds_size(lattice_bounds(layout)) + 1;
    double radius = layout->node_radius / layout->cell_size;
    probe sphere = {.unwalkable = world->unwalkable, .radius = radius + TOUCH, .heights = {-radius, radius}};
    ng_grid *grid;
    NG_TRY(ng_grid_attach(world, sphere, &grid, error));
    world->batch_depth++;
    return ng_world_end_batch(world, error);
}

ng_status ng_world_create(const ng_world_desc *desc, ng_world **world, ng_error *error) {
    NG_REQUIRE(world, error);
    ng_world described;
    NG_TRY(describe(&described, desc, error));
    ng_world *made = ng_allocate(&described.allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    *made = described;
    ng_status status = equip(made, error);
    if (status == NG_OK)
        *world = made;
    else
        ng_world_destroy(made);
    return status;
}

void ng_world_destroy(ng_world *world) {
    if (!world) return;
    ng_allocator allocator = world->allocator;
    while (world->grids) ng_grid_free(world->grids);
    ng_obstacles_destroy(&world->obstacles, &allocator);
    ng_release(&allocator, world->blocked_tiles.words);
    ng_release(&allocator, world->tile_factors);
    ng_release(&allocator, world->draft.words);
    ng_release(&allocator, world->pending.items);
    ng_release(&allocator, world);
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
                               .obstacle_count = world->obstacles.count};
    }
    ng_struct_export(info, size, &ours, sizeof ours);
}

uint64_t ng_world_revision(const ng_world *world) {
    return world ? world->revision : 0;
}

ng_grid *ng_world_grid(ng_world *world) {
    return world ? world->grids : NULL;
}

int32_t ng_world_cell_at(const ng_world *world, ng_vec3 point, ng_cell *cell) {
    ng_cell unused;
    return world &&
           ng_lattice_cell_at(&world->lattice, lattice_to_cells(&world->lattice, point), cell ? cell : &unused);
}

ng_vec3 ng_world_cell_center(const ng_world *world, ng_cell cell) {
    return world ? lattice_to_world(&world->lattice, center_of(cell)) : (ng_vec3){0, 0, 0};
}
