#include "core/mapping/cost_mapper.h"

#include "core/mapping/cost_areas.h"

static uint8_t *margin_row(const ng_world *world, int32_t k) {
    return world->draft_levels + (size_t)k * (size_t)world->lattice.width;
}

static void mark_level(const ng_world *world, cell_bounds cells, uint8_t level) {
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint64_t *clear = bitmap_row(&world->draft, k);
        for (int32_t i = cells.first_i; (i = ng_bits_next(clear, i, cells.last_i, false)) <= cells.last_i;) {
            int32_t end = ng_bits_next(clear, i, cells.last_i, true);
            memset(margin_row(world, k) + i, level, (size_t)(end - i));
            i = end;
        }
    }
}

/* A cell's level is the number of ever narrower probes that find it blocked. */
static void map_margin_levels(mapper wider, cell_bounds cells) {
    const ng_world *world = wider.world;
    bitmap draft = world->draft;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++)
        memset(margin_row(world, k) + cells.first_i, 0, (size_t)rect_of_bounds(cells).width);
    double distance = wider.probe.body_radius + wider.probe.margin;
    for (int level = 1; level <= MOST_MARGIN_LEVELS && distance > wider.probe.body_radius; level++) {
        /* At exactly that distance a cell is in the level outside. */
        wider.probe.radius = NG_MAX(distance - TOUCH, TOUCH);
        wider.probe.tile_radius = wider.probe.radius;
        ng_mapper_walkable(&wider, cells, &draft);
        mark_level(world, cells, (uint8_t)level);
        distance /= MARGIN_STEP;
    }
}

/* NULL unless the ground has a say in the costs. */
static const floor_levels *levels_of_row(const cost_mapper *self, int32_t k) {
    const terrain *ground = self->solids.terrain;
    return ground && ground->levels
               ? ground->levels + terrain_index(ground, (table_cell){0, k + self->solids.sheet.shift})
               : NULL;
}

static void charge_slopes(cost_mapper *self) {
    float a_level = (float)(self->solids.probe.limits.slope_cost - 1) / SLOPE_LEVELS;
    ng_rect cells = rect_of_bounds(self->cells);
    for (int32_t k = 0; k < cells.depth; k++) {
        const floor_levels *levels = levels_of_row(self, cells.k + k) + cells.i;
        for (int32_t i = 0; i < cells.width; i++)
            self->factors[k][i] =
                NG_MIN(self->factors[k][i] * (1 + a_level * (float)levels[i].slope), (float)NG_MAX_COST);
    }
}

/* So that a cell without a floor costs the same, whatever floors it once had. */
static void clear_cells_without_floors(cost_mapper *self) {
    ng_rect cells = rect_of_bounds(bounds_shift(self->cells, self->solids.sheet.shift));
    for (int32_t k = 0; k < cells.depth; k++) {
        for (int32_t i = 0; i < cells.width; i++) {
            if (!terrain_has_floor(self->solids.terrain, (table_cell){cells.i + i, cells.k + k}))
                self->factors[k][i] = 1;
        }
    }
}

static void charge_margin(cost_mapper *self) {
    float by_level[MOST_MARGIN_LEVELS + 1] = {1};
    for (int level = 1; level <= MOST_MARGIN_LEVELS; level++)
        by_level[level] = by_level[level - 1] * (float)(MARGIN_STEP * MARGIN_STEP);
    ng_rect cells = rect_of_bounds(self->cells);
    for (int32_t k = 0; k < cells.depth; k++) {
        const uint8_t *levels = margin_row(self->solids.world, cells.k + k) + cells.i;
        const floor_levels *of_floors = levels_of_row(self, cells.k + k);
        for (int32_t i = 0; i < cells.width; i++) {
            int level = of_floors ? NG_MAX(levels[i], of_floors[cells.i + i].margin) : levels[i];
            self->factors[k][i] = NG_MIN(self->factors[k][i] * by_level[level], (float)NG_MAX_COST);
        }
    }
}

static left_out_areas find_left_out(const mapper *solids) {
    left_out_areas found = {1, NG_MAX_COST, INT32_MIN};
    if (!solids->without_dynamic) return found;
    obstacle_iterator all = ng_cost_areas_near(&solids->world->obstacles, solids->world->obstacles.limits);
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&all));) {
        if (!mapper_leaves_out(solids, &slot->obstacle)) continue;
        found.least_factor = NG_MIN(found.least_factor, probe_cost_of(&solids->probe, &slot->obstacle));
        found.highest_priority = NG_MAX(found.highest_priority, slot->obstacle.priority);
    }
    found.bare_factor = NG_MIN(found.least_factor, 1);
    return found;
}

void ng_cost_mapper_begin(cost_mapper *made, mapper solids, const cell_map *map, cell_bounds wanted) {
    made->solids = solids;
    made->map = map;
    made->factors = solids.world->draft_costs->factors;
    made->dynamic = find_left_out(&solids);
    made->wanted = wanted;
    made->block = EMPTY_BOUNDS;
    if (solids.probe.margin > 0 && !bounds_is_empty(wanted)) map_margin_levels(solids, wanted);
}

static const obstacle_slot *next_cost_area(const cost_mapper *self, obstacle_iterator *near) {
    const obstacle_slot *slot = ng_next_obstacle_near(near);
    while (slot && mapper_leaves_out(&self->solids, &slot->obstacle)) slot = ng_next_obstacle_near(near);
    return slot;
}

/* The cells of the block that have a cost now or may get one. */
static cell_bounds cells_to_map(const cost_mapper *self) {
    const ng_world *world = self->solids.world;
    bool has_levels = self->solids.probe.margin > 0 || levels_of_row(self, self->block.first_k);
    if (world->tile_factors || has_levels || self->dynamic.bare_factor != 1) return self->block;
    int32_t shift = self->solids.sheet.shift;
    cell_bounds cells = bounds_shift(
        cost_block_at(self->map, (table_cell){self->block.first_i, self->block.first_k + shift})->costly, -shift);
    obstacle_iterator near = ng_cost_areas_near(&world->obstacles, self->block);
    for (const obstacle_slot *slot; (slot = next_cost_area(self, &near));)
        cells = bounds_union(cells, bounds_intersect(slot->bounds, self->block));
    return bounds_intersect(cells, self->block);
}

static void lay_area(void *context, const ng_obstacle *area, ng_cell first, int32_t count) {
    cost_mapper *self = context;
    ng_cell place = {first.i - self->cells.first_i, first.k - self->cells.first_k};
    float *factors = &self->factors[place.k][place.i];
    int32_t *priorities = &self->solids.world->draft_costs->priorities[place.k][place.i];
    const float cost = probe_cost_of(&self->solids.probe, area);
    const int32_t priority = area->priority;
    for (int32_t n = 0; n < count; n++) {
        bool wins = area_prevails((area_cost){cost, priority}, (area_cost){factors[n], priorities[n]});
        factors[n] = wins ? cost : factors[n];
        priorities[n] = wins ? priority : priorities[n];
    }
}

static void allow_for_dynamic_priority(cost_mapper *self) {
    ng_rect cells = rect_of_bounds(self->cells);
    for (int32_t k = 0; k < cells.depth; k++) {
        const int32_t *priorities = self->solids.world->draft_costs->priorities[k];
        for (int32_t i = 0; i < cells.width; i++) {
            if (priorities[i] < self->dynamic.highest_priority)
                self->factors[k][i] = NG_MIN(self->factors[k][i], self->dynamic.least_factor);
        }
    }
}

static void paint_block(cost_mapper *self) {
    const ng_world *world = self->solids.world;
    ng_rect cells = rect_of_bounds(self->cells);
    /* 0 stands for no factor yet, so that a road under 1 wins over a bare cell. */
    for (int32_t k = 0; k < cells.depth; k++) {
        memset(world->draft_costs->priorities[k], 0, sizeof world->draft_costs->priorities[k]);
        for (int32_t i = 0; i < cells.width; i++)
            self->factors[k][i] =
                world->tile_factors ? ng_written_factor(&self->solids, (ng_cell){cells.i + i, cells.k + k}) : 0;
    }
    obstacle_iterator near = ng_cost_areas_near(&world->obstacles, self->cells);
    for (const obstacle_slot *slot; (slot = next_cost_area(self, &near));)
        ng_visit_covered_cells(&self->solids, slot, self->cells, lay_area, self);
    for (int32_t k = 0; k < cells.depth; k++) {
        for (int32_t i = 0; i < cells.width; i++)
            self->factors[k][i] = self->factors[k][i] > 0 ? self->factors[k][i] : self->dynamic.bare_factor;
    }
    if (self->solids.without_dynamic) allow_for_dynamic_priority(self);
    if (levels_of_row(self, cells.k)) charge_slopes(self);
    if (self->solids.probe.margin > 0) charge_margin(self);
    if (self->solids.terrain) clear_cells_without_floors(self);
}

bool ng_map_more_costs(cost_mapper *self) {
    do {
        self->block = next_cost_block(self->wanted, self->block);
        if (bounds_is_empty(self->block)) return false;
        self->cells = cells_to_map(self);
    } while (bounds_is_empty(self->cells));
    paint_block(self);
    return true;
}
