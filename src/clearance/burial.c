#include "clearance/burial.h"

#include "clearance/clearance.h"
#include "clearance/line_shapes.h"
#include "clearance/sweep.h"

typedef struct exit_test {
    const burial *buried;
    sweep line;
} exit_test;

/* How far the line must keep from something that is `distance` from the buried point. */
static double room_needed(const exit_test *self, double distance) {
    if (distance >= self->line.radius) return self->line.radius;
    return self->buried->may_brush ? LINE_ROUNDING : NG_MAX(distance - LINE_ROUNDING, LINE_ROUNDING);
}

static bool is_in_the_way(const exit_test *self, const footprint *outline) {
    double distance = ng_footprint_distance(outline, self->buried->point, self->buried->point);
    if (distance < LINE_ROUNDING) return false;
    return ng_footprint_distance(outline, self->line.from, self->line.to) < room_needed(self, distance);
}

static bool obstacle_is_in_the_way(void *context, const ng_obstacle *obstacle) {
    const exit_test *self = context;
    const ng_grid *grid = self->line.grid;
    footprint outline;
    bool is_in_band = clearance_of(grid)->follows_shapes
                          ? outline_of(&outline, grid, obstacle, grid->probe.heights)
                          : ng_outline_from_under(&outline, grid, obstacle, self->buried->point);
    return is_in_band && is_in_the_way(self, &outline);
}

static bool tile_is_in_the_way(void *context, ng_cell tile) {
    const exit_test *self = context;
    const burial *buried = self->buried;
    uint32_t birth = world_tile_birth(buried->grid->world, tile);
    if (buried->is_in_tile && birth >= buried->first_birth && birth <= buried->last_birth) return false;
    footprint outline;
    ng_footprint_of_cells(&outline, bounds_of_cell(tile));
    double distance = ng_footprint_distance(&outline, buried->point, buried->point);
    /* One who stands on a tile's very border may leave it, and does not count as under it. */
    vec2 from = distance < LINE_ROUNDING ? vec2_mix(self->line.from, self->line.to, 0.01) : self->line.from;
    return ng_footprint_distance(&outline, from, self->line.to) < room_needed(self, distance);
}

bool ng_line_leads_out(const burial *self, vec2 from, vec2 to) {
    const ng_grid *grid = self->grid;
    exit_test test = {self, {grid, from, to, NG_MAX(grid->probe.body_radius - LINE_ROUNDING, LINE_ROUNDING)}};
    bool is_walled = grid->world->flags & NG_WORLD_EDGE_WALL;
    if (is_walled && distance_from_edge(grid, to) < room_needed(&test, distance_from_edge(grid, self->point)))
        return false;
    return !ng_sweep_tiles(&test.line, tile_is_in_the_way, &test) &&
           !ng_sweep_obstacles(&test.line, obstacle_is_in_the_way, &test);
}
