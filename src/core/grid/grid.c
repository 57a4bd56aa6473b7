#include "core/grid/grid.h"

#include "core/cells/cell_map.h"

static bool make_flat_tables(ng_grid *grid) {
    const ng_world *world = grid->world;
    bool needs_costs = world->uses_costs || grid->probe.margin > 0;
    bool is_made = ng_cell_map_create(&grid->map, &world->allocator, world->lattice.width, world->lattice.depth) &&
                   ng_regions_create(&grid->regions, &world->allocator, world->lattice.width, world->lattice.depth) &&
                   (!needs_costs || ng_factors_reserve(&grid->map, &world->allocator));
    grid->map.edges = &grid->edges;
    return is_made;
}

ng_status ng_grid_attach(ng_world *world, probe tested_by, ng_grid **grid, ng_error *error) {
    const ng_allocator *allocator = &world->allocator;
    ng_grid *made = ng_allocate_zeroed(allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    made->world = world;
    made->shares = 1;
    ng_world_share(&(const ng_world *){NULL}, world);
    made->probe = tested_by;

    made->changes.forgotten.cells = lattice_bounds(&world->lattice);
    made->changes.forgotten.kinds = CHANGE_CELLS | probe_shape_change(&tested_by);
    ng_grid **end = &world->grids;
    while (*end) end = &(*end)->next;
    *end = made;
    size_t cell_count = (size_t)bounds_size(lattice_bounds(&world->lattice));
    bool needs_levels = tested_by.margin > 0 && !world->lattice.is_sparse;
    if (needs_levels && !world->draft_levels) world->draft_levels = ng_allocate(allocator, cell_count, 1);
    bool has_levels = !needs_levels || world->draft_levels;
    if (!has_levels || (!world->ground && !world->lattice.is_sparse && !make_flat_tables(made))) {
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
    ng_terrain_destroy(grid->terrain, allocator);
    for (derived_kind kind = 0; kind < DERIVED_KINDS; kind++) ng_grid_keep_derived(grid, kind, NULL);
    ng_link_edges_destroy(&grid->edges, allocator);
    ng_release(allocator, grid->attachments.items);
    grid->sparse = NULL;
    grid->is_destroyed = true;
    grid->world->destroyed_grids++;
    ng_grid_share(&(const ng_grid *){grid}, NULL);
}

void ng_grid_share(const ng_grid **holder, const ng_grid *grid) {
    ng_grid *old = (ng_grid *)*holder;
    if (old == grid) return;
    if (grid) add_to_shared(&((ng_grid *)grid)->shares, 1);
    *holder = grid;
    if (!old || add_to_shared(&old->shares, -1) > 0) return;
    const ng_world *world = old->world;
    ng_release(&world->allocator, old);
    ng_world_share(&world, NULL);
}

ng_status ng_grid_check_alive(const ng_grid *grid, ng_error *error) {
    if (!grid->is_destroyed) return NG_OK;
    return NG_FAIL(error, NG_ERROR_STATE, "its %s has been destroyed", grid->world->is_destroyed ? "world" : "grid");
}

ng_status ng_grid_check_ready(const ng_grid *grid, ng_error *error) {
    NG_REQUIRE(grid, error);
    NG_TRY(ng_grid_check_alive(grid, error));
    return ng_world_check_ready(grid->world, error);
}

ng_status ng_grid_check_cells(const ng_grid *grid, const char *what, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    return ng_lattice_check_dense(grid_lattice(grid), what, error);
}

const ng_world *ng_grid_world(const ng_grid *grid) {
    return grid ? grid->world : NULL;
}

ng_grid *ng_world_next_grid(ng_world *world, const ng_grid *grid) {
    if (!world) return NULL;
    return grid ? grid->next : world->grids;
}

void ng_grid_keep_derived(ng_grid *grid, derived_kind kind, derived *kept) {
    derived *old = grid_derived(grid, kind);
    if (old) old->destroy(old, &grid->world->allocator);
    grid->derived[kind] = kept;
}

void ng_grid_update_derived(ng_grid *grid) {
    for (derived_kind kind = 0; kind < DERIVED_KINDS; kind++) {
        derived *each = grid_derived(grid, kind);
        if (each && each->follow(each, grid))
            each->cursor = grid->changes.now;
        else
            ng_grid_keep_derived(grid, kind, NULL);
    }
}

/* The cells of the lattice that have a walkable floor. */
static int64_t count_open_cells(const cell_map *map) {
    if (map->walkable_count == 0 || map_sheet_count(map) == 1) return map->walkable_count;
    int64_t count = 0;
    for (int32_t k = 0; k <= map_sheet(map, 0).last_k; k++) {
        for (int32_t word = 0; word < map->walkable.row_words; word++) {
            uint64_t open = 0;
            for (int32_t n = 0; n < map_sheet_count(map); n++) {
                sheet each = map_sheet(map, n);
                if (k >= each.first_k && k <= each.last_k) open |= bitmap_row(&map->walkable, k + each.shift)[word];
            }
            count += count_bits(open);
        }
    }
    return count;
}

int32_t ng_grid_get_agent(const ng_grid *grid, ng_agent *agent, size_t size) {
    if (!grid || grid->probe.kind == PROBE_SPHERE) return 0;
    ng_struct_export(agent, size, &grid->agent, sizeof grid->agent);
    return 1;
}

void ng_grid_get_info(const ng_grid *grid, ng_grid_info *info, size_t size) {
    ng_grid_info ours = {0};
    if (grid) {
        const cell_map *map = &grid->map;
        ours.blocked_cells = (uint64_t)(bounds_size(lattice_bounds(grid_lattice(grid))) - count_open_cells(map));
        ours.walkable_floors = (uint64_t)map->walkable_count;
        ours.min_cost = map->costs.low;
        ours.max_cost = map->costs.high;
    }
    for (derived_kind kind = 0; grid && kind < DERIVED_KINDS; kind++) {
        const derived *each = grid_derived(grid, kind);
        if (each && each->describe) each->describe(each, &ours);
    }
    ng_struct_export(info, size, &ours, sizeof ours);
}

uint32_t ng_grid_changes(const ng_grid *grid, uint64_t since, ng_change *changes, uint32_t capacity) {
    if (!grid || !changes || capacity == 0) return 0;
    change_iterator news = ng_changes_since(&grid->changes, ng_cursor_at_revision(&grid->changes, since));
    bool missed_some = news.missed_some;
    uint32_t written = 0;
    for (const change *next; (next = ng_next_change(&news));) {
        change entry = *next;
        if (missed_some) entry.revision = grid->world->revision;
        if (written == capacity) {
            written--;
            entry.cells = bounds_union(entry.cells, bounds_of_rect(changes[written].cells));
            entry.kinds |= changes[written].kinds;
        }
        changes[written++] = (ng_change){entry.revision, rect_of_bounds(entry.cells), entry.kinds, 0};
    }
    return written;
}

bool ng_obstacle_blocks(const ng_grid *grid, const ng_obstacle *obstacle, table_cell cell) {
    if (!probe_is_blocked_by(&grid->probe, obstacle)) return false;
    mapper how = mapper_of(grid, map_sheet_number(&grid->map, cell), false);
    ng_cell place = lattice_cell_of(grid->map.stack, cell);
    uint64_t words[2] = {1, 0};
    paint_job job = paint_job_of(&how, bounds_of_cell(place), (canvas){words, 2, place});
    ng_block_cells(&job, obstacle);
    return words[0] == 0;
}
