#include "clearance/line_shapes.h"

/* In cells. A line at exactly its radius is clear; one of no radius must miss by this much. */
#define ROUNDING 1e-7

typedef struct sweep {
    const ng_grid *grid;
    vec2 from, to;
    double radius;
    bool from_under; /* The start may be under an overhang, which then counts only where it meets the plane. */
} sweep;

/* The furthest x towards `side` of the swept disc, among the rows from z = low to z = high. */
static double swept_extreme(const sweep *self, double low, double high, double side) {
    vec2 along = vec2_unit(vec2_sub(self->to, self->from));
    double furthest = -INFINITY;
    for (int end = 0; end < 2; end++) {
        vec2 center = end ? self->to : self->from;
        double offset = center.z - ng_clamp(center.z, low, high),
               squared = self->radius * self->radius - offset * offset;
        if (squared >= 0) furthest = NG_MAX(furthest, side * center.x + sqrt(squared));
        if (along.z == 0) continue;
        /* The flank on that side, where it crosses this border of the rows. */
        vec2 flank =
            vec2_along(self->from, (vec2){along.z, -along.x}, along.z > 0 ? side * self->radius : -side * self->radius);
        double t = ((end ? high : low) - flank.z) / (self->to.z - self->from.z);
        if (t >= 0 && t <= 1) furthest = NG_MAX(furthest, side * (flank.x + t * (self->to.x - self->from.x)));
    }
    return side * furthest;
}

static bool hits_tiles(const sweep *self) {
    const bitmap *tiles = &self->grid->world->blocked_tiles;
    if (!tiles->words) return false;
    cell_bounds cells =
        bounds_intersect(bounds_around(self->from, self->to, self->radius), lattice_bounds(grid_lattice(self->grid)));
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint64_t *row = bitmap_row(tiles, k);
        if (ng_bits_next(row, cells.first_i, cells.last_i, true) > cells.last_i) continue;
        int32_t first = floor_cell(swept_extreme(self, k, k + 1, -1)),
                last = floor_cell(swept_extreme(self, k, k + 1, 1));
        last = NG_MIN(last, cells.last_i);
        if (ng_bits_next(row, NG_MAX(first, cells.first_i), last, true) <= last) return true;
    }
    return false;
}

static bool is_within(vec2 point, vec2 extent, double inset) {
    return point.x >= inset && point.z >= inset && point.x <= extent.x - inset && point.z <= extent.z - inset;
}

static bool has_both_ends_within(const sweep *self, double inset) {
    vec2 extent = lattice_extent(grid_lattice(self->grid));
    return is_within(self->from, extent, inset) && is_within(self->to, extent, inset);
}

static bool misses_bounds(const sweep *self, cell_bounds bounds) {
    vec2 low = {bounds.first_i, bounds.first_k}, high = {bounds.last_i + 1, bounds.last_k + 1};
    double reach = vec2_distance(low, high) / 2 + self->radius;
    return ng_point_segment_distance_squared(vec2_mix(low, high, 0.5), self->from, self->to) > reach * reach;
}

static bool hits_obstacle(const sweep *self, const ng_obstacle *obstacle) {
    solid shape;
    footprint outline;
    solid_init(&shape, obstacle, grid_lattice(self->grid));
    if (!ng_footprint_init(&outline, &shape, self->grid->probe.heights)) return false;
    if (self->from_under && ng_footprint_distance(&outline, self->from, self->from) < self->radius &&
        !ng_footprint_init(&outline, &shape, (band){0, 0}))
        return false;
    return ng_footprint_distance(&outline, self->from, self->to) < self->radius;
}

/* A long line is looked up in pieces, since its bounding box holds mostly obstacles that are far from it. */
static bool hits_obstacles(const sweep *self) {
    const ng_grid *grid = self->grid;
    if (grid->world->obstacles.count == 0) return false;
    /* Bounds are clamped to the grid, so they can rule an obstacle out only for a line that is inside too. */
    bool trust_bounds = has_both_ends_within(self, 0);
    int pieces =
        grid->world->obstacles.count < 16 ? 1 : 1 + (int)NG_MIN(vec2_distance(self->from, self->to) / 32, 2048);
    cell_bounds before = EMPTY_BOUNDS;
    for (int piece = 0; piece < pieces; piece++) {
        cell_bounds cells = bounds_around(vec2_mix(self->from, self->to, (double)piece / pieces),
                                          vec2_mix(self->from, self->to, (double)(piece + 1) / pieces), self->radius);
        obstacle_iterator walk = ng_obstacles_near(&grid->world->obstacles, cells);
        for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&walk));) {
            if (!probe_is_blocked_by(&grid->probe, &slot->obstacle) || bounds_overlap(slot->bounds, before)) continue;
            if (!(trust_bounds && misses_bounds(self, slot->bounds)) && hits_obstacle(self, &slot->obstacle))
                return true;
        }
        before = walk.wanted;
    }
    return false;
}

bool ng_line_keeps_clear(const ng_grid *grid, vec2 from, vec2 to, double radius) {
    if (to.x < from.x || (to.x == from.x && to.z < from.z)) NG_SWAP(vec2, from, to);
    sweep line = {grid, from, to, NG_MAX(radius - ROUNDING, ROUNDING), false};
    if ((grid->world->flags & NG_WORLD_EDGE_WALL) && !has_both_ends_within(&line, line.radius)) return false;
    return !hits_tiles(&line) && !hits_obstacles(&line);
}

bool ng_line_crosses_nothing(const ng_grid *grid, vec2 from, vec2 to) {
    sweep line = {grid, from, to, ROUNDING, true};
    return !hits_tiles(&line) && !hits_obstacles(&line);
}

bool ng_point_is_in_solid(const ng_grid *grid, vec2 point, bool may_be_under) {
    sweep spot = {grid, point, point, ROUNDING, may_be_under};
    return hits_tiles(&spot) || hits_obstacles(&spot);
}
