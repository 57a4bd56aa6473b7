#include "world/mapper.h"

#include "world/tile_painter.h"

cell_bounds ng_mapper_reach(const ng_world *world, cell_bounds bounds, double radius) {
    return bounds_intersect(bounds_grow(bounds, floor_cell(radius + 0.5)), lattice_bounds(&world->lattice));
}

static void keep_to_floors(const mapper *self, cell_bounds cells, const bitmap *walkable) {
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint64_t *floors = bitmap_row(&self->terrain->floors, k + self->sheet.shift);
        for (int32_t word = cells.first_i >> 6; word <= cells.last_i >> 6; word++)
            bitmap_row(walkable, k)[word] &= floors[word] | ~word_mask(word, cells.first_i, cells.last_i);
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

    if (self->terrain) keep_to_floors(self, cells, walkable);

    const paint_job job = paint_job_of(self, cells, (canvas){bitmap_row(walkable, 0), walkable->stride, {0, 0}});
    int32_t reach = floor_cell(self->probe.radius + 0.5);
    obstacle_iterator near = ng_solids_near(&world->obstacles, bounds_grow(cells, reach));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if (!probe_is_blocked_by(&self->probe, &slot->obstacle) || mapper_leaves_out(self, &slot->obstacle)) continue;
        ng_block_cells(&job, &slot->obstacle);
    }
}

bool ng_obstacle_blocks(const ng_grid *grid, const ng_obstacle *obstacle, ng_cell cell) {
    if (!probe_is_blocked_by(&grid->probe, obstacle)) return false;
    mapper how = mapper_of(grid, map_sheet_number(&grid->map, cell), false);
    ng_cell place = lattice_cell_of(grid->map.stack, cell);
    uint64_t words[2] = {1, 0};
    paint_job job = paint_job_of(&how, bounds_of_cell(place), (canvas){words, 2, place});
    ng_block_cells(&job, obstacle);
    return words[0] == 0;
}
