#include "core/navmesh/distances.h"

#include "core/base/containers.h"
#include "core/navmesh/portals.h"

/* A vertex, and one of the polygons round it. */
typedef struct held_vertex {
    const mesh_polygon *polygon;
    mesh_vertex *vertex;
} held_vertex;

/* Dijkstra's search, for one landmark at a time. */
typedef struct measurer {
    const tile_grid *tiles;
    const ng_grid *grid;
    int landmark;
    packed_heap open;
    NG_ARRAY(held_vertex) pushed; /* What the heap's payloads name. */
    NG_ARRAY(held_vertex) island;
    bool is_out_of_memory;
} measurer;

static void push(measurer *self, held_vertex held) {
    const ng_allocator *allocator = &self->grid->world->allocator;
    uint64_t item = heap_pack(held.vertex->distances[self->landmark], (uint32_t)self->pushed.count);
    self->is_out_of_memory |=
        !NG_APPEND(allocator, self->pushed, held) || !packed_heap_push(&self->open, allocator, item);
}

/* From a point that is in a polygon, or as good as. */
static void reach_vertices(measurer *self, const mesh_polygon *polygon, vec2 from, float distance) {
    float slack = polygon->tile->is_stale ? 0 : DISTANCE_SLACK;
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        mesh_vertex *vertex = (mesh_vertex *)polygon_vertex(polygon, n);
        float *known = &vertex->distances[self->landmark];
        if (*known <= distance) continue;
        float offered = distance + polygon->cost * (float)vec2_distance(from, point_in_cells(vertex->at));
        if (offered + slack >= *known) continue;
        *known = offered;
        push(self, (held_vertex){polygon, vertex});
    }
}

static void reach_from(measurer *self, const mesh_polygon *polygon, const mesh_vertex *vertex) {
    vec2 from = point_in_cells(vertex->at);
    float distance = vertex->distances[self->landmark];
    reach_vertices(self, polygon, from, distance);
    for (uint32_t n = polygon->first_link; n != NOWHERE; n = polygon->tile->links.items[n].next) {
        const mesh_link *link = &polygon->tile->links.items[n];
        const mesh_link *far = ng_far_end_of(self->tiles, self->grid, link);
        double cost = polygon->cost * vec2_distance(from, link->anchor) + link->edge.cost;
        reach_vertices(self, polygon_of_link(self->tiles, self->grid, far), far->anchor, distance + (float)cost);
    }
}

/* The next polygon round a point, one way or the other; NULL at a wall. */
static const mesh_polygon *next_round(const mesh_polygon *polygon, mesh_point at, bool keeps_it_left) {
    for (const portal *each = polygon_portals(polygon), *end = each + polygon->portal_count; each < end; each++) {
        if (is_same_point((keeps_it_left ? each->left : each->right)->at, at)) return each->to;
    }
    return NULL;
}

static void expand(measurer *self, held_vertex held) {
    reach_from(self, held.polygon, held.vertex);
    for (int way = 0; way < 2; way++) {
        for (const mesh_polygon *each = held.polygon; (each = next_round(each, held.vertex->at, way));) {
            if (each == held.polygon) return;
            reach_from(self, each, held.vertex);
        }
    }
}

static void flood(measurer *self, bool lists_island) {
    while (self->open.count > 0 && !self->is_out_of_memory) {
        uint64_t item = packed_heap_pop(&self->open);
        held_vertex held = self->pushed.items[(uint32_t)item];
        if (item != heap_pack(held.vertex->distances[self->landmark], (uint32_t)item)) continue;
        if (lists_island) self->is_out_of_memory |= !NG_APPEND(&self->grid->world->allocator, self->island, held);
        expand(self, held);
    }
    self->pushed.count = 0;
}

/* From the landmarks that have been placed. */
static held_vertex furthest_vertex(const measurer *self) {
    held_vertex furthest = self->island.items[0];
    float most = 0;
    for (size_t n = 0; n < self->island.count; n++) {
        const float *distances = self->island.items[n].vertex->distances;
        float least = distances[0];
        for (int landmark = 1; landmark < self->landmark; landmark++) least = NG_MIN(least, distances[landmark]);
        if (least <= most) continue;
        most = least;
        furthest = self->island.items[n];
    }
    return furthest;
}

static void place_landmarks(measurer *self, held_vertex first) {
    self->island.count = 0;
    for (self->landmark = 0; self->landmark < MESH_LANDMARKS && !self->is_out_of_memory; self->landmark++) {
        held_vertex source = self->landmark == 0 ? first : furthest_vertex(self);
        source.vertex->distances[self->landmark] = 0;
        push(self, source);
        flood(self, self->landmark == 0);
    }
}

static void take_from(measurer *self, const mesh_polygon *polygon, const mesh_polygon *old, const mesh_link *link) {
    for (uint32_t n = 0; !old->tile->is_stale && n < old->corner_count; n++) {
        const mesh_vertex *vertex = polygon_vertex(old, n);
        if (vertex->distances[self->landmark] == UNMEASURED) continue;
        if (link)
            reach_from(self, old, vertex);
        else
            reach_vertices(self, polygon, point_in_cells(vertex->at), vertex->distances[self->landmark]);
    }
}

static void take_from_old_tiles(measurer *self, const mesh_tile *tile) {
    for (size_t n = 0; n < tile->borders.count; n++) {
        const mesh_polygon *polygon = &tile->polygons.items[tile->borders.items[n].polygon];
        for (uint32_t way = 0; way < polygon->portal_count; way++)
            take_from(self, polygon, polygon_portals(polygon)[way].to, NULL);
    }
    for (const mesh_link *link = tile->links.items; link < tile->links.items + tile->links.count; link++)
        take_from(self, NULL, polygon_of_link(self->tiles, self->grid, ng_far_end_of(self->tiles, self->grid, link)), link);
}

bool ng_measure_distances(const tile_grid *tiles, const ng_grid *grid) {
    measurer self = {.tiles = tiles, .grid = grid};
    const mesh_tile *end = tiles->items + tile_count(tiles);
    for (self.landmark = 0; self.landmark < MESH_LANDMARKS; self.landmark++) {
        for (const mesh_tile *tile = tiles->items; tile < end; tile++) {
            if (tile->is_stale) take_from_old_tiles(&self, tile);
        }
        flood(&self, false);
    }
    for (const mesh_tile *tile = tiles->items; tile < end; tile++) {
        for (size_t n = 0; tile->is_stale && n < tile->polygons.count; n++) {
            held_vertex first = {&tile->polygons.items[n], (mesh_vertex *)polygon_vertex(&tile->polygons.items[n], 0)};
            if (first.vertex->distances[0] == UNMEASURED) place_landmarks(&self, first);
        }
    }
    void *owned[] = {self.open.items, self.pushed.items, self.island.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(&grid->world->allocator, owned[n]);
    return !self.is_out_of_memory;
}
