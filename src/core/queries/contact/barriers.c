#include "core/queries/contact/barriers.h"

#include "core/mapping/floor_painter.h"
#include "core/mapping/ground/boundary_segments.h"
#include "core/queries/flat/shape_lines.h"
#include "core/queries/ground/tops.h"
#include "core/queries/sparse/locate.h"
#include "core/queries/sweep.h"

#include <navgrid/ground.h>

/* In cells. A point keeps this far from blocked cells and the edge, so that it is plainly in a walkable one. */
#define POINT_ROOM (1.0 / 256)
/* Boundary points are up to a diagonal apart, so nothing passes between discs of this radius round them. */
#define BOUNDARY_FENCE 0.71

typedef struct barrier_visit {
    const barrier_search *search;
    sweep line;
    barrier found;
    footprint outline;
} barrier_visit;

/* In cells. A line along the border of a tile that is not loaded is not in it. */
#define UNLOADED_INSET 0.01

/* As ng_outline_for_floor, by the true ground under the part's nearest point. */
static bool outline_on_true_ground(footprint *made, const ng_grid *grid, ng_vec3 from, convex_part part,
                                   double distance) {
    outline_of_part(made, part, EVERY_HEIGHT);
    vec2 nearest = ng_footprint_nearest(made, from_above(from));
    double apart = vec2_distance(nearest, from_above(from));
    if (apart > distance) return false;
    const walk_limits *body = &grid->probe.limits;
    double rise = limits_rise_within(body, apart);
    ground_top top = highest_top_within(grid, nearest,
                                        (band){from.y - rise, from.y + NG_MIN(rise, (body->height + body->step) / 2)});
    vec2 gradient = top.slot ? vec2_scale(from_above(top.normal), -1 / top.normal.y) : (vec2){0, 0};
    double level = top.slot ? top.height : from.y;
    if (vec2_is_zero(gradient) || !(vec2_length(gradient) <= body->gradient))
        return outline_of_part(made, part, (band){level + grid->probe.heights.low, level + grid->probe.heights.high});
    level -= vec2_dot(gradient, nearest);
    return outline_on_slope(made, part, (band){level + grid->probe.heights.low, level + grid->probe.heights.high},
                            gradient);
}

static bool offer_part(void *context, convex_part part) {
    barrier_visit *self = context;
    const ng_grid *grid = self->search->grid;
    double reach = self->line.radius + vec2_distance(self->line.from, self->line.to) + 3;
    bool is_in_the_way;
    if (!grid_is_on_ground(grid))
        is_in_the_way = outline_of_part(&self->outline, part, self->line.heights);
    else if (grid->sparse)
        is_in_the_way = outline_on_true_ground(&self->outline, grid, self->search->from, part, reach);
    else
        is_in_the_way =
            ng_outline_for_floor(&self->outline, grid->terrain, &grid->probe, self->search->floor, part, reach);
    if (is_in_the_way) self->search->visit(self->search->context, &self->found);
    return false;
}

static bool offer_obstacle(void *context, const ng_obstacle *obstacle) {
    barrier_visit *self = context;
    self->found.met = NG_MET_OBSTACLE;
    self->found.obstacle = obstacle;
    return ng_sweep_parts_of(&self->line, obstacle, offer_part, self);
}

static bool offer_tile(void *context, ng_cell tile) {
    barrier_visit *self = context;
    self->found.met = world_tile_is_blocked(self->search->grid->world, tile) ? NG_MET_TILE : NG_MET_OBSTACLE;
    self->found.obstacle = NULL;
    ng_footprint_of_cells(&self->outline, bounds_of_cell(tile));
    self->search->visit(self->search->context, &self->found);
    return false;
}

static void offer_blocked_cells(barrier_visit *self) {
    const cell_map *map = &self->search->grid->map;
    cell_bounds cells =
        bounds_intersect(bounds_around(self->line.from, self->line.to, self->line.radius), map_bounds(map));
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint64_t *row = bitmap_row(&map->walkable, k);
        for (int32_t i = cells.first_i; (i = ng_bits_next(row, i, cells.last_i, false)) <= cells.last_i; i++) {
            double reach = self->line.radius + BOUNDARY_FENCE;
            if (ng_point_segment_distance_squared(center_of((ng_cell){i, k}), self->line.from, self->line.to) <
                reach * reach)
                offer_tile(self, (ng_cell){i, k});
        }
    }
}

static void offer_boundary_segment(void *context, vec2 from, vec2 to, uint32_t reason) {
    barrier_visit *self = context;
    if (self->search->is_ray && reason == NG_PLACE_NEAR_WALL) return;
    footprint_of_segment(&self->outline, from, to);
    self->found.met = reason == NG_PLACE_NEAR_LEDGE ? NG_MET_LEDGE : NG_MET_OBSTACLE;
    if (reason == NG_PLACE_NEAR_SLOPE) self->found.met = NG_MET_SLOPE;
    self->search->visit(self->search->context, &self->found);
}

static void offer_boundary_point(void *context, vec2 point, uint32_t reason) {
    offer_boundary_segment(context, point, point, reason);
}

/* The padding of a point is for the gaps between points, which a segment has only beyond its ends. */
static void offer_segment_and_ends(void *context, vec2 from, vec2 to, uint32_t reason) {
    barrier_visit *self = context;
    const double padding = self->found.padding;
    const double reach = padding + self->search->slack;
    for (int end = 0; end < 2 - vec2_equal(from, to); end++) {
        if (ng_point_segment_distance_squared(end ? to : from, self->line.from, self->line.to) <= reach * reach)
            offer_boundary_point(self, end ? to : from, reason);
    }
    self->found.padding = padding_of_segments(&self->search->grid->probe.limits);
    if (!vec2_equal(from, to)) offer_boundary_segment(self, from, to, reason);
    self->found.padding = padding;
}

static void offer_boundary(barrier_visit *self) {
    const barrier_search *search = self->search;
    const ng_grid *grid = search->grid;
    self->found = (barrier){.outline = &self->outline,
                            .padding = search->is_ray ? BOUNDARY_FENCE : grid->probe.limits.min_clearance - TOUCH / 2,
                            .is_boundary = true};
    double reach = self->found.padding + search->slack;
    if (grid->sparse)
        ng_visit_boundary_segments(grid, search->from, search->to, reach,
                                   search->is_ray ? offer_boundary_segment : offer_segment_and_ends, self);
    else
        ng_visit_boundary(&grid->terrain->boundary, &grid->probe.limits, search->from, search->to, reach,
                          offer_boundary_point, self);
}

/* False if the tile is loaded. */
static bool outline_unloaded(footprint *made, const ng_grid *grid, uint32_t number) {
    if (grid->sparse->states[number].is_loaded) return false;
    cell_bounds cells = cells_of_tile(sparse_tiles(grid), grid_lattice(grid), number);
    ng_footprint_of_cells(made, cells);
    for (int n = 0; n < made->count; n++) {
        made->points[n].x += made->points[n].x == cells.first_i ? UNLOADED_INSET : -UNLOADED_INSET;
        made->points[n].z += made->points[n].z == cells.first_k ? UNLOADED_INSET : -UNLOADED_INSET;
    }
    return true;
}

bool ng_line_meets_unloaded(const ng_grid *grid, vec2 from, vec2 to) {
    if (!has_unloaded_tiles(grid)) return false;
    footprint outline;
    for (tile_iterator each = each_tile_over(sparse_tiles(grid), bounds_around(from, to, 0)); next_tile(&each);) {
        if (outline_unloaded(&outline, grid, each.number) && ng_footprint_is_within(&outline, from, to, LINE_ROUNDING))
            return true;
    }
    return false;
}

/* Two of them side by side must leave no gap, so each is padded by more than its inset. */
static void offer_unloaded(barrier_visit *self) {
    const barrier_search *search = self->search;
    self->found = (barrier){.outline = &self->outline, .padding = 2 * UNLOADED_INSET, .met = NG_MET_EDGE};
    cell_bounds near = bounds_around(self->line.from, self->line.to, search->slack + self->found.padding);
    for (tile_iterator each = each_tile_over(sparse_tiles(search->grid), near); next_tile(&each);) {
        if (outline_unloaded(&self->outline, search->grid, each.number)) search->visit(search->context, &self->found);
    }
}

void ng_visit_barriers(const barrier_search *search) {
    const ng_grid *grid = search->grid;
    bool is_on_cells = grid->probe.kind == PROBE_SPHERE && !search->is_ray;
    double padding = search->is_ray ? LINE_ROUNDING : grid->probe.body_radius;
    barrier_visit self;
    self.search = search;
    self.found = (barrier){.outline = &self.outline, .padding = is_on_cells ? POINT_ROOM : padding};
    self.line = sweep_of(grid, from_above(search->from), search->to, self.found.padding + search->slack);
    if (is_on_cells) {
        offer_blocked_cells(&self);
        return;
    }
    if (grid_is_on_ground(grid)) {
        double rise =
            limits_rise_within(&grid->probe.limits, self.line.radius + vec2_distance(self.line.from, self.line.to) + 1);
        self.line.heights =
            (band){search->from.y + self.line.heights.low - rise, search->from.y + self.line.heights.high + rise};
    }
    ng_sweep_tiles(&self.line, offer_tile, &self);
    if (self.line.layers) ng_sweep_obstacles(&self.line, offer_obstacle, &self);
    if (grid_is_on_ground(grid)) offer_boundary(&self);
    if (has_unloaded_tiles(grid)) offer_unloaded(&self);
}

fence ng_fence_of(const ng_grid *grid, bool is_ray) {
    const lattice *layout = grid_lattice(grid);
    vec2 extent = lattice_extent(layout);
    bool is_walled = !is_ray && (grid->world->flags & NG_WORLD_EDGE_WALL);
    double inset = is_walled ? NG_MAX(grid->probe.body_radius, POINT_ROOM) : 0;
    return (fence){{inset, inset}, {NG_MIN(extent.x - inset, layout->width), NG_MIN(extent.z - inset, layout->depth)}};
}
