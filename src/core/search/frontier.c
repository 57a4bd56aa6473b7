#include "core/search/frontier.h"

#include "core/navmesh/search.h"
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

double ng_length_beyond_loaded(const ng_grid *grid, vec2 way_out, vec2 to) {
    cell_bounds loaded = grid->sparse->loaded;
    vec2 along = vec2_sub(to, way_out);
    double share = 1;
    if (along.x != 0) share = NG_MIN(share, ((along.x > 0 ? loaded.last_i + 1 : loaded.first_i) - way_out.x) / along.x);
    if (along.z != 0) share = NG_MIN(share, ((along.z > 0 ? loaded.last_k + 1 : loaded.first_k) - way_out.z) / along.z);
    /* The loaded tiles need not fill their bounds. */
    bool turns_back = !is_unloaded_at(grid, at_height(vec2_along(way_out, vec2_unit(along), 1), 0));
    return vec2_length(along) * (1 + (turns_back ? NG_MAX(share, 0) : 0));
}

vec2 ng_way_out_of_loaded(const ng_grid *grid, const mesh_polygon *polygon, vec2 from, vec2 to) {
    vec2 best = to;
    double least = INFINITY;
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        vec2 ends[] = {point_in_cells(polygon_vertex(polygon, n)->at),
                       point_in_cells(polygon_vertex(polygon, n + 1)->at)};
        vec2 outside =
            vec2_along(vec2_mix(ends[0], ends[1], 0.5), left_of(vec2_unit(vec2_sub(ends[1], ends[0]))), -TOUCH);
        if (!is_unloaded_at(grid, at_height(outside, 0))) continue;
        vec2 point =
            vec2_mix(ends[0], ends[1], refracted_share(ends, (weighted_point){from, 1}, (weighted_point){to, 1}, 0.5));
        double length = vec2_distance(from, point) + ng_length_beyond_loaded(grid, point, to);
        if (length >= least) continue;
        least = length;
        best = point;
    }
    return best;
}
