#include "core/search/mesh_ranges.h"

#include "core/queries/sparse/locate.h"

mesh_flood *ng_begin_mesh_flood(ng_search *search, int number, const ng_grid *grid, double limit) {
    const ng_allocator *allocator = &search->run.allocator;
    if (!search->mesh_floods) search->mesh_floods = ng_allocate_zeroed(allocator, QUESTION_FLOODS, sizeof(mesh_flood));
    if (!search->mesh_floods) return NULL;

    mesh_flood *own = &search->mesh_floods[number];
    own->limit = limit;
    own->arrivals.count = own->reached.count = 0;
    own->out_of_memory = false;
    mesh_problem problem = {.grid = grid, .mesh = &grid->sparse->mesh, .way = FORWARDS, .weight = 1};
    return ng_mesh_search_begin(&own->search, allocator, &problem) ? own : NULL;
}

bool ng_add_flood_source(mesh_flood *self, query_end end) {
    const mesh_polygon *polygon = polygon_of_cell(self->search.problem.grid, end.cell);
    vec2 anchor = ng_anchor_in(polygon, from_above(end.point));
    double approach = polygon->cost * vec2_distance(anchor, from_above(end.point));
    return ng_mesh_search_add_source(&self->search, (mesh_end){polygon, anchor}, approach, 0);
}

/* No point of its portal costs less. */
static double least_cost_of(const mesh_search *search, const mesh_node *node) {
    const funnel_bend *left = &search->bends.items[node->funnel.left];
    const funnel_bend *right = &search->bends.items[node->funnel.right];
    double factor = NG_MAX(node->polygon->cost, node->behind ? node->behind->cost : 0);
    return (left->cost + right->cost - factor * vec2_distance(left->at, right->at)) / 2;
}

static bool note_arrival(void *context, const mesh_search *search, const mesh_node *node) {
    mesh_flood *self = context;
    if (node->parent != NOWHERE && least_cost_of(search, node) > self->limit) return false;
    mesh_arrival made = {cell_of_polygon(node->polygon), (uint32_t)(node - search->nodes.items)};
    self->out_of_memory |= !NG_APPEND(search->allocator, self->arrivals, made);
    return !self->out_of_memory;
}

static bool arrival_precedes(const void *first, const void *second) {
    const mesh_arrival *a = first;
    const mesh_arrival *b = second;
    if (a->polygon.i != b->polygon.i) return a->polygon.i < b->polygon.i;
    return a->polygon.k != b->polygon.k ? a->polygon.k < b->polygon.k : a->node < b->node;
}

/* A polygon may be far larger than the range. */
static void bound_reached(const mesh_flood *self, reached_polygon *made) {
    bounding_box within = EMPTY_BOX;
    bounding_box whole = EMPTY_BOX;
    for (size_t n = made->first; n < made->end; n++) {
        const mesh_node *node = &self->search.nodes.items[self->arrivals.items[n].node];
        bool was_cheaper = node->behind && node->behind->cost < made->polygon->cost;
        const funnel_bend *apex = &self->search.bends.items[(was_cheaper ? node->arrival : node->funnel).apex];
        double reach = NG_MAX(self->limit - apex->cost, 0) / (was_cheaper ? node->behind : made->polygon)->cost;
        within = box_with(within, (ng_vec3){apex->at.x - reach, 0, apex->at.z - reach});
        within = box_with(within, (ng_vec3){apex->at.x + reach, 0, apex->at.z + reach});
    }
    for (uint32_t n = 0; n < made->polygon->corner_count; n++)
        whole = box_with(whole, vertex_point(polygon_vertex(made->polygon, n)));
    made->low = (vec2){NG_MAX(within.low.x, whole.low.x), NG_MAX(within.low.z, whole.low.z)};
    made->high = (vec2){NG_MIN(within.high.x, whole.high.x), NG_MIN(within.high.z, whole.high.z)};
}

bool ng_run_mesh_flood(mesh_flood *self) {
    if (!ng_mesh_search_flood(&self->search, note_arrival, self) || self->out_of_memory) return false;
    NG_SORT(self->arrivals, arrival_precedes);

    double area = 0;
    for (size_t first = 0, end = 0; first < self->arrivals.count; first = end) {
        table_cell own = self->arrivals.items[first].polygon;
        while (end < self->arrivals.count && cell_equal(self->arrivals.items[end].polygon, own)) end++;
        reached_polygon made = {.polygon = polygon_of_cell(self->search.problem.grid, own), .first = first, .end = end};
        bound_reached(self, &made);
        if (made.low.x > made.high.x || made.low.z > made.high.z) continue;
        made.area_so_far = area += (made.high.x - made.low.x) * (made.high.z - made.low.z);
        if (!NG_APPEND(self->search.allocator, self->reached, made)) return false;
    }
    return true;
}

mesh_flood *ng_flood_mesh_range(ng_search *search, const ng_grid *grid, query_end start, double limit) {
    mesh_flood *own = ng_begin_mesh_flood(search, FROM_START, grid, limit);
    return own && ng_add_flood_source(own, start) && ng_run_mesh_flood(own) ? own : NULL;
}

void ng_mesh_floods_destroy(ng_search *search) {
    for (int n = 0; search->mesh_floods && n < QUESTION_FLOODS; n++) {
        mesh_flood *each = &search->mesh_floods[n];
        if (each->search.allocator) ng_mesh_search_destroy(&each->search);
        ng_release(&search->run.allocator, each->arrivals.items);
        ng_release(&search->run.allocator, each->reached.items);
    }
    ng_release(&search->run.allocator, search->mesh_floods);
}

double ng_mesh_flood_cost(const mesh_flood *self, const mesh_polygon *polygon, vec2 point) {
    mesh_arrival wanted = {cell_of_polygon(polygon), 0};
    double least = INFINITY;
    for (size_t n = NG_FIRST_NOT_BEFORE(self->arrivals, &wanted, arrival_precedes);
         n < self->arrivals.count && cell_equal(self->arrivals.items[n].polygon, wanted.polygon); n++) {
        double cost = ng_mesh_node_cost(&self->search, &self->search.nodes.items[self->arrivals.items[n].node], point);
        least = NG_MIN(least, cost);
    }
    return least;
}
