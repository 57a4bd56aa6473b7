#include "core/search/frontier.h"

#include "core/polygons/portals.h"

typedef struct frontier_iterator {
    const sparse_mesh *mesh;
    tile_iterator tiles;
    const mesh_tile *tile;
    unsigned directions; /* In which the tile at hand has a neighbour that is not loaded. */
    size_t next;         /* Of its borders. */
} frontier_iterator;

static frontier_iterator frontier_of(const ng_grid *grid) {
    return (frontier_iterator){.mesh = grid->sparse, .tiles = each_tile_over(sparse_tiles(grid), grid->sparse->loaded)};
}

static bool enter_next_tile(frontier_iterator *self) {
    const tile_grid *all = &self->mesh->mesh.tiles;
    if (!next_tile(&self->tiles)) return false;
    self->tile = all->items[self->tiles.number];
    self->directions = 0;
    self->next = 0;
    for (int d = 0; self->tile && d < STRAIGHTS; d++) {
        uint32_t beside = number_beside(all, self->tiles.number, d);
        self->directions |= (unsigned)(beside != NOWHERE && !self->mesh->states[beside].is_loaded) << d;
    }
    return true;
}

/* One may come several times. NULL after the last. */
static const mesh_polygon *next_on_frontier(frontier_iterator *self) {
    do {
        while (self->directions && self->next < self->tile->borders.count) {
            const chart_border *each = &self->tile->borders.items[self->next++];
            if ((self->directions >> each->outwards & 1) && is_outer_border(self->tile, each))
                return &self->tile->polygons.items[each->polygon];
        }
    } while (enter_next_tile(self));
    return NULL;
}

bool ng_may_lie_beyond_loaded(const ng_grid *grid, query_end goal, double within) {
    if (is_unloaded_at(grid, goal.point)) return true;
    /* One with a range has not been located. */
    if (within > 0) goal = ng_locate_end(grid, goal.point, within);
    if (goal.state != END_READY) return false;
    uint32_t region = region_of_cell(grid, goal.cell, NG_DIAGONALS_STRICT);
    frontier_iterator each = frontier_of(grid);
    for (const mesh_polygon *polygon; (polygon = next_on_frontier(&each));) {
        if (polygon_chart(polygon)->region == region) return true;
    }
    return false;
}

bool ng_list_frontier(const ng_grid *grid, const region_set *wanted, cell_list *found, const ng_allocator *allocator) {
    frontier_iterator each = frontier_of(grid);
    for (const mesh_polygon *polygon, *last = NULL; (polygon = next_on_frontier(&each)); last = polygon) {
        if (polygon != last && ng_reach_holds(wanted, polygon_chart(polygon)->region) &&
            !NG_APPEND(allocator, *found, cell_of_polygon(polygon)))
            return false;
    }
    return true;
}
