#include "core/queries/contact/barriers.h"

#include "core/mapping/floor_painter.h"
#include "core/queries/flat/shape_lines.h"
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

static bool offer_part(void *context, convex_part part) {
    barrier_visit *self = context;
    const ng_grid *grid = self->search->grid;
    double reach = self->line.radius + vec2_distance(self->line.from, self->line.to) + 3;
    bool is_in_the_way = grid->terrain ? ng_outline_for_floor(&self->outline, grid->terrain, &grid->probe,
                                                              self->search->floor, part, reach)
                                       : outline_of_part(&self->outline, part, self->line.heights);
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

static void offer_boundary_point(void *context, vec2 point, uint32_t reason) {
    barrier_visit *self = context;
    if (self->search->is_ray && reason == NG_PLACE_NEAR_WALL) return;
    self->outline.points[0] = point;
    self->found.met = reason == NG_PLACE_NEAR_LEDGE ? NG_MET_LEDGE : NG_MET_OBSTACLE;
    if (reason == NG_PLACE_NEAR_SLOPE) self->found.met = NG_MET_SLOPE;
    self->search->visit(self->search->context, &self->found);
}

static void offer_boundary(barrier_visit *self) {
    const barrier_search *search = self->search;
    const ng_grid *grid = search->grid;
    self->outline.count = 1;
    self->outline.radius = 0;
    self->outline.tapered = false;
    self->found = (barrier){.outline = &self->outline,
                            .padding = search->is_ray ? BOUNDARY_FENCE : grid->probe.limits.min_clearance - TOUCH / 2,
                            .is_boundary = true};
    ng_visit_boundary(&grid->terrain->boundary, &grid->probe.limits, search->from, search->to,
                      self->found.padding + search->slack, offer_boundary_point, self);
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
    if (grid->terrain) {
        double rise =
            limits_rise_within(&grid->probe.limits, self.line.radius + vec2_distance(self.line.from, self.line.to) + 1);
        self.line.heights =
            (band){search->from.y + self.line.heights.low - rise, search->from.y + self.line.heights.high + rise};
    }
    ng_sweep_tiles(&self.line, offer_tile, &self);
    if (self.line.layers) ng_sweep_obstacles(&self.line, offer_obstacle, &self);
    if (grid->terrain) offer_boundary(&self);
}

fence ng_fence_of(const ng_grid *grid, bool is_ray) {
    const lattice *layout = grid_lattice(grid);
    vec2 extent = lattice_extent(layout);
    bool is_walled = !is_ray && (grid->world->flags & NG_WORLD_EDGE_WALL);
    double inset = is_walled ? NG_MAX(grid->probe.body_radius, POINT_ROOM) : 0;
    return (fence){{inset, inset}, {NG_MIN(extent.x - inset, layout->width), NG_MIN(extent.z - inset, layout->depth)}};
}
