#include "core/queries/sweep.h"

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

static bool visit_row(const sweep *self, const cell_bounds *cells, int32_t k, tile_visitor *visit, void *context) {
    const uint64_t *row = bitmap_row(&self->grid->world->blocked_tiles, k);
    if (ng_bits_next(row, cells->first_i, cells->last_i, true) > cells->last_i) return false;
    int32_t first = floor_cell(swept_extreme(self, k, k + 1, -1));
    int32_t last = floor_cell(swept_extreme(self, k, k + 1, 1));
    first = NG_MAX(first, cells->first_i);
    last = NG_MIN(last, cells->last_i);
    if (self->from.x <= self->to.x) {
        for (int32_t i = first; (i = ng_bits_next(row, i, last, true)) <= last; i++) {
            if (visit(context, (ng_cell){i, k})) return true;
        }
        return false;
    }
    for (int32_t i = last; (i = ng_bits_previous(row, i, first, true)) >= first; i--) {
        if (visit(context, (ng_cell){i, k})) return true;
    }
    return false;
}

bool ng_sweep_tiles(const sweep *self, tile_visitor *visit, void *context) {
    if (!self->grid->world->blocked_tiles.words) return false;
    cell_bounds cells =
        bounds_intersect(bounds_around(self->from, self->to, self->radius), lattice_bounds(grid_lattice(self->grid)));
    for (int32_t row = 0; row <= cells.last_k - cells.first_k; row++) {
        int32_t k = self->from.z <= self->to.z ? cells.first_k + row : cells.last_k - row;
        if (visit_row(self, &cells, k, visit, context)) return true;
    }
    return false;
}

bool ng_sweep_obstacles(const sweep *self, obstacle_visitor *visit, void *context) {
    const ng_grid *grid = self->grid;
    const obstacles *all = &grid->world->obstacles;
    /* Bounds are clamped to the grid, so they can rule an obstacle out only for a line that is inside too. */
    if (distance_from_edge(grid, self->from) >= 0 && distance_from_edge(grid, self->to) >= 0)
        return ng_visit_solids_along(all, (corridor){self->from, self->to, self->radius, self->layers}, visit, context);
    obstacle_iterator near = ng_solids_near(all, bounds_around(self->from, self->to, self->radius));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if ((self->layers >> slot->obstacle.layer & 1) && visit(context, &slot->obstacle)) return true;
    }
    return false;
}

static bool sweep_mesh(const sweep *self, const ng_obstacle *obstacle, part_visitor *visit, void *context) {
    const lattice *layout = grid_lattice(self->grid);
    double middle = (self->heights.low + self->heights.high) / 2;
    facet_search near = {.is_along_line = true,
                         .from = at_height(self->from, middle),
                         .to = at_height(self->to, middle),
                         .padding = {self->radius + TOUCH, self->heights.high - middle + TOUCH, self->radius + TOUCH}};
    bounding_box ends = box_with((bounding_box){near.from, near.from}, near.to);
    near.within = (bounding_box){vec3_sub(ends.low, near.padding), vec3_along(ends.high, near.padding, 1)};
    if (ng_visit_parts(obstacle, layout, near, visit, context)) return true;
    solid point = {NG_SHAPE_SPHERE, near.from, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}, 0};
    return has_solid_inside(obstacle) && ng_obstacle_holds(obstacle, layout, near.from) &&
           visit(context, (convex_part){&point, NULL});
}

bool ng_sweep_parts_of(const sweep *self, const ng_obstacle *obstacle, part_visitor *visit, void *context) {
    if (obstacle->mesh) return sweep_mesh(self, obstacle, visit, context);
    solid shape;
    solid_init(&shape, obstacle, grid_lattice(self->grid));
    return visit(context, (convex_part){&shape, NULL});
}

typedef struct part_sweep {
    const sweep *line;
    part_visitor *visit;
    void *context;
} part_sweep;

static bool visit_parts(void *context, const ng_obstacle *obstacle) {
    const part_sweep *self = context;
    return ng_sweep_parts_of(self->line, obstacle, self->visit, self->context);
}

bool ng_sweep_parts(const sweep *self, part_visitor *visit, void *context) {
    part_sweep each = {self, visit, context};
    return ng_sweep_obstacles(self, visit_parts, &each);
}
