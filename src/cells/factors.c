/* What follows from a cell map's cost factors: where they change from cell to cell, and their range. */
#include "cells/cell_map.h"

static int32_t tiles_along(int32_t cells) {
    return (cells + COST_TILE - 1) / COST_TILE;
}

static size_t tile_count(const cell_map *self) {
    return (size_t)tiles_along(self->width) * (size_t)tiles_along(self->depth);
}

bool ng_cell_map_reserve_costs(cell_map *self, const ng_allocator *allocator) {
    if (self->factors) return true;
    if (!self->tile_costs) self->tile_costs = ng_allocate(allocator, tile_count(self), sizeof *self->tile_costs);
    if (self->tile_costs) self->factors = ng_allocate(allocator, map_size(self), sizeof *self->factors);
    if (!self->factors) return false;
    for (size_t n = 0, count = map_size(self); n < count; n++) self->factors[n] = 1;
    for (size_t n = 0, count = tile_count(self); n < count; n++) self->tile_costs[n] = (cost_range){1, 1};
    return true;
}

static void mark_borders(cell_map *self, cell_bounds cells) {
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        float *row = self->factors + map_index(self, 0, k);
        const float *rows[3] = {k > 0 ? row - self->stride : row, row, k + 1 < self->depth ? row + self->stride : row};
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            int32_t before = NG_MAX(i - 1, 0), after = NG_MIN(i + 1, self->width - 1);
            float own = fabsf(row[i]);
            int differing = 0;
            for (int n = 0; n < 3; n++)
                differing +=
                    (fabsf(rows[n][before]) != own) + (fabsf(rows[n][i]) != own) + (fabsf(rows[n][after]) != own);
            row[i] = differing ? -own : own;
        }
    }
}

static cost_range range_with(cost_range range, cost_range other) {
    return (cost_range){NG_MIN(range.low, other.low), NG_MAX(range.high, other.high)};
}

static cost_range range_of(const cell_map *self, cell_bounds cells) {
    cost_range range = {INFINITY, 0};
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const float *row = self->factors + map_index(self, 0, k);
        for (int32_t i = cells.first_i; i <= cells.last_i; i++)
            range = range_with(range, (cost_range){fabsf(row[i]), fabsf(row[i])});
    }
    return range;
}

void ng_cell_map_derive_costs(cell_map *self, cell_bounds changed) {
    mark_borders(self, bounds_intersect(bounds_grow(changed, 1), map_bounds(self)));
    bool ranges_changed = false;
    for (int32_t row = changed.first_k / COST_TILE; row <= changed.last_k / COST_TILE; row++) {
        for (int32_t column = changed.first_i / COST_TILE; column <= changed.last_i / COST_TILE; column++) {
            cell_bounds tile = bounds_of_rect((ng_rect){column * COST_TILE, row * COST_TILE, COST_TILE, COST_TILE});
            cost_range range = range_of(self, bounds_intersect(tile, map_bounds(self)));
            cost_range *stored = &self->tile_costs[row * tiles_along(self->width) + column];
            ranges_changed = ranges_changed || range.low != stored->low || range.high != stored->high;
            *stored = range;
        }
    }
    if (!ranges_changed) return;
    self->costs = self->tile_costs[0];
    for (size_t n = 1, count = tile_count(self); n < count; n++)
        self->costs = range_with(self->costs, self->tile_costs[n]);
}
