/* A grid's life, and the probe that an agent makes. */
#include "world/world.h"

static const ng_agent default_agent = {
    .struct_size = sizeof(ng_agent), .radius = 0.5, .height = 2, .step = 0.05, .unwalkable = NG_ALL_LAYERS};

void ng_agent_init(ng_agent *agent, size_t size) {
    ng_struct_export(agent, size, &default_agent, sizeof default_agent);
}

static ng_status import_agent(ng_agent *ours, const ng_agent *theirs, ng_error *error) {
    *ours = default_agent;
    NG_TRY(ng_struct_import(ours, sizeof *ours, theirs, "agent", error));
    NG_TRY(ng_check_flags(ours->flags, NG_AGENT_OWN_LAYERS, "flags", error));
    NG_TRY(ng_check_flags(ours->reserved, 0, "reserved", error));
    NG_TRY(ng_check_positive(ours->radius, NG_MAX_LENGTH, "radius", error));
    NG_TRY(ng_check_positive(ours->height, NG_MAX_LENGTH, "height", error));
    NG_TRY(ng_check_range(ours->step, 0, NG_MAX_LENGTH, "step", error));
    NG_TRY(ng_check_range(ours->margin, 0, NG_MAX_LENGTH, "margin", error));
    if (ours->step >= ours->height)
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "step (%g) must be less than height (%g)", ours->step, ours->height);
    if (ours->unwalkable != NG_ALL_LAYERS && !(ours->flags & NG_AGENT_OWN_LAYERS))
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "unwalkable is set, but flags lacks NG_AGENT_OWN_LAYERS");
    return NG_OK;
}

ng_status ng_agent_check(const ng_agent *agent, ng_error *error) {
    ng_agent ours;
    return import_agent(&ours, agent, error);
}

/*
 * If two centres a cell apart are both √(r² + ¼) from a shape, the step between them is r from it. At 1/√2 or more, no
 * shape fits between four walkable centres, so a strict diagonal is clear too.
 */
static probe probe_of(const ng_agent *agent, const ng_world *world) {
    const double rounding = 1e-6;
    double cell_size = world->lattice.cell_size, radius = agent->radius / cell_size;
    /* With no step at all, a floor whose top is the plane must still block nothing. */
    double low = agent->step > 0 ? NG_MAX(agent->step / cell_size - rounding, rounding) : TOUCH;
    return (probe){.is_agent = true,
                   .unwalkable = agent->flags & NG_AGENT_OWN_LAYERS ? agent->unwalkable : world->unwalkable,
                   .radius = sqrt(NG_MAX(radius * radius + 0.25, 0.5)) + TOUCH,
                   .body_radius = radius,
                   .margin = agent->margin / cell_size,
                   .heights = {low, NG_MAX(agent->height / cell_size + rounding, low)}};
}

ng_status ng_grid_attach(ng_world *world, probe tested_by, ng_grid **grid, ng_error *error) {
    const ng_allocator *allocator = &world->allocator;
    ng_grid *made = ng_allocate_zeroed(allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    made->world = world;
    made->serial = ++world->grids_made;
    made->probe = tested_by;
    ng_grid **end = &world->grids;
    while (*end) end = &(*end)->next;
    *end = made;
    bool needs_costs = world->uses_costs || tested_by.margin > 0;
    if (!ng_cell_map_create(&made->map, allocator, world->lattice.width, world->lattice.depth) ||
        !ng_regions_create(&made->regions, allocator, world->lattice.width, world->lattice.depth) ||
        (needs_costs && !ng_cell_map_reserve_costs(&made->map, allocator))) {
        ng_grid_free(made);
        return NG_OUT_OF_MEMORY(error);
    }
    *grid = made;
    return NG_OK;
}

void ng_grid_free(ng_grid *grid) {
    const ng_allocator *allocator = &grid->world->allocator;
    ng_grid **link = &grid->world->grids;
    while (*link != grid) link = &(*link)->next;
    *link = grid->next;
    ng_cell_map_destroy(&grid->map, allocator);
    ng_regions_destroy(&grid->regions, allocator);
    landmarks_destroy(grid->index, allocator);
    ng_release(allocator, grid);
}

ng_status ng_grid_create(ng_world *world, const ng_agent *agent, ng_grid **grid, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(grid, error);
    ng_agent ours;
    NG_TRY(import_agent(&ours, agent, error));
    NG_TRY(ng_grid_check_ready(world->grids, error));
    NG_TRY(ng_grid_attach(world, probe_of(&ours, world), grid, error));
    ng_grid_remap(*grid, (edit){lattice_bounds(&world->lattice), EDIT_ALL, NG_ALL_LAYERS});
    return NG_OK;
}

void ng_grid_destroy(ng_grid *grid) {
    if (grid && grid->probe.is_agent) ng_grid_free(grid);
}

ng_status ng_grid_check_ready(const ng_grid *grid, ng_error *error) {
    NG_REQUIRE(grid, error);
    if (grid->world->batch_depth == 0) return NG_OK;
    return NG_FAIL(error, NG_ERROR_STATE, "the world is in a batch of edits; call ng_world_end_batch first");
}

const ng_world *ng_grid_world(const ng_grid *grid) {
    return grid ? grid->world : NULL;
}

void ng_grid_get_info(const ng_grid *grid, ng_grid_info *info, size_t size) {
    ng_grid_info ours = {0};
    if (grid) {
        const cell_map *map = &grid->map;
        ours.blocked_cells = (uint64_t)(bounds_size(map_bounds(map)) - map->walkable_count);
        ours.min_cost = map->costs.low;
        ours.max_cost = map->costs.high;
    }
    if (grid && grid->index) {
        bool serves = grid->index->violations == 0 && (grid->index->every_cell || !map_has_costs(&grid->map));
        ours.preparation = serves ? NG_PREPARED : NG_PREPARED_STALE;
        ours.index_bytes = grid->index->bytes;
    }
    ng_struct_export(info, size, &ours, sizeof ours);
}
