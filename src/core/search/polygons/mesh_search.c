#include "core/search/polygons/mesh_search.h"

#include "core/navmesh/distances.h"
#include "core/navmesh/portals.h"

#include <stdlib.h>
static double T1 = 0.5, T2 = 1, T3 = 1.0, T4 = 12, T5=0, T6=1;
__attribute__((constructor)) static void tune(void) {
    double *all[] = {&T1, &T2, &T3, &T4, &T5, &T6};
    for (int n = 0; n < 6; n++) { char name[] = {'T', (char)('1' + n), 0}; if (getenv(name)) *all[n] = atof(getenv(name)); }
}

/* In cells. Less of a gain than this is rounding. */
#define LEAST_GAIN 1e-3f

/* One who starts in an avoided area leaves it by the shortest way. */
double ng_filtered_polygon_factor(const area_filter *filter, const mesh_polygon *polygon) {
    uint32_t layers = polygon_layers(polygon);
    if (!(layers & filter->layers)) return polygon->cost;
    if (layers & filter->avoid) return NG_MAX_COST;
    const patch *own = &polygon->tile->patches.items[polygon->patch];
    const cover *covers = polygon->tile->covers.items;
    return polygon->cost * (ng_cover_factor(covers, own->cover, own->written_cost, filter->costs) /
                            ng_cover_factor(covers, own->cover, own->written_cost, NULL));
}

double ng_least_mesh_factor(const mesh_problem *problem) {
    double least = least_filtered_factor(problem->grid, &problem->filter);
    return map_has_link_edges(&problem->grid->map) ? NG_MIN(least, problem->mesh->least_link_factor) : least;
}

/* The index has the agent's costs, so it is scaled down by as much as the filter may lower any. */
static double scale_of_index(const mesh_problem *problem) {
    double scale = 1;
    for (uint32_t layers = problem->filter.layers & ~problem->filter.avoid; layers; layers &= layers - 1) {
        double cost = problem->filter.costs[lowest_bit(layers)];
        double dearest = problem->mesh->dearest[lowest_bit(layers)];
        if (cost < scale * dearest) scale = cost / dearest;
    }
    return scale;
}

static void bound_target(mesh_search *self) {
    mesh_end target = self->problem.target;
    for (int n = 0; n < MESH_LANDMARKS; n++) {
        self->target_low[n] = 0;
        self->target_high[n] = UNMEASURED;
    }
    for (uint32_t corner = 0; corner < target.polygon->corner_count; corner++) {
        const mesh_vertex *vertex = polygon_vertex(target.polygon, corner);
        float apart = target.polygon->cost * (float)vec2_distance(point_in_cells(vertex->at), target.anchor) + (float)T5;
        for (int n = 0; n < MESH_LANDMARKS; n++) {
            self->target_low[n] = NG_MAX(self->target_low[n], vertex->distances[n] - apart);
            self->target_high[n] = NG_MIN(self->target_high[n], vertex->distances[n] + apart);
        }
    }
}

NG_NOINLINE bool visit_tile(mesh_search *self, const mesh_tile *tile) {
    size_t first = self->records.count;
    size_t end = first + tile->portals.count + tile->links.count;
    if (!NG_RESERVE(self->allocator, self->records, end) || !NG_APPEND(self->allocator, self->visited, tile->number))
        return false;
    /* These bytes make a float that is larger than any cost. */
    if (end > first) memset(self->records.items + first, 0x7e, (end - first) * sizeof *self->records.items);
    self->records.count = end;
    self->tiles.items[tile->number] = (tile_records){self->query, (uint32_t)first};
    return true;
}

/* From then on, an edit of its tile is known to matter. */
NG_INLINE bool visit(mesh_search *self, const mesh_polygon *polygon) {
    return self->tiles.items[polygon->tile->number].query == self->query || visit_tile(self, polygon->tile);
}

bool ng_mesh_search_begin(mesh_search *self, const ng_allocator *allocator, const mesh_problem *problem) {
    size_t tiles = tile_count(&problem->mesh->tiles);
    self->allocator = allocator;
    self->problem = *problem;
    self->bends.count = self->nodes.count = self->open.count = self->records.count = self->visited.count = 0;
    self->expanded = 0;
    self->found = NOWHERE;
    if (++self->query == 0 || self->tiles.count < tiles) {
        if (!NG_RESERVE(allocator, self->tiles, tiles)) return false;
        self->tiles.count = tiles;
        memset(self->tiles.items, 0, tiles * sizeof *self->tiles.items);
        self->query = 1;
    }
    bool has_target = problem->target.polygon != NULL;
    self->least_factor = has_target ? problem->weight * T3 * ng_least_mesh_factor(problem) : 0;
    self->index_scale = has_target && problem->mesh->is_indexed ? problem->weight * T2 * scale_of_index(problem) : 0;
    if (self->index_scale > 0) bound_target(self);
    return !has_target || visit(self, problem->target.polygon);
}

NG_INLINE bool push(mesh_search *self, mesh_node node, double estimate) {
    return packed_heap_push(&self->open, self->allocator, heap_pack((float)estimate, (uint32_t)self->nodes.count)) &&
           NG_APPEND(self->allocator, self->nodes, node);
}

NG_INLINE double by_index(const mesh_search *self, const mesh_vertex *vertex) {
    float bounds[MESH_LANDMARKS];
    for (int n = 0; n < MESH_LANDMARKS; n++)
        bounds[n] = NG_MAX(self->target_low[n] - vertex->distances[n], vertex->distances[n] - self->target_high[n]);
    for (int n = 0; n < MESH_LANDMARKS / 2; n++) bounds[n] = NG_MAX(bounds[n], bounds[n + MESH_LANDMARKS / 2]);
    float most = 0;
    for (int n = 0; n < MESH_LANDMARKS / 2; n++) most = NG_MAX(most, bounds[n]);
    return self->index_scale * most;
}

static double estimate_from(const mesh_search *self, mesh_end from) {
    double most = self->least_factor * vec2_distance(from.anchor, self->problem.target.anchor);
    double factor = self->index_scale * from.polygon->cost;
    for (uint32_t n = 0; factor > 0 && n < from.polygon->corner_count; n++) {
        const mesh_vertex *vertex = polygon_vertex(from.polygon, n);
        double bound = by_index(self, vertex) - factor * vec2_distance(point_in_cells(vertex->at), from.anchor);
        most = NG_MAX(most, bound);
    }
    return most;
}

bool ng_mesh_search_add_source(mesh_search *self, mesh_end source, double cost, uint32_t number) {
    if (!NG_RESERVE(self->allocator, self->bends, self->bends.count + 1) || !visit(self, source.polygon)) return false;
    uint32_t root = tree_add(&self->bends, (funnel_bend){source.anchor, cost, NOWHERE, NOWHERE});
    mesh_node node = {funnel_from(root), NOWHERE, source.polygon, NULL, NULL, number, false};
    return push(self, node, self->problem.way == FORWARDS ? cost : cost + estimate_from(self, source));
}

/* A target on the near side of the portal is as far as its mirror image. */
NG_INLINE double estimate_by_distance(const mesh_search *self, funnel ahead) {
    const funnel_bend *bends = self->bends.items;
    vec2 target = self->problem.target.anchor;
    vec2 forwards = left_of(vec2_sub(bends[ahead.right].at, bends[ahead.left].at));
    double beyond = vec2_dot(forwards, vec2_sub(target, bends[ahead.left].at));
    if (beyond < 0) target = vec2_along(target, forwards, -2 * beyond / vec2_dot(forwards, forwards));
    const funnel_bend *last = &bends[funnel_tangent(bends, ahead, target)];
    return last->cost + self->least_factor * vec2_distance(last->at, target);
}

/* Between the ends of a portal, what is left can be less than at either: at worst it falls from both at full rate. */
NG_INLINE double estimate_by_index(const mesh_search *self, funnel ahead, const portal *via, double factor) {
    const funnel_bend *left = &self->bends.items[ahead.left];
    const funnel_bend *right = &self->bends.items[ahead.right];
    const funnel_bend *apex = &self->bends.items[ahead.apex];
    double from_left = by_index(self, via->left);
    double from_right = by_index(self, via->right);
    double across = factor * vec2_distance(left->at, right->at);
    double share = ng_clamp(0.5 + (from_left - from_right) / (2 * across), 0, 1);
    double level = from_left + (from_right - from_left) * share;
    double lowest = NG_MIN((from_left + from_right - across) / 2, level);
    double between = apex->cost + factor * vec2_distance(apex->at, vec2_mix(left->at, right->at, share)) + level -
                     T1 * (level - lowest);
    return NG_MIN(between, NG_MIN(left->cost + from_left, right->cost + from_right));
}

NG_INLINE double estimate_at(const mesh_search *self, funnel ahead, const portal *via, double factor) {
    double by_distance = estimate_by_distance(self, ahead);
    if (self->index_scale == 0) return by_distance;
    double by_landmarks = estimate_by_index(self, ahead, via, factor);
    return NG_MAX(by_distance, by_landmarks);
}

/* Whether a node is the best at its portal in any way. */
NG_INLINE bool takes_record(portal_record *record, portal_record own) {
    bool is_better = (own.left < record->left - LEAST_GAIN) | (own.right < record->right - LEAST_GAIN) |
                     (own.estimate < record->estimate - LEAST_GAIN);
    if (is_better)
        *record = (portal_record){NG_MIN(own.left, record->left), NG_MIN(own.right, record->right),
                                  NG_MIN(own.estimate, record->estimate)};
    return is_better;
}

NG_INLINE portal_record record_of(const mesh_search *self, funnel ahead, double estimate) {
    return (portal_record){(float)self->bends.items[ahead.left].cost, (float)self->bends.items[ahead.right].cost,
                           (float)estimate};
}

static bool may_go(const mesh_search *self, const mesh_polygon *from, const mesh_polygon *to) {
    if (self->problem.way == BACKWARDS) NG_SWAP(const mesh_polygon *, from, to);
    return !(polygon_layers(to) & self->problem.filter.avoid & ~polygon_layers(from));
}

/* By Snell's law, for one who goes on as the estimates at the portal's ends suggest. */
static double best_crossing(const mesh_search *self, funnel ahead, const portal *via, double before, double after) {
    const funnel_bend *bends = self->bends.items;
    vec2 left = bends[ahead.left].at;
    vec2 along = vec2_sub(bends[ahead.right].at, left);
    double length = vec2_length(along);
    vec2 target = self->problem.target.anchor;
    double rise = after * (vec2_distance(bends[ahead.right].at, target) - vec2_distance(left, target));
    if (self->index_scale > 0) rise = by_index(self, via->right) - by_index(self, via->left);
    double sine = -rise / (length * before);
    if (fabs(sine) >= 1) return sine > 0;
    vec2 offset = vec2_sub(bends[ahead.apex].at, left);
    double aside = fabs(vec2_cross(along, offset)) * sine / sqrt(1 - sine * sine);
    return ng_clamp((vec2_dot(along, offset) + aside) / (length * length), 0, 1);
}

/* The node that is being expanded. */
typedef struct expansion {
    uint32_t number;
    funnel funnel;
    const mesh_polygon *polygon;
    double factor;
    uint32_t first_record;
} expansion;

NG_INLINE bool is_dead_end(const mesh_search *self, const mesh_polygon *polygon) {
    return polygon->portal_count == 1 && polygon->first_link == NOWHERE && polygon != self->problem.target.polygon &&
           self->problem.target.polygon;
}

NG_INLINE bool pass_portal(mesh_search *self, const expansion *from, const portal *via) {
    if (!visit(self, via->to)) return false;
    if (is_dead_end(self, via->to) || (self->problem.filter.avoid && !may_go(self, from->polygon, via->to))) return true;
    size_t bends = self->bends.count;
    funnel ahead = funnel_pass(&self->bends, from->funnel, point_in_cells(via->left->at),
                               point_in_cells(via->right->at), from->factor);
    double estimate = estimate_at(self, ahead, via, from->factor);
    uint32_t record = from->first_record + (uint32_t)(via - from->polygon->tile->portals.items);
    if (takes_record(&self->records.items[record], record_of(self, ahead, estimate)))
        return push(self, (mesh_node){ahead, from->number, via->to, via, NULL, record, false}, estimate);
    self->bends.count = bends;
    return true;
}

static bool take_link(mesh_search *self, const expansion *from, const mesh_link *link) {
    const mesh_problem *job = &self->problem;
    const mesh_tile *tile = from->polygon->tile;
    if (link->way != job->way) return true;
    if (!NG_RESERVE(self->allocator, self->bends, self->bends.count + 2)) return false;
    uint32_t near = funnel_reach(&self->bends, from->funnel, link->anchor, from->factor);
    double cost = self->bends.items[near].cost + link->edge.cost;
    uint32_t record = from->first_record + (uint32_t)(tile->portals.count + (size_t)(link - tile->links.items));
    if (!takes_record(&self->records.items[record], (portal_record){(float)cost, (float)cost, (float)cost})) return true;
    const mesh_link *far = ng_far_end_of(&job->mesh->tiles, job->grid, link);
    mesh_end landing = {polygon_of_link(&job->mesh->tiles, job->grid, far), far->anchor};
    if (!visit(self, landing.polygon)) return false;
    if (!may_go(self, from->polygon, landing.polygon)) return true;
    uint32_t bend = tree_add(&self->bends, (funnel_bend){landing.anchor, cost, near, NOWHERE});
    mesh_node node = {funnel_from(bend), from->number, landing.polygon, NULL, link, record, false};
    return push(self, node, cost + estimate_from(self, landing));
}

static bool reach_target(mesh_search *self, const expansion *from) {
    uint32_t bend = funnel_reach(&self->bends, from->funnel, self->problem.target.anchor, from->factor);
    mesh_node node = {funnel_from(bend), from->number, NULL, NULL, NULL, 0, false};
    return push(self, node, self->bends.items[bend].cost);
}

NG_INLINE bool expand_funnel(mesh_search *self, const expansion *from, const mesh_polygon *behind) {
    const mesh_polygon *polygon = from->polygon;
    if (!NG_RESERVE(self->allocator, self->bends, self->bends.count + 2 * (size_t)polygon->portal_count + 1) ||
        (polygon == self->problem.target.polygon && !reach_target(self, from)))
        return false;
    for (const portal *each = polygon_portals(polygon), *end = each + polygon->portal_count; each < end; each++) {
        if (each->to != behind && !pass_portal(self, from, each)) return false;
    }
    for (uint32_t n = polygon->first_link; n != NOWHERE; n = polygon->tile->links.items[n].next) {
        if (!take_link(self, from, &polygon->tile->links.items[n])) return false;
    }
    return true;
}

static bool expand(mesh_search *self, uint32_t number) {
    self->nodes.items[number].is_expanded = true;
    mesh_node node = self->nodes.items[number];
    const area_filter *filter = &self->problem.filter;
    expansion from = {number, node.funnel, node.polygon, polygon_factor(filter, node.polygon),
                      self->tiles.items[node.polygon->tile->number].first};
    const mesh_polygon *behind = node.via ? self->nodes.items[node.parent].polygon : NULL;
    double before = behind ? polygon_factor(filter, behind) : from.factor;
    double length = vec2_distance(self->bends.items[node.funnel.left].at, self->bends.items[node.funnel.right].at);
    int pieces = before != from.factor && length > T4 ? 1 + (int)(length / T4) : -1;
    for (int n = -1; n <= pieces; n++) {
        if (before != from.factor) {
            if (!NG_RESERVE(self->allocator, self->bends, self->bends.count + 3)) return false;
            double share = n < 0 ? best_crossing(self, node.funnel, node.via, before, from.factor) : (double)n / pieces;
            from.funnel = funnel_refract(&self->bends, node.funnel, share, before, from.factor);
        }
        if (!expand_funnel(self, &from, behind)) return false;
    }
    return true;
}

/* Whether others have since done better in every way. */
static bool is_outdone(const mesh_search *self, const mesh_node *node, uint64_t item) {
    if (node->parent == NOWHERE) return false;
    portal_record best = self->records.items[node->record];
    portal_record own = record_of(self, node->funnel, 0);
    return own.left > best.left && own.right > best.right && item > heap_pack(best.estimate, UINT32_MAX);
}

engine_state ng_mesh_search_advance(mesh_search *self, uint64_t stop) {
    while (self->open.count > 0) {
        uint32_t number = (uint32_t)self->open.items[0];
        if (!self->nodes.items[number].polygon) {
            self->found = number;
            return ENGINE_FOUND;
        }
        if (self->expanded >= stop) return ENGINE_RUNNING;
        if (is_outdone(self, &self->nodes.items[number], packed_heap_pop(&self->open))) continue;
        self->expanded++;
        if (!expand(self, number)) return ENGINE_NO_MEMORY;
    }
    return ENGINE_EXHAUSTED;
}

void ng_mesh_search_destroy(mesh_search *self) {
    void *owned[] = {self->bends.items,   self->nodes.items, self->open.items,
                     self->records.items, self->tiles.items, self->visited.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(self->allocator, owned[n]);
}
