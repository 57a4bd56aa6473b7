#include "core/polygons/polygons.h"

#include <string.h>

bool ng_tile_grid_create(tile_grid *made, const ng_allocator *allocator, const lattice *on, int shift) {
    *made = (tile_grid){NULL, ((on->width - 1) >> shift) + 1, ((on->depth - 1) >> shift) + 1, shift};
    made->items = (mesh_tile **)ng_allocate_zeroed(allocator, tile_count(made), sizeof(mesh_tile *));
    return made->items != NULL;
}

static size_t aligned(size_t bytes) {
    return (bytes + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
}

static size_t bytes_of_built_arrays(const mesh_tile *self) {
    size_t bytes = 0;
#define ADD(array) bytes += aligned(self->array.count * sizeof *self->array.items);
    FOR_BUILT_ARRAYS(ADD)
#undef ADD
    return bytes;
}

static void *copy_to(char **next, const void *items, size_t bytes) {
    void *copy = *next;
    *next += aligned(bytes);
    return bytes > 0 ? memcpy(copy, items, bytes) : copy;
}

bool ng_tile_copy_draft(mesh_tile *self, const mesh_tile *draft, const ng_allocator *allocator) {
    char *next = self->memory = ng_allocate(allocator, bytes_of_built_arrays(draft), 1);
    if (!next) return false;
#define COPY(array)                                                                                                    \
    self->array.items = copy_to(&next, draft->array.items, draft->array.count * sizeof *self->array.items);            \
    self->array.count = draft->array.count;
    FOR_BUILT_ARRAYS(COPY)
#undef COPY
    for (size_t n = 0; n < self->polygons.count; n++) self->polygons.items[n].tile = self;
    for (size_t n = 0; n < self->charts.count; n++) {
        mesh_chart *chart = &self->charts.items[n];
        chart->tile = self;
        if (chart->is_open) self->polygons.items[chart->end - 1].is_open = true;
    }
    while (self->open_count < NG_MIN(self->polygons.count, UINT16_MAX) &&
           self->polygons.items[self->open_count].is_open)
        self->open_count++;
    ng_chain_links(self);
    return true;
}

void ng_tile_clear(mesh_tile *self, const ng_allocator *allocator) {
    ng_release(allocator, self->memory);
    ng_release(allocator, self->portals.items);
    ng_release(allocator, self->links.items);
    *self = (mesh_tile){.cells = self->cells, .number = self->number, .is_stale = self->is_stale};
}

size_t ng_tile_bytes(const mesh_tile *self) {
    return sizeof *self + bytes_of_built_arrays(self) + self->portals.capacity * sizeof *self->portals.items +
           self->links.capacity * sizeof *self->links.items;
}

void ng_draft_empty(mesh_tile *self) {
#define EMPTY(array) self->array.count = 0;
    FOR_BUILT_ARRAYS(EMPTY)
#undef EMPTY
}

void ng_draft_destroy(mesh_tile *self, const ng_allocator *allocator) {
#define RELEASE(array) ng_release(allocator, self->array.items);
    FOR_BUILT_ARRAYS(RELEASE)
#undef RELEASE
}

void ng_chain_links(mesh_tile *self) {
    for (size_t n = 0; n < self->polygons.count; n++) self->polygons.items[n].first_link = NOWHERE;
    for (uint32_t n = (uint32_t)self->links.count; n-- > 0;) {
        mesh_polygon *polygon = &self->polygons.items[self->links.items[n].polygon];
        self->links.items[n].next = polygon->first_link;
        polygon->first_link = n;
    }
}

/* A link's ends move to centres, which can make it a little cheaper than its length. That misleads no search much. */
double ng_least_link_factor(const mesh_tile *self) {
    const double forgiven = 2;
    double least = 1;
    for (size_t n = 0; n < self->links.count; n++) {
        const mesh_link *each = &self->links.items[n];
        double length = distance_from_above(each->near, each->far);
        if (each->edge.cost + forgiven < least * length) least = (each->edge.cost + forgiven) / length;
    }
    return least;
}

polygon_box ng_box_of_polygon(const mesh_polygon *polygon) {
    cell_bounds cells = EMPTY_BOUNDS;
    cell_bounds all = polygon->tile->cells;
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        mesh_point at = polygon_vertex(polygon, n)->at;
        cells = bounds_union(
            cells, bounds_at(NG_MIN(at.x / UNITS_PER_CELL, all.last_i), NG_MIN(at.z / UNITS_PER_CELL, all.last_k)));
    }
    return box_in_tile(all, cells);
}

vec2 ng_middle_of_polygon(const mesh_polygon *polygon) {
    vec2 sum = {0, 0};
    for (uint32_t n = 0; n < polygon->corner_count; n++)
        sum = vec2_add(sum, point_in_cells(polygon_vertex(polygon, n)->at));
    return vec2_scale(sum, 1.0 / polygon->corner_count);
}

vec2 ng_nearest_in_polygon(const mesh_polygon *polygon, vec2 point) {
    if (polygon_holds(polygon, point)) return point;
    vec2 nearest = point_in_cells(polygon_vertex(polygon, 0)->at);
    double least = INFINITY;
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        vec2 on_side = nearest_on_segment(point, point_in_cells(polygon_vertex(polygon, n)->at),
                                          point_in_cells(polygon_vertex(polygon, n + 1)->at));
        if (vec2_distance_squared(on_side, point) >= least) continue;
        least = vec2_distance_squared(on_side, point);
        nearest = on_side;
    }
    return nearest;
}

double ng_polygon_area(const mesh_polygon *polygon) {
    int64_t twice = 0;
    for (uint32_t n = 2; n < polygon->corner_count; n++)
        twice += point_turn(polygon_vertex(polygon, 0)->at, polygon_vertex(polygon, n - 1)->at,
                            polygon_vertex(polygon, n)->at);
    return (double)twice / (2.0 * UNITS_PER_CELL * UNITS_PER_CELL);
}
