#include "clearance/line_shapes.h"

#include "clearance/sweep.h"

typedef struct line_test {
    sweep line;
    bool from_under;
    footprint *outline; /* Of the last thing tested. */
} line_test;

bool ng_outline_from_under(footprint *made, const ng_grid *grid, const ng_obstacle *obstacle, vec2 point) {
    if (!outline_of(made, grid, obstacle, grid->probe.heights)) return false;
    return ng_footprint_distance(made, point, point) >= LINE_ROUNDING || outline_of(made, grid, obstacle, (band){0, 0});
}

static bool hits_obstacle(void *context, const ng_obstacle *obstacle) {
    const line_test *self = context;
    const sweep *line = &self->line;
    bool is_in_band = self->from_under ? ng_outline_from_under(self->outline, line->grid, obstacle, line->from)
                                       : outline_of(self->outline, line->grid, obstacle, line->grid->probe.heights);
    return is_in_band && ng_footprint_is_within(self->outline, line->from, line->to, line->radius);
}

static bool hits_any_tile(void *context, ng_cell tile) {
    (void)context;
    (void)tile;
    return true;
}

static bool hits_anything(sweep line, bool from_under) {
    footprint outline;
    line_test test = {line, from_under, &outline};
    return ng_sweep_tiles(&line, hits_any_tile, NULL) || ng_sweep_obstacles(&line, hits_obstacle, &test);
}

/* Always testing the same way round is what makes the answer symmetric. */
static sweep sweep_of(const ng_grid *grid, vec2 from, vec2 to, double radius) {
    if (to.x < from.x || (to.x == from.x && to.z < from.z)) NG_SWAP(vec2, from, to);
    return (sweep){grid, from, to, NG_MAX(radius - LINE_ROUNDING, LINE_ROUNDING)};
}

bool ng_line_keeps_clear(const ng_grid *grid, vec2 from, vec2 to, double radius) {
    sweep line = sweep_of(grid, from, to, radius);
    bool is_walled = grid->world->flags & NG_WORLD_EDGE_WALL;
    if (is_walled && NG_MIN(distance_from_edge(grid, from), distance_from_edge(grid, to)) < line.radius) return false;
    return !hits_anything(line, false);
}

bool ng_line_clears_obstacle(const ng_grid *grid, const ng_obstacle *obstacle, vec2 from, vec2 to, double radius) {
    footprint outline;
    line_test test = {sweep_of(grid, from, to, radius), false, &outline};
    return !probe_is_blocked_by(&grid->probe, obstacle) || !hits_obstacle(&test, obstacle);
}

bool ng_point_is_in_solid(const ng_grid *grid, vec2 point, bool may_be_under) {
    return hits_anything((sweep){grid, point, point, LINE_ROUNDING}, may_be_under);
}

/* The straight stretch of blocked tiles that goes on from one in a direction, as far as it is worth following. */
static ng_cell end_of_wall(const ng_world *world, ng_cell tile, int direction) {
    enum { LONGEST = 64 };
    for (int n = 0; n < LONGEST && world_tile_is_blocked(world, cell_step(tile, direction)); n++)
        tile = cell_step(tile, direction);
    return tile;
}

static bool take_wall_of_tile(void *context, ng_cell tile) {
    const line_test *self = context;
    const ng_world *world = self->line.grid->world;
    cell_bounds row = {end_of_wall(world, tile, WEST).i, tile.k, end_of_wall(world, tile, EAST).i, tile.k};
    cell_bounds column = {tile.i, end_of_wall(world, tile, SOUTH).k, tile.i, end_of_wall(world, tile, NORTH).k};
    ng_footprint_of_cells(self->outline, bounds_size(row) >= bounds_size(column) ? row : column);
    return true;
}

bool ng_line_meets_solid(const ng_grid *grid, vec2 from, vec2 to, footprint *met) {
    line_test test = {{grid, from, to, LINE_ROUNDING}, true, met};
    return ng_sweep_tiles(&test.line, take_wall_of_tile, &test) || ng_sweep_obstacles(&test.line, hits_obstacle, &test);
}
