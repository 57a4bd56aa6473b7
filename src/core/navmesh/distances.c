#include "core/navmesh/distances.h"

#include "core/navmesh/link_ends.h"
#include "core/navmesh/search.h"

/* In cells: an edit lowers no distance in other tiles by less than this, or each would spread over the whole world. */
#define DISTANCE_SLACK 4.0f
#define LEAST_CORRECTION 1.0f

/* Floods the mesh, for one landmark at a time. */
typedef struct measurer {
    mesh_search search;
    mesh_problem problem;
    int landmark;
} measurer;

/* In a tile that was there before, the flood goes on only where it has found a clearly shorter way. */
static bool take_node(void *context, const mesh_search *search, const mesh_node *node) {
    measurer *self = context;
    const mesh_polygon *polygon = node->polygon;
    float slack = polygon->tile->is_stale ? 0 : DISTANCE_SLACK;
    bool goes_on = polygon->tile->is_stale;
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        mesh_vertex *vertex = (mesh_vertex *)polygon_vertex(polygon, n);
        float *known = &vertex_distances(vertex)[self->landmark];
        float offered = (float)ng_mesh_node_cost(search, node, point_in_cells(vertex->at));
        goes_on |= offered + slack < *known;
        *known = NG_MIN(*known, NG_MAX(offered, 0));
    }
    return goes_on;
}

static bool begin_flood(measurer *self) {
    return ng_mesh_search_begin(&self->search, &self->problem.grid->world->allocator, &self->problem);
}

/* Of those that the last flood reached, the one that is furthest from the landmarks that have been placed. */
static const mesh_polygon *furthest_polygon(const measurer *self) {
    const mesh_search *search = &self->search;
    const mesh_polygon *furthest = search->nodes.items[0].polygon;
    float most = 0;
    for (const mesh_node *node = search->nodes.items; node < search->nodes.items + search->nodes.count; node++) {
        const float *distances = vertex_distances(polygon_vertex(node->polygon, 0));
        float least = distances[0];
        for (int landmark = 1; landmark < self->landmark; landmark++) least = NG_MIN(least, distances[landmark]);
        if (least <= most) continue;
        most = least;
        furthest = node->polygon;
    }
    return furthest;
}

static bool place_landmarks(measurer *self, const mesh_polygon *polygon) {
    for (self->landmark = 0; self->landmark < MESH_LANDMARKS; self->landmark++) {
        if (self->landmark > 0) polygon = furthest_polygon(self);
        vec2 place = vec2_mix(point_in_cells(polygon_vertex(polygon, 0)->at), ng_middle_of_polygon(polygon), 1e-3);
        if (!begin_flood(self) || !ng_mesh_search_add_source(&self->search, (mesh_end){polygon, place}, 0, 0) ||
            !ng_mesh_search_flood(&self->search, take_node, self))
            return false;
    }
    return true;
}

static funnel_bend measured_corner(const measurer *self, const mesh_polygon *polygon, uint32_t corner) {
    const mesh_vertex *vertex = polygon_vertex(polygon, corner);
    return (funnel_bend){.at = point_in_cells(vertex->at), .cost = vertex_distances(vertex)[self->landmark]};
}

/* The distances at the ends of a side of an old tile tell how the flood once came through it. */
static bool take_from_border(measurer *self, const mesh_tile *old, const chart_border *border) {
    const mesh_polygon *polygon = &old->polygons.items[border->polygon];
    funnel_bend ends[] = {measured_corner(self, polygon, border->corner + 1),
                          measured_corner(self, polygon, border->corner)};
    for (const portal *each = polygon_portals(polygon), *end = each + polygon->portal_count; each < end; each++) {
        bool is_on_side = vec2_turn(ends[0].at, ends[1].at, point_in_cells(each->left->at)) == 0 &&
                          vec2_turn(ends[0].at, ends[1].at, point_in_cells(each->right->at)) == 0;
        if (each->to->tile->is_stale && is_on_side && !ng_mesh_search_add_front(&self->search, polygon, each, ends))
            return false;
    }
    return true;
}

static bool take_from_link(measurer *self, const mesh_tile *tile, const mesh_link *link) {
    mesh_end far = ng_landing_of(&self->problem.mesh->tiles, self->problem.grid, link);
    const mesh_polygon *old = far.polygon;
    if (old->tile->is_stale) return true;
    double least = INFINITY;
    for (uint32_t n = 0; n < old->corner_count; n++) {
        funnel_bend corner = measured_corner(self, old, n);
        least = NG_MIN(least, corner.cost + old->cost * vec2_distance(corner.at, far.anchor));
    }
    mesh_end landing = {&tile->polygons.items[link->polygon], link->anchor};
    return ng_mesh_search_add_source(&self->search, landing, least + link->edge.cost, 0);
}

static bool take_from_old_tiles(measurer *self, const mesh_tile *tile) {
    bool ok = true;
    for (int d = 0; d < STRAIGHTS; d++) {
        const mesh_tile *old = tile_beside(&self->problem.mesh->tiles, tile->number, d);
        for (size_t n = 0; old && !old->is_stale && n < old->borders.count; n++) {
            const chart_border *each = &old->borders.items[n];
            if (each->outwards == opposite_of(d) && each->next == NOWHERE) ok = ok && take_from_border(self, old, each);
        }
    }
    for (size_t n = 0; n < tile->links.count; n++) ok = ok && take_from_link(self, tile, &tile->links.items[n]);
    return ok;
}

static bool measure(measurer *self) {
    const tile_grid *tiles = &self->problem.mesh->tiles;

    for (self->landmark = 0; self->landmark < MESH_LANDMARKS; self->landmark++) {
        if (!begin_flood(self)) return false;
        for (size_t n = 0; n < tile_count(tiles); n++) {
            if (tiles->items[n]->is_stale && !take_from_old_tiles(self, tiles->items[n])) return false;
        }
        if (!ng_mesh_search_flood(&self->search, take_node, self)) return false;
    }
    for (size_t number = 0; number < tile_count(tiles); number++) {
        const mesh_tile *tile = tiles->items[number];
        for (size_t n = 0; tile->is_stale && n < tile->polygons.count; n++) {
            const mesh_polygon *polygon = &tile->polygons.items[n];
            if (vertex_distances(polygon_vertex(polygon, 0))[0] == UNMEASURED && !place_landmarks(self, polygon))
                return false;
        }
    }
    return true;
}

/* An edge of a polygon, from one of its ends, and the factor on its other side. */
typedef struct border {
    const mesh_vertex *from, *to;
    double factor;
} border;

/* Beside cheaper ground the way follows the border, and leaves it at the critical angle. */
static float cost_from_border(border by, double factor, vec2 point) {
    vec2 from = point_in_cells(by.from->at);
    if (by.factor >= factor) return (float)(factor * vec2_distance(from, point));
    vec2 along = vec2_sub(point_in_cells(by.to->at), from);
    vec2 way = vec2_unit(along);
    vec2 offset = vec2_sub(point, from);
    double tangent = by.factor / sqrt(factor * factor - by.factor * by.factor);
    double followed = ng_clamp(vec2_dot(way, offset) - tangent * fabs(vec2_cross(way, offset)), 0, vec2_length(along));
    return (float)(by.factor * followed + factor * vec2_distance(vec2_scale(way, followed), offset));
}

/* Offers a polygon's corners the way from a vertex. Returns whether any gains more than `slack`. */
static bool offer_vertex(const mesh_polygon *polygon, border by, float slack) {
    bool has_gained = false;
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        mesh_vertex *to = (mesh_vertex *)polygon_vertex(polygon, n);
        float way = cost_from_border(by, polygon->cost, point_in_cells(to->at));
        for (int landmark = 0; landmark < MESH_LANDMARKS; landmark++) {
            float offered = vertex_distances(by.from)[landmark] + way;
            if (offered + slack >= vertex_distances(to)[landmark]) continue;
            vertex_distances(to)[landmark] = offered;
            has_gained = true;
        }
    }
    return has_gained;
}

typedef NG_ARRAY(mesh_polygon *) polygon_queue;

static bool enqueue(polygon_queue *queue, const ng_allocator *allocator, const mesh_polygon *polygon) {
    if (polygon->is_queued) return true;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
    if (!NG_APPEND(allocator, *queue, (mesh_polygon *)polygon)) return false;
    queue->items[queue->count - 1]->is_queued = true;
    return true;
}

static float slack_in(const mesh_polygon *polygon) {
    return polygon->tile->is_stale ? LEAST_CORRECTION : DISTANCE_SLACK;
}

static bool relax_polygon(polygon_queue *queue, const ng_allocator *allocator, const mesh_polygon *polygon) {
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        border own = {polygon_vertex(polygon, n), polygon_vertex(polygon, n + 1), polygon->cost};
        offer_vertex(polygon, own, slack_in(polygon));
    }
    bool ok = true;
    for (const portal *each = polygon_portals(polygon), *end = each + polygon->portal_count; each < end; each++) {
        bool passes_on = offer_vertex(each->to, (border){each->left, each->right, polygon->cost}, slack_in(each->to));
        passes_on |= offer_vertex(each->to, (border){each->right, each->left, polygon->cost}, slack_in(each->to));
        if (passes_on) ok = ok && enqueue(queue, allocator, each->to);
    }
    return ok;
}

/* Among costs a flood misses some ways, such as round a house on a road. Those from vertex to vertex make up for it. */
static bool relax_vertices(const tile_grid *tiles, const ng_allocator *allocator) {
    polygon_queue queue = {0};
    bool ok = true;
    for (size_t number = 0; number < tile_count(tiles); number++) {
        const mesh_tile *tile = tiles->items[number];
        for (size_t n = 0; ok && tile->is_stale && n < tile->polygons.count; n++)
            ok = enqueue(&queue, allocator, &tile->polygons.items[n]);
    }
    for (size_t n = 0; n < queue.count; n++) {
        queue.items[n]->is_queued = false;
        ok = ok && relax_polygon(&queue, allocator, queue.items[n]);
    }
    ng_release(allocator, (void *)queue.items);
    return ok;
}

bool ng_measure_distances(navmesh *mesh, const ng_grid *grid) {
    measurer self = {.search.allocator = &grid->world->allocator,
                     .problem = {.grid = grid, .mesh = mesh, .way = SEARCH_WAYS}};
    bool ok = measure(&self) && (!map_has_costs(&grid->map) || relax_vertices(&mesh->tiles, self.search.allocator));
    ng_mesh_search_destroy(&self.search);
    return ok;
}
