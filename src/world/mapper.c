#include "world/mapper.h"

#include "world/painter.h"
#include "world/tile_painter.h"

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

static cell_bounds cells_clear_of_the_edge(const mapper *self) {
    if (self->probe.tile_radius == 0 || !(self->world->flags & NG_WORLD_EDGE_WALL))
        return lattice_bounds(&self->world->lattice);
    vec2 extent = lattice_extent(&self->world->lattice);
    double radius = self->probe.tile_radius;
    int32_t first = floor_cell(radius + 0.5);
    return (cell_bounds){first, first, ceil_cell(extent.x - radius - 0.5) - 1, ceil_cell(extent.z - radius - 0.5) - 1};
}

void ng_mapper_walkable(const mapper *self, cell_bounds cells, bitmap *walkable) {
    const ng_world *world = self->world;
    cell_bounds open = bounds_intersect(cells, cells_clear_of_the_edge(self));
    if (bounds_size(open) < bounds_size(cells)) ng_bitmap_fill(walkable, cells, false);
    ng_bitmap_fill(walkable, open, true);
    if (world->blocked_tiles.words)
        ng_paint_tiles(&world->blocked_tiles, self->probe.tile_radius, cells, &world->draft_row, walkable);

    int32_t reach = floor_cell(self->probe.radius + 0.5);
    obstacle_iterator near = ng_solids_near(&world->obstacles, bounds_grow(cells, reach));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if (!probe_is_blocked_by(&self->probe, &slot->obstacle) || mapper_leaves_out(self, &slot->obstacle)) continue;
        paint_obstacle(self, &slot->obstacle, cells, walkable);
    }
}
