#include "core/queries/depenetration.h"

#include "core/queries/clearance.h"
#include "core/queries/flat/shape_lines.h"
#include "core/queries/sweep.h"
#include "core/world/rays.h"

typedef struct exit_test {
    const solid_overlap *buried;
    sweep line;
} exit_test;

/* How far the line must keep from something that is `distance` from the buried point. */
static double room_needed(const exit_test *self, double distance) {
    if (distance >= self->line.radius) return self->line.radius;
    return self->buried->may_brush ? LINE_ROUNDING : NG_MAX(distance - LINE_ROUNDING, LINE_ROUNDING);
}

static bool is_in_the_way(const exit_test *self, const footprint *outline) {
    double distance = ng_footprint_distance(outline, from_above(self->buried->point), from_above(self->buried->point));
    if (distance < LINE_ROUNDING) return false;
    return ng_footprint_distance(outline, self->line.from, self->line.to) < room_needed(self, distance);
}

static bool part_is_in_the_way(void *context, convex_part part) {
    const exit_test *self = context;
    footprint outline;
    bool is_in_band = rules_of(self->line.grid)->has_body
                          ? outline_of_part(&outline, part, self->line.heights)
                          : ng_outline_from_under(&outline, part, self->line.heights, from_above(self->buried->point));
    return is_in_band && is_in_the_way(self, &outline);
}

static bool obstacle_is_in_the_way(void *context, const ng_obstacle *obstacle) {
    const exit_test *self = context;
    const ng_grid *grid = self->line.grid;
    ng_vec3 middle = raised(self->buried->point, (grid->probe.heights.low + grid->probe.heights.high) / 2);
    if (obstacle->mesh && ng_obstacle_holds(obstacle, grid_lattice(grid), middle)) return false;
    return ng_sweep_parts_of(&self->line, obstacle, part_is_in_the_way, context);
}

static bool tile_is_in_the_way(void *context, ng_cell tile) {
    const exit_test *self = context;
    const solid_overlap *buried = self->buried;
    uint32_t birth = world_tile_birth(buried->grid->world, tile);
    if (buried->is_in_tile && birth >= buried->first_birth && birth <= buried->last_birth) return false;
    footprint outline;
    ng_footprint_of_cells(&outline, bounds_of_cell(tile));
    double distance = ng_footprint_distance(&outline, from_above(buried->point), from_above(buried->point));
    /* One who stands on a tile's very border may leave it, and does not count as under it. */
    vec2 from = distance < LINE_ROUNDING ? vec2_mix(self->line.from, self->line.to, 0.01) : self->line.from;
    return ng_footprint_distance(&outline, from, self->line.to) < room_needed(self, distance);
}

bool ng_put_on_buried_ground(const ng_grid *grid, ng_vec3 *point, double slack) {
    if (!grid_is_on_ground(grid)) return true;
    ground_column found =
        ng_ground_column(grid->world, from_above(*point), point->y, (band){point->y - slack, point->y + slack});
    if (!found.below.slot && !found.above.slot) return false;
    point->y = point->y - found.below.height <= found.above.height - point->y ? found.below.height : found.above.height;
    return true;
}

/* For a line that is short enough for the ground to be about level. */
static bool piece_leads_out(const solid_overlap *self, ng_vec3 from, ng_vec3 to) {
    const ng_grid *grid = self->grid;
    exit_test test = {self, sweep_of(grid, from_above(from), from_above(to),
                                     NG_MAX(grid->probe.body_radius - LINE_ROUNDING, LINE_ROUNDING))};
    test.line.layers |= grid->world->ground;
    test.line.heights.low += NG_MAX(from.y, to.y);
    test.line.heights.high += NG_MAX(from.y, to.y);
    bool is_walled = grid->world->flags & NG_WORLD_EDGE_WALL;
    if (is_walled &&
        distance_from_edge(grid, test.line.to) < room_needed(&test, distance_from_edge(grid, from_above(self->point))))
        return false;
    return !ng_sweep_tiles(&test.line, tile_is_in_the_way, &test) &&
           !ng_sweep_obstacles(&test.line, obstacle_is_in_the_way, &test);
}

bool ng_line_leads_out(const solid_overlap *self, ng_vec3 from, ng_vec3 to) {
    const ng_grid *grid = self->grid;
    if (!grid_is_on_ground(grid)) return piece_leads_out(self, from, to);
    double rise = limits_rise_within(&grid->probe.limits, 1);
    int32_t pieces = 1 + floor_cell(distance_from_above(from, to));
    ng_vec3 at = from;
    for (int32_t n = 1; n <= pieces; n++) {
        ng_vec3 next = at_height(from_above(vec3_mix(from, to, (double)n / pieces)), at.y);
        if (!ng_put_on_buried_ground(grid, &next, rise) || !piece_leads_out(self, at, next)) return false;
        at = next;
    }
    return fabs(at.y - to.y) <= rise;
}
