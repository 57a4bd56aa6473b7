/* Creating and destroying worlds and their grids. */
#include "core/grid/create.h"

#include "core/grid/link_summary.h"
#include "core/grid/links.h"
#include "core/grid/reground.h"
#include "core/grid/remap.h"

static const ng_world_desc default_desc = {.struct_size = sizeof(ng_world_desc),
                                           .node_radius = 0.5,
                                           .cell_size = NG_CELL_SIZE_AUTO,
                                           .unwalkable = NG_ALL_LAYERS};

void ng_world_desc_init(ng_world_desc *desc, size_t size) {
    ng_struct_export(desc, size, &default_desc, sizeof default_desc);
}

static bool reserve_costs(ng_world *world) {
    for (ng_grid *grid = world->grids; grid; grid = grid->next) {
        if ((!grid->sparse && !ng_factors_reserve(&grid->map, &world->allocator)) || !ng_grid_reserve_links(grid))
            return false;
    }
    return true;
}

static ng_status map_edits(ng_grid *grid, const edit *places, size_t count, ng_error *error) {
    for (const edit *place = places; place < places + count; place++) {
        if (!bounds_is_empty(place->ground)) NG_TRY(ng_grid_reground(grid, place->ground, NULL, error));
        if (place->kinds) ng_grid_remap(grid, *place);
    }
    return ng_grid_relink(grid, places, count) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static bool link_edges_fit(const ng_grid *grid) {
    const link_edge_list *edges = &grid->edges.ways[FORWARDS];
    for (size_t n = 0; n < edges->count; n++) {
        const link_edge *each = &edges->items[n];
        const link_edge *twin = ng_link_edges_find(&grid->edges, BACKWARDS, turned_round(*each));
        if (!twin || twin->is_shut != each->is_shut) return false;
        if (!each->is_shut && !(map_is_walkable(&grid->map, unpack_cell(each->near)) &&
                                map_is_walkable(&grid->map, unpack_cell(each->far))))
            return false;
    }
    return edges->count == grid->edges.ways[BACKWARDS].count;
}

/* After a failure the link edges may not fit the table, so what is derived waits for the edit that mends that. */
static ng_status follow_edits(ng_world *world, ng_error *error) {
    for (ng_grid *grid = world->grids; grid; grid = grid->next) {
        ng_note_change(&grid->changes, CHANGE_WORLD);
        NG_TRY((grid->follow ? grid->follow : map_edits)(grid, world->pending.items, world->pending.count, error));
        NG_ASSERT(link_edges_fit(grid));
        ng_grid_update_derived(grid);
    }
    return NG_OK;
}

static const edit_listener grids = {reserve_costs, follow_edits};

/* Fills in all of a world that takes no memory. */
static ng_status describe(ng_world *made, const ng_world_desc *theirs, ng_error *error) {
    ng_world_desc desc = default_desc;
    NG_TRY(ng_struct_import(&desc, sizeof desc, theirs, "desc", error));
    NG_TRY(ng_check_flags(desc.flags, NG_WORLD_EDGE_WALL | NG_WORLD_BEGIN_BATCH | NG_WORLD_SPARSE, "flags", error));
    NG_TRY(ng_check_choice(desc.expected_obstacles, NG_MAX_OBSTACLES, "expected_obstacles", error));
    NG_TRY(ng_check_flags(desc.reserved, 0, "reserved", error));
    NG_TRY(ng_check_allocator(&desc.allocator, error));
    *made = (ng_world){.allocator = desc.allocator,
                       .shares = 1,
                       .listener = &grids,
                       .flags = desc.flags & (NG_WORLD_EDGE_WALL | NG_WORLD_SPARSE),
                       .unwalkable = desc.unwalkable,
                       .ground = desc.ground,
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

static bool make_drafts(ng_world *world) {
    const lattice *layout = &world->lattice;
    world->draft_costs = ng_allocate(&world->allocator, 1, sizeof *world->draft_costs);
    return world->draft_costs && ng_bitmap_create(&world->draft, &world->allocator, layout->width, layout->depth) &&
           ng_bitmap_create(&world->draft_row, &world->allocator, layout->width, 1);
}

static ng_status equip(ng_world *world, ng_error *error) {
    const lattice *layout = &world->lattice;
    if ((!layout->is_sparse && !make_drafts(world)) ||
        !ng_obstacles_create(&world->obstacles, &world->allocator, layout, world->expected_obstacles) ||
        !NG_APPEND(&world->allocator, world->pending, edit_of_everything(world)))
        return NG_OUT_OF_MEMORY(error);
    world->pending_work = bounds_size(lattice_bounds(layout)) + 1;

    if (world_has_sphere_grid(world)) {
        NG_TRY(ng_grid_attach(world, ng_probe_of_sphere(layout, world->unwalkable), &world->own_grid, error));
        ng_grid_begin_summary(world->own_grid);
    }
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
    ng_release(&allocator, world->tile_births);
    ng_release(&allocator, world->tile_factors);
    ng_release(&allocator, world->draft.words);
    ng_release(&allocator, world->draft_row.words);
    ng_release(&allocator, world->draft_costs);
    ng_release(&allocator, world->links.slots.items);
    ng_release(&allocator, world->draft_levels);
    ng_release(&allocator, world->pending.items);
    ng_release(&allocator, world->ground_moves.entries);
    world->ground_moves = (ground_move_log){0};
    ng_release(&allocator, world->solid_moves.ids);
    world->solid_moves = (solid_move_log){0};
    world->is_destroyed = true;
    ng_world_share(&(const ng_world *){world}, NULL);
}

ng_status ng_grid_attach_body(ng_world *world, const ng_agent *agent, ng_grid **grid, ng_error *error) {
    probe body;
    NG_TRY(ng_probe_of_agent(&body, agent, &world->lattice, world->unwalkable, world->ground, error));
    NG_TRY(ng_grid_attach(world, body, grid, error));
    ng_grid_begin_summary(*grid);
    ng_agent_import(&(*grid)->agent, agent, NULL);
    (*grid)->agent.step = ng_agent_step(&(*grid)->agent, world->ground);
    return NG_OK;
}

ng_status ng_world_add_grid(ng_world *world, const ng_agent *agent, const sheet_assignment *past, ng_grid **grid,
                            ng_error *error) {
    ng_grid *made;
    NG_TRY(ng_grid_attach_body(world, agent, &made, error));
    ng_status status = NG_OK;
    if (world->ground)
        status = ng_grid_reground(made, lattice_bounds(&world->lattice), past, error);
    else
        ng_grid_remap(made, edit_of_everything(world));
    if (status == NG_OK && !(ng_grid_reserve_links(made) && ng_grid_relink(made, NULL, 0)))
        status = NG_OUT_OF_MEMORY(error);
    if (status != NG_OK) {
        ng_grid_free(made);
        return status;
    }
    ng_grid_update_derived(made);
    *grid = made;
    return NG_OK;
}

void ng_grid_destroy(ng_grid *grid) {
    if (grid && grid != grid->world->own_grid) ng_grid_free(grid);
}
