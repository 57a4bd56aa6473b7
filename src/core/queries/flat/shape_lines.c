#include "core/queries/flat/shape_lines.h"

#include "core/queries/sweep.h"

typedef struct line_test {
    sweep line;
    bool from_under;
    footprint *outline; /* Of the last thing tested. */
} line_test;

bool ng_outline_from_under(footprint *made, convex_part part, band heights, vec2 point) {
    if (!outline_of_part(made, part, heights)) return false;
    return ng_footprint_distance(made, point, point) >= LINE_ROUNDING || outline_of_part(made, part, (band){0, 0});
}

static bool hits_part(void *context, convex_part part) {
    const line_test *self = context;
    const sweep *line = &self->line;
    bool is_in_band = self->from_under ? ng_outline_from_under(self->outline, part, line->heights, line->from)
                                       : outline_of_part(self->outline, part, line->heights);
    return is_in_band && ng_footprint_is_within(self->outline, line->from, line->to, line->radius);
}

static bool hits_any_tile(void *context, ng_cell tile) {
    (void)context;
    (void)tile;
    return true;
}

/* Always testing the same way round is what makes the answer symmetric. */
static sweep ordered_sweep(const ng_grid *grid, vec2 from, vec2 to, double radius) {
    if (to.x < from.x || (to.x == from.x && to.z < from.z)) NG_SWAP(vec2, from, to);
    return sweep_of(grid, from, to, NG_MAX(radius - LINE_ROUNDING, LINE_ROUNDING));
}

bool ng_sweep_meets_tile(const sweep *line) {
    return ng_sweep_tiles(line, hits_any_tile, NULL);
}

bool ng_sweep_meets_tile_or_edge(const sweep *line) {
    const ng_grid *grid = line->grid;
    bool is_walled = grid->world->flags & NG_WORLD_EDGE_WALL;
    if (is_walled && NG_MIN(distance_from_edge(grid, line->from), distance_from_edge(grid, line->to)) < line->radius)
        return true;
    return ng_sweep_meets_tile(line);
}

bool ng_line_keeps_clear(const ng_grid *grid, vec2 from, vec2 to, double radius) {
    footprint outline;
    line_test test = {ordered_sweep(grid, from, to, radius), false, &outline};
    return !ng_sweep_meets_tile_or_edge(&test.line) && !ng_sweep_parts(&test.line, hits_part, &test);
}

bool ng_line_clears_obstacle(const ng_grid *grid, const ng_obstacle *obstacle, vec2 from, vec2 to, double radius) {
    footprint outline;
    line_test test = {ordered_sweep(grid, from, to, radius), false, &outline};
    return !probe_is_blocked_by(&grid->probe, obstacle) || !ng_sweep_parts_of(&test.line, obstacle, hits_part, &test);
}

bool ng_point_is_in_solid(const ng_grid *grid, vec2 point, bool may_be_under) {
    footprint outline;
    line_test test = {sweep_of(grid, point, point, LINE_ROUNDING), may_be_under, &outline};
    return ng_sweep_meets_tile(&test.line) || ng_sweep_parts(&test.line, hits_part, &test);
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
    line_test test = {sweep_of(grid, from, to, LINE_ROUNDING), true, met};
    return ng_sweep_tiles(&test.line, take_wall_of_tile, &test) || ng_sweep_parts(&test.line, hits_part, &test);
}
