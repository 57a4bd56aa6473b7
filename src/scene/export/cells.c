/* Reading the grid a row at a time, as it looks from above, and the colours of its cells. */
#include "scene/export/export.h"

static ng_status read_floors(exporter *self, int32_t k) {
    size_t count = 0;
    do {
        if (!NG_RESERVE(self->out.allocator, self->floors, NG_MAX(count, (size_t)self->cells.width)))
            return NG_OUT_OF_MEMORY(self->error);
        NG_TRY(ng_grid_read_floors(self->grid, exporter_row(self, k), self->floors.items, self->floors.capacity, &count,
                                   self->error));
    } while (count > self->floors.capacity);
    self->floors.count = count;
    return NG_OK;
}

static ng_status read_raster_row(exporter *self, int32_t k) {
    if (!self->raster) NG_TRY(ng_exporter_draw_polygons(self));
    const raster_cell *row = self->raster + (size_t)k * (size_t)self->cells.width;
    for (int32_t i = 0; i < self->cells.width; i++) {
        self->flags[i] = row[i].factor > 0;
        self->factors[i] = row[i].factor;
        self->heights[i] = self->cells.origin.y + row[i].height;
    }
    return NG_OK;
}

ng_status ng_exporter_read_row(exporter *self, int32_t k) {
    if (self->cells.flags & NG_WORLD_SPARSE) return read_raster_row(self, k);
    if (!self->cells.ground) {
        NG_TRY(ng_grid_read_walkable(self->grid, exporter_row(self, k), self->flags, self->error));
        return ng_grid_read_costs(self->grid, exporter_row(self, k), self->factors, self->error);
    }
    NG_TRY(read_floors(self, k));
    memset(self->flags, 0, (size_t)self->cells.width);
    for (size_t n = 0; n < self->floors.count; n++) {
        const ng_floor *each = &self->floors.items[n];
        if (!(each->flags & NG_FLOOR_WALKABLE)) continue;
        self->flags[each->cell.i] = 1;
        self->factors[each->cell.i] = each->cost;
        self->heights[each->cell.i] = each->height;
    }
    return NG_OK;
}

ng_status ng_exporter_measure_heights(exporter *self) {
    self->lowest = INFINITY;
    self->highest = -INFINITY;
    for (int32_t k = 0; self->cells.ground && k < self->cells.depth; k++) {
        NG_TRY(ng_exporter_read_row(self, k));
        for (int32_t i = 0; i < self->cells.width; i++) {
            if (!self->flags[i]) continue;
            self->lowest = fmin(self->lowest, self->heights[i]);
            self->highest = fmax(self->highest, self->heights[i]);
        }
    }
    return NG_OK;
}

/* How many shades darker than the highest floor. Ground that is level to within a cell has one shade. */
static int shade_of(const exporter *self, int32_t i) {
    if (!self->cells.ground) return 0;
    double range = fmax(self->highest - self->lowest, self->cells.cell_size * SHADE_COUNT);
    return (int)ng_clamp((self->highest - self->heights[i]) / range * SHADE_COUNT, 0, SHADE_COUNT - 1);
}

int ng_cell_paint(const exporter *self, int32_t i) {
    if (!self->flags[i]) return PAINT_BLOCKED;
    if (self->factors[i] > 1) return PAINT_DEAR + shade_of(self, i);
    return (self->factors[i] < 1 ? PAINT_CHEAP : PAINT_PLAIN) + shade_of(self, i);
}

uint32_t ng_paint_colour(int paint) {
    static const uint32_t lightest[] = {GROUND_COLOUR, DEAR_COLOUR, CHEAP_COLOUR, BLOCKED_COLOUR};
    /* The darkest shade must still stand apart from a blocked cell. */
    const double deepest = 0.6;
    return mix_colours(lightest[paint / SHADE_COUNT], DEPTH_COLOUR,
                       deepest * (paint % SHADE_COUNT) / (SHADE_COUNT - 1));
}
