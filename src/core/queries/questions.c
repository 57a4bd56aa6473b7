/* What can be asked of a grid without a search. */
#include "core/mapping/mapper.h"
#include "core/mapping/painter.h"
#include "core/queries/clearance.h"
#include "core/queries/ends.h"
#include "core/queries/ground/heights.h"

int32_t ng_grid_is_walkable(const ng_grid *grid, ng_vec3 point) {
    table_cell cell;
    return grid && ng_cell_of_end(grid, point, &cell) && map_is_walkable(&grid->map, cell);
}

static bool blocks(const ng_grid *grid, const obstacle_slot *slot, table_cell cell) {
    return slot && ng_obstacle_blocks(grid, &slot->obstacle, cell);
}

int32_t ng_grid_is_blocked_by(const ng_grid *grid, ng_vec3 point, ng_obstacle_id id) {
    table_cell cell;
    return grid && ng_cell_of_end(grid, point, &cell) &&
           blocks(grid, ng_obstacles_find(&grid->world->obstacles, id), cell);
}

ng_obstacle_id ng_grid_blocker(const ng_grid *grid, ng_vec3 point) {
    table_cell cell;
    if (!grid || !ng_cell_of_end(grid, point, &cell) || map_is_walkable(&grid->map, cell)) return 0;
    const obstacles *all = &grid->world->obstacles;
    obstacle_iterator near = ng_solids_near(
        all, bounds_grow(bounds_of_cell(lattice_cell_of(grid->map.stack, cell)), ceil_cell(grid->probe.radius)));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if (blocks(grid, slot, cell)) return ng_obstacles_id(all, slot);
    }
    return 0;
}

static ng_status check_pair(const ng_grid *grid, ng_vec3 from, ng_vec3 to, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_point(from, INFINITY, "from", error));
    return ng_check_point(to, INFINITY, "to", error);
}

ng_status ng_grid_can_reach(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals, int32_t *reaches,
                            ng_error *error) {
    NG_TRY(check_pair(grid, from, to, error));
    NG_TRY(ng_check_diagonals(diagonals, grid, error));
    NG_REQUIRE(reaches, error);
    query_end a = ng_locate_end(grid, grid_point_of(grid, from), 0);
    query_end b = ng_locate_end(grid, grid_point_of(grid, to), 0);
    bool are_ready = a.state == END_READY && b.state == END_READY;
    uint32_t own = are_ready ? regions_label(&grid->regions, a.cell, diagonals) : 0;
    uint32_t wanted = are_ready ? regions_label(&grid->regions, b.cell, diagonals) : 0;
    if (own == wanted || grid_region_graph(grid, diagonals)->count == 0) {
        *reaches = are_ready && own == wanted;
        return NG_OK;
    }
    region_set onward = {0};
    bool ok = ng_reach_from(&onward, &grid->world->allocator, grid_region_graph(grid, diagonals), own);
    if (ok) *reaches = ng_reach_holds(&onward, wanted);
    ng_reach_destroy(&onward, &grid->world->allocator);
    return ok ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_grid_line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, int32_t *clear, ng_error *error) {
    NG_TRY(check_pair(grid, from, to, error));
    NG_REQUIRE(clear, error);
    ng_vec3 start = grid_point_of(grid, from);
    ng_vec3 end = grid_point_of(grid, to);
    *clear = ng_world_cell_at(grid->world, from, NULL) && ng_world_cell_at(grid->world, to, NULL) &&
             ng_put_on_ground(grid, &start) && ng_put_on_ground(grid, &end) &&
             grid_line_is_clear(grid, start, end, NG_DIAGONALS_STRICT);
    return NG_OK;
}

ng_status ng_grid_nearest_walkable(const ng_grid *grid, ng_vec3 point, double distance, ng_vec3 *nearest,
                                   int32_t *found, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_point(point, INFINITY, "point", error));
    NG_TRY(ng_check_range(distance, 0, INFINITY, "distance", error));
    NG_REQUIRE(nearest, error);
    NG_REQUIRE(found, error);
    const lattice *layout = grid_lattice(grid);
    table_cell cell;
    *found = ng_nearest_cell(ng_snap_scan(grid, grid_point_of(grid, point)), distance / layout->cell_size, &cell);
    if (*found) *nearest = lattice_point_in_world(layout, grid_center_of(grid, cell));
    return NG_OK;
}
