#include "world/mapper.h"

#include "world/painter.h"

cell_bounds ng_mapper_reach(const ng_world *world, cell_bounds bounds, double radius) {
    return bounds_intersect(bounds_grow(bounds, floor_cell(radius + 0.5)), lattice_bounds(&world->lattice));
}

static void paint_obstacle(const mapper *self, const ng_obstacle *obstacle, cell_bounds cells, bitmap *walkable) {
    const bitmap target = *walkable;
    painter brush;
    ng_painter_begin(&brush, &self->probe, &self->world->lattice, obstacle, cells, self->wide_vectors);
    while (ng_paint_more_rows(&brush)) {
        uint64_t *words = bitmap_row(&target, brush.rows.first_k);
        for (int32_t row = 0, rows = brush.rows.last_k - brush.rows.first_k; row <= rows; row++, words += target.stride)
            bits_clear(words, brush.rows.first_i[row], brush.rows.count[row]);
    }
}

static void stamp_tiles(const bitmap *tiles, cell_bounds cells, bitmap *walkable) {
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t word = cells.first_i >> 6; word <= cells.last_i >> 6; word++)
            bitmap_row(walkable, k)[word] &=
                ~(bitmap_row(tiles, k)[word] & word_mask(word, cells.first_i, cells.last_i));
    }
}

/* Blocks the cells within `radius` of one row's stretch of full-height columns. */
static void paint_columns(cell_bounds stretch, double radius, cell_bounds cells, bitmap *walkable) {
    cell_bounds rows = bounds_intersect(bounds_grow(stretch, floor_cell(radius + 0.5)), cells);
    for (int32_t k = rows.first_k; k <= rows.last_k; k++) {
        double offset = NG_MAX(fabs((double)(k - stretch.first_k)) - 0.5, 0),
               squared = radius * radius - offset * offset;
        int32_t beyond = floor_cell(sqrt(NG_MAX(squared, 0)) + 0.5);
        ng_bitmap_fill(walkable,
                       bounds_intersect((cell_bounds){stretch.first_i - beyond, k, stretch.last_i + beyond, k}, cells),
                       false);
    }
}

static void grow_tiles(const mapper *self, cell_bounds cells, bitmap *walkable) {
    cell_bounds near = ng_mapper_reach(self->world, cells, self->probe.radius);
    for (int32_t k = near.first_k; k <= near.last_k; k++) {
        const uint64_t *row = bitmap_row(&self->world->blocked_tiles, k);
        for (int32_t i = ng_bits_next(row, near.first_i, near.last_i, true); i <= near.last_i;) {
            int32_t end = ng_bits_next(row, i, near.last_i, false);
            paint_columns((cell_bounds){i, k, end - 1, k}, self->probe.radius, cells, walkable);
            i = ng_bits_next(row, end, near.last_i, true);
        }
    }
}

static cell_bounds cells_clear_of_the_edge(const mapper *self) {
    if (self->probe.kind == PROBE_SPHERE || !(self->world->flags & NG_WORLD_EDGE_WALL))
        return lattice_bounds(&self->world->lattice);
    vec2 extent = lattice_extent(&self->world->lattice);
    double radius = self->probe.radius;
    int32_t first = floor_cell(radius + 0.5);
    return (cell_bounds){first, first, ceil_cell(extent.x - radius - 0.5) - 1, ceil_cell(extent.z - radius - 0.5) - 1};
}

static bool is_left_out(const mapper *self, const ng_obstacle *obstacle) {
    return self->without_dynamic && (obstacle->flags & NG_OBSTACLE_DYNAMIC);
}

void ng_mapper_walkable(const mapper *self, cell_bounds cells, bitmap *walkable) {
    const ng_world *world = self->world;
    cell_bounds open = bounds_intersect(cells, cells_clear_of_the_edge(self));
    if (bounds_size(open) < bounds_size(cells)) ng_bitmap_fill(walkable, cells, false);
    ng_bitmap_fill(walkable, open, true);
    if (world->blocked_tiles.words && self->probe.kind == PROBE_BODY) grow_tiles(self, cells, walkable);
    if (world->blocked_tiles.words) stamp_tiles(&world->blocked_tiles, cells, walkable);

    int32_t reach = floor_cell(self->probe.radius + 0.5);
    obstacle_iterator walk = ng_obstacles_near(&world->obstacles, bounds_grow(cells, reach));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&walk));) {
        if (!probe_is_blocked_by(&self->probe, &slot->obstacle) || is_left_out(self, &slot->obstacle)) continue;
        paint_obstacle(self, &slot->obstacle, cells, walkable);
    }
}

static void paint_cost_area(const mapper *self, const obstacle_slot *slot, cell_bounds cells,
                            float factors[COST_TILE][COST_TILE]) {
    painter brush;
    ng_painter_begin(&brush, &self->probe, &self->world->lattice, &slot->obstacle,
                     bounds_intersect(slot->bounds, cells), self->wide_vectors);
    float cost = (float)slot->obstacle.cost;
    while (ng_paint_more_rows(&brush)) {
        for (int32_t k = brush.rows.first_k; k <= brush.rows.last_k; k++) {
            float *covered = &factors[k - cells.first_k][brush.rows.first_i[k - brush.rows.first_k] - cells.first_i];
            for (int32_t n = 0; n < brush.rows.count[k - brush.rows.first_k]; n++)
                covered[n] = NG_MAX(covered[n], cost);
        }
    }
}

/* What bare ground costs. Without the dynamic obstacles, it is as cheap as any dynamic road could make it. */
static float bare_factor(const mapper *self) {
    if (!self->without_dynamic) return 1;
    double least = 1;
    obstacle_iterator walk = ng_obstacles_near(&self->world->obstacles, self->world->obstacles.limits);
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&walk));) {
        if (is_left_out(self, &slot->obstacle)) least = NG_MIN(least, slot->obstacle.cost);
    }
    return (float)least;
}

/* Doubles the cost of the cells that a probe wider by `extra` would find blocked. */
static void charge_margin(mapper wider, double extra, cell_bounds cells, bitmap *scratch,
                          float factors[COST_TILE][COST_TILE]) {
    wider.probe.radius += extra;
    ng_mapper_walkable(&wider, cells, scratch);
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            float *factor = &factors[k - cells.first_k][i - cells.first_i];
            if (!bitmap_get(scratch, i, k)) *factor = NG_MIN(2 * *factor, (float)NG_MAX_COST);
        }
    }
}

void ng_mapper_costs(const mapper *self, cell_bounds cells, bitmap *scratch, float factors[COST_TILE][COST_TILE]) {
    const ng_world *world = self->world;
    ng_rect tile = rect_of_bounds(cells);
    /* 0 stands for no factor yet, so that a road under 1 wins over bare ground. */
    for (int32_t k = 0; k < tile.depth; k++) {
        size_t row = (size_t)(tile.k + k) * (size_t)world->lattice.width + (size_t)tile.i;
        for (int32_t i = 0; i < tile.width; i++)
            factors[k][i] = world->tile_factors ? world->tile_factors[row + (size_t)i] : 0;
    }
    obstacle_iterator walk = ng_obstacles_near(&world->obstacles, cells);
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&walk));) {
        if ((slot->obstacle.flags & NG_OBSTACLE_COST_AREA) && !is_left_out(self, &slot->obstacle))
            paint_cost_area(self, slot, cells, factors);
    }
    for (int32_t k = 0; k < tile.depth; k++) {
        for (int32_t i = 0; i < tile.width; i++) factors[k][i] = factors[k][i] > 0 ? factors[k][i] : self->bare_factor;
    }
    if (self->probe.margin == 0) return;
    charge_margin(*self, self->probe.margin, cells, scratch, factors);
    charge_margin(*self, self->probe.margin / 2, cells, scratch, factors);
}

mapper ng_mapper_of(const ng_grid *grid, bool without_dynamic) {
    mapper made = {grid->world, grid->probe, without_dynamic, grid->map.wide_vectors, 1};
    made.bare_factor = bare_factor(&made);
    return made;
}
