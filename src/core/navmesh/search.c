#include "core/navmesh/search.h"

#include "core/navmesh/link_ends.h"

/* Estimates count for this much more than they are, which halves the nodes and adds next to nothing to a line. */
#define USUAL_WEIGHT 1.05
/* In a margin they count for more again. Nine in ten polygons are there, and few of those lead anywhere. */
#define WEIGHT_IN_MARGIN 0.15
/* A portal is passed a second time only for this share of the cost. */
#define LEAST_SHARE_GAINED 0.01f
/* In lengths of a portal: how far the image of a target that the index knows of may be from its two ends together. */
#define FURTHEST_IMAGE 1.4
/*
 * A sparse mesh has no index to tell of the detour into a house and up its stairs, so all the land that is no further
 * out of the way would be searched first. The polygons within so many of the body's radii of the target therefore get a
 * head start, of this share of the whole distance.
 */
#define NEAR_TARGET 40
#define HEAD_START 0.08
/* In cells. Less of a gain than this is rounding. */
#define LEAST_GAIN 1e-3f

/* One who starts in an avoided area leaves it by the shortest way. */
double ng_filtered_polygon_factor(const area_filter *filter, const mesh_polygon *polygon) {
    return polygon_layers(polygon) & filter->avoid ? NG_MAX_COST
                                                   : polygon_cost_with(polygon, filter->costs, filter->layers);
}

double ng_least_mesh_factor(const mesh_problem *problem) {
    double least = least_filtered_factor(problem->grid, &problem->filter);
    if (grid_has_links(problem->grid)) least = NG_MIN(least, problem->mesh->least_link_factor);
    return USUAL_WEIGHT * problem->weight * least;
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
    float low[MESH_LANDMARKS] = {0};
    float high[MESH_LANDMARKS];
    for (int n = 0; n < MESH_LANDMARKS; n++) high[n] = UNMEASURED;
    for (uint32_t corner = 0; corner < target.polygon->corner_count; corner++) {
        const mesh_vertex *vertex = polygon_vertex(target.polygon, corner);
        float apart = target.polygon->cost * (float)vec2_distance(point_in_cells(vertex->at), target.anchor);
        NG_UNROLL(1)
        for (int n = 0; n < MESH_LANDMARKS; n++) {
            low[n] = NG_MAX(low[n], vertex_distances(vertex)[n] - apart);
            high[n] = NG_MIN(high[n], vertex_distances(vertex)[n] + apart);
        }
    }
    memcpy(self->target_low, low, sizeof low);
    memcpy(self->target_high, high, sizeof high);
    self->has_target_bounds = true;
}

NG_NOINLINE bool visit_tile(mesh_search *self, const mesh_tile *tile) {
    size_t first = self->records.count;
    size_t end = first + tile->portals.count + tile->links.count;
    bool grows = end > self->records.capacity;
    if (!NG_RESERVE(self->allocator, self->records, end) || !NG_APPEND(self->allocator, self->visited, tile->number))
        return false;
    if (grows) memset(self->records.items + first, 0, (self->records.capacity - first) * sizeof *self->records.items);
    self->records.count = end;
    self->tiles.items[tile->number] = (tile_records){self->query, (uint32_t)first};
    return true;
}

/* From then on, an edit of its tile or of one beside that is known to matter. */
NG_INLINE bool visit(mesh_search *self, const mesh_polygon *polygon) {
    return self->tiles.items[polygon->tile->number].query == self->query || visit_tile(self, polygon->tile);
}

bool ng_mesh_search_begin(mesh_search *self, const ng_allocator *allocator, const mesh_problem *problem) {
    size_t tiles = tile_count(&problem->mesh->tiles);
    self->allocator = allocator;
    self->problem = *problem;
    self->bends.count = self->nodes.count = self->open.count = self->records.count = self->visited.count = 0;
    self->expanded = 0;
    self->found = self->next = NOWHERE;
    if (++self->query == 0 || self->tiles.count < tiles) {
        if (!NG_RESERVE(allocator, self->tiles, tiles)) return false;
        self->tiles.count = tiles;
        memset(self->tiles.items, 0, tiles * sizeof *self->tiles.items);
        for (size_t n = 0; n < self->records.capacity; n++) self->records.items[n].query = 0;
        self->query = 1;
    }
    bool has_target = problem->target.polygon != NULL;
    self->least_factor = has_target ? ng_least_mesh_factor(problem) : 0;
    self->index_scale =
        has_target && problem->mesh->is_indexed ? USUAL_WEIGHT * problem->weight * scale_of_index(problem) : 0;
    self->has_target_bounds = false;
    self->dear_factor = has_target ? NG_MAX(self->least_factor, problem->grid->sparse ? 0 : 1) : INFINITY;
    self->head_start = 0;
    if (has_target)
        self->near_target = bounds_around(problem->target.anchor, problem->target.anchor,
                                          NEAR_TARGET * problem->grid->probe.body_radius);
    self->margin_weight = problem->grid->probe.margin > 0 ? WEIGHT_IN_MARGIN : 0;
    return !has_target || visit(self, problem->target.polygon);
}

NG_INLINE bool push(mesh_search *self, mesh_node node, double estimate) {
    return packed_heap_push(&self->open, self->allocator, heap_pack((float)estimate, (uint32_t)self->nodes.count)) &&
           NG_APPEND(self->allocator, self->nodes, node);
}

NG_INLINE double by_index(const mesh_search *self, const mesh_vertex *vertex) {
    enum { HALF = MESH_LANDMARKS / 2 };
    const float *own = vertex_distances(vertex);
    float bounds[HALF];
    NG_UNROLL(1)
    for (int n = 0; n < HALF; n++) {
        float first = NG_MAX(self->target_low[n] - own[n], own[n] - self->target_high[n]);
        float second = NG_MAX(self->target_low[n + HALF] - own[n + HALF], own[n + HALF] - self->target_high[n + HALF]);
        bounds[n] = NG_MAX(first, second);
    }
    return self->index_scale * NG_MAX(NG_MAX(bounds[0], bounds[1]), NG_MAX(bounds[2], bounds[3]));
}

/* Most short queries never come to need the bounds. */
NG_INLINE bool reads_index(mesh_search *self) {
    if (self->index_scale > 0 && !self->has_target_bounds) bound_target(self);
    return self->index_scale > 0;
}

NG_INLINE double handicap_of(const mesh_search *self, const mesh_polygon *polygon) {
    if (self->head_start == 0) return 0;
    return bounds_overlap(polygon->tile->cells, self->near_target) &&
                   bounds_overlap(polygon_cells(polygon), self->near_target)
               ? 0
               : self->head_start;
}

static double estimate_from(mesh_search *self, mesh_end from) {
    double most = self->least_factor * vec2_distance(from.anchor, self->problem.target.anchor);
    double factor = self->index_scale * from.polygon->cost;
    for (uint32_t n = 0; reads_index(self) && n < from.polygon->corner_count; n++) {
        const mesh_vertex *vertex = polygon_vertex(from.polygon, n);
        double bound = by_index(self, vertex) - factor * vec2_distance(point_in_cells(vertex->at), from.anchor);
        most = NG_MAX(most, bound);
    }
    return most + handicap_of(self, from.polygon);
}

bool ng_mesh_search_add_source(mesh_search *self, mesh_end source, double cost, uint32_t number) {
    if (!NG_RESERVE(self->allocator, self->bends, self->bends.count + 1) || !visit(self, source.polygon)) return false;
    if (self->problem.grid->sparse && self->problem.way == FORWARDS)
        self->head_start = HEAD_START * self->least_factor * vec2_distance(source.anchor, self->problem.target.anchor);
    uint32_t root = tree_add(&self->bends, (funnel_bend){source.anchor, cost, NOWHERE, {NOWHERE}, 0});
    mesh_node node = {funnel_from(root), NOWHERE, source.polygon, NULL, NULL, number, false, NULL, {0}};
    return push(self, node, self->problem.way == BACKWARDS ? cost + estimate_from(self, source) : cost);
}

/* A vertex is an end of several portals in a row, so its bend keeps this. It is negative where the index tells more. */
NG_INLINE float remaining_at(mesh_search *self, uint32_t number, const mesh_vertex *vertex) {
    funnel_bend *bend = &self->bends.items[number];
    if (bend->tag != NOWHERE) return bend->remaining;
    double by_distance = self->least_factor * vec2_distance(bend->at, self->problem.target.anchor);
    double by_landmarks = reads_index(self) ? by_index(self, vertex) : 0;
    return bend->remaining = (float)(by_landmarks > by_distance ? -by_landmarks : by_distance);
}

/* The point to the left of a line, from `first` along `along`, that is so many of its lengths from its two ends. */
NG_INLINE vec2 point_at_distances(vec2 first, vec2 along, double from_first, double from_last) {
    double share = (from_first * from_first - from_last * from_last + 1) / 2;
    double depth = sqrt(NG_MAX(from_first * from_first - share * share, 0));
    return vec2_along(vec2_along(first, along, share), left_of(along), depth + 1e-6);
}

/*
 * The estimates at a portal's ends place an image of the target beyond it. With distances alone that is exact. But the
 * index may know of a door close behind the portal's middle, so its image is brought near, and has a cost for the rest.
 */
NG_INLINE funnel_bend image_of_target(mesh_search *self, funnel ahead, const portal *via, double factor) {
    float ends[] = {remaining_at(self, ahead.left, via->left), remaining_at(self, ahead.right, via->right)};
    const funnel_bend *bends = self->bends.items;
    vec2 along = vec2_sub(bends[ahead.right].at, bends[ahead.left].at);
    double across = factor * vec2_length(along);
    double left = fabsf(ends[0]);
    double right = fabsf(ends[1]);
    double rest = NG_MIN(ends[0], ends[1]) < 0 ? NG_MAX(left + right - FURTHEST_IMAGE * across, 0) / 2 : 0;
    double scale = 1 / across;
    return (funnel_bend){
        .at = point_at_distances(bends[ahead.left].at, along, (left - rest) * scale, (right - rest) * scale),
        .cost = rest};
}

/* A portal that is dearer to walk along than the rest from both its ends has no image. This is a lower bound. */
NG_NOINLINE double estimate_at_long_portal(const mesh_search *self, funnel ahead, double factor) {
    const funnel_bend *bends = self->bends.items;
    vec2 left = bends[ahead.left].at;
    vec2 right = bends[ahead.right].at;
    vec2 target = self->problem.target.anchor;
    return funnel_cost(bends, ahead, nearest_on_segment(bends[ahead.apex].at, left, right), factor) +
           self->least_factor * vec2_distance(nearest_on_segment(target, left, right), target);
}

NG_INLINE double estimate_at(mesh_search *self, funnel ahead, const portal *via, double factor) {
    funnel_bend image = image_of_target(self, ahead, via, factor);
    const funnel_bend *left = &self->bends.items[ahead.left];
    const funnel_bend *right = &self->bends.items[ahead.right];
    double at_ends = NG_MIN(left->cost + fabsf(left->remaining), right->cost + fabsf(right->remaining));
    double left_over = left->remaining + right->remaining;
    bool is_long = factor > self->least_factor && NG_MIN(left->remaining, right->remaining) > 0 &&
                   left_over < factor * vec2_distance(left->at, right->at);
    double between = is_long ? estimate_at_long_portal(self, ahead, factor)
                             : funnel_cost(self->bends.items, ahead, image.at, factor) + image.cost;
    return NG_MAX(NG_MIN(between, at_ends), 0) +
           (via->to->cost > 1 ? self->margin_weight * fabsf(left->remaining) : 0) + handicap_of(self, via->to);
}

NG_INLINE float least_gain(double left, double right) {
    return LEAST_GAIN + LEAST_SHARE_GAINED * (float)fabs(NG_MIN(left, right));
}

bool ng_mesh_search_add_front(mesh_search *self, const mesh_polygon *from, const portal *via,
                              const funnel_bend ends[2]) {
    if (!NG_RESERVE(self->allocator, self->bends, self->bends.count + 3)) return false;
    vec2 along = vec2_sub(ends[0].at, ends[1].at);
    double scale = 1 / (from->cost * vec2_length(along));
    /* As far behind as the wave has come, but no further than would tell. */
    double cost = NG_MAX(NG_MIN(ends[0].cost, ends[1].cost) - 8 / scale, 0);
    vec2 image = point_at_distances(ends[1].at, along, (ends[1].cost - cost) * scale, (ends[0].cost - cost) * scale);
    cost = NG_MAX(ends[0].cost - from->cost * vec2_distance(image, ends[0].at),
                  ends[1].cost - from->cost * vec2_distance(image, ends[1].at));
    funnel ahead = funnel_from(tree_add(&self->bends, (funnel_bend){image, cost, NOWHERE, {NOWHERE}, 0}));
    ahead = funnel_pass(&self->bends, ahead, via->left, via->right, from->cost);
    return push(self, (mesh_node){ahead, NOWHERE, via->to, via, NULL, 0, false, from, {0}},
                NG_MIN(ends[0].cost, ends[1].cost));
}

/* Whether a node is the best at its portal in any way. */
NG_INLINE bool takes_record(portal_record *record, portal_record own) {
    if (record->query == own.query) {
        float gain = least_gain(own.left, own.right);
        if (!((own.left < record->left - gain) | (own.right < record->right - gain) |
              (own.estimate < record->estimate - gain)))
            return false;
        own = (portal_record){NG_MIN(own.left, record->left), NG_MIN(own.right, record->right),
                              NG_MIN(own.estimate, record->estimate), own.query};
    }
    *record = own;
    return true;
}

NG_INLINE portal_record record_of(const mesh_search *self, funnel ahead, double estimate) {
    return (portal_record){(float)self->bends.items[ahead.left].cost, (float)self->bends.items[ahead.right].cost,
                           (float)estimate, self->query};
}

static bool may_go(const mesh_search *self, const mesh_polygon *from, const mesh_polygon *to) {
    if (self->problem.way == BACKWARDS) NG_SWAP(const mesh_polygon *, from, to);
    return !(polygon_layers(to) & self->problem.filter.avoid & ~polygon_layers(from));
}

static double best_crossing(mesh_search *self, const mesh_node *node, double before, double after) {
    const funnel_bend *bends = self->bends.items;
    vec2 ends[] = {bends[node->funnel.left].at, bends[node->funnel.right].at};
    vec2 from = bends[funnel_tangent_on_portal(bends, node->funnel, vec2_mix(ends[0], ends[1], 0.5))].at;
    vec2 to = from;
    if (node->polygon == self->problem.target.polygon)
        to = self->problem.target.anchor;
    else if (self->problem.target.polygon)
        to = image_of_target(self, node->funnel, node->via, after).at;
    double share = refracted_share(ends, (weighted_point){from, before}, (weighted_point){to, after}, 0.5);
    /* A flood that runs along a road leaves it everywhere, which is most like leaving it in the middle. */
    return !self->problem.target.polygon && before < after && fabs(share - 0.5) > 0.25 ? 0.5 : share;
}

/* How far back along `way` a wave may start, if it is to reach a point at least `later` after the origin. */
static double deepest_image(vec2 point, vec2 way, double later) {
    double early_by = later - vec2_dot(point, way);
    return early_by > 0 ? NG_MAX(vec2_dot(point, point) - later * later, 0) / (2 * early_by) : INFINITY;
}

/* Where the cost changes, lines go on as if from an image of their last bend, as light does from under water. */
static funnel refract(mesh_search *self, const mesh_node *node, double before, double after) {
    double share = best_crossing(self, node, before, after);
    funnel_bend *bends = self->bends.items;
    funnel_bend left = bends[node->funnel.left];
    funnel_bend right = bends[node->funnel.right];
    vec2 along = vec2_unit(vec2_sub(right.at, left.at));
    vec2 crossing = vec2_mix(left.at, right.at, ng_clamp(share, 1e-3, 1 - 1e-3));
    const funnel_bend *last = &bends[funnel_tangent_on_portal(bends, node->funnel, crossing)];
    double length = vec2_distance(last->at, crossing) + 1e-9;
    double cost = last->cost + before * length;
    double sine = ng_clamp(vec2_dot(along, vec2_sub(crossing, last->at)) / length * before / after, -0.9999, 0.9999);
    double cosine = sqrt(1 - sine * sine);
    /* Nothing beyond may come out cheaper than the portal's cheapest point, or a corridor could gain by a loop. */
    double least = last->cost + before * vec2_distance(last->at, nearest_on_segment(last->at, left.at, right.at));
    /* The more a line grazes the border on the cheap side, the flatter is the wave beyond, and the further its image.
     */
    double sine_before = sine * after / before;
    double spread = cosine * cosine / NG_MAX(1 - sine_before * sine_before, 1e-4);
    double depth = NG_MIN(spread * length * after / before, (cost - least + 1e-9) / (after * (1 - cosine) + 1e-12));
    vec2 way = vec2_along(vec2_scale(along, sine), left_of(along), cosine);
    if (before < after) {
        depth = NG_MIN(depth, deepest_image(vec2_sub(left.at, crossing), way, (left.cost - cost) / after));
        depth = NG_MIN(depth, deepest_image(vec2_sub(right.at, crossing), way, (right.cost - cost) / after));
    }
    depth += 1e-6;
    left.parent = right.parent = tree_add(
        &self->bends, (funnel_bend){vec2_along(crossing, way, -depth), cost - after * depth, NOWHERE, {NOWHERE}, 0});
    left.cost = NG_MIN(left.cost, cost + after * vec2_distance(crossing, left.at));
    right.cost = NG_MIN(right.cost, cost + after * vec2_distance(crossing, right.at));
    uint32_t first = tree_add(&self->bends, left);
    return (funnel){left.parent, first, tree_add(&self->bends, right)};
}

/* The node that is being expanded. */
typedef struct expansion {
    uint32_t number;
    funnel funnel;
    const mesh_polygon *polygon, *behind;
    double factor, before;
    uint32_t first_record;
} expansion;

NG_INLINE uint32_t record_at(const expansion *from, const portal *via) {
    return from->first_record + (uint32_t)(via - from->polygon->tile->portals.items);
}

NG_INLINE bool leads_on(const mesh_search *self, const mesh_polygon *from, const mesh_polygon *to) {
    const mesh_polygon *target = self->problem.target.polygon;
    bool is_dead_end = (to->portal_count == 1) & (to->first_link == NOWHERE) & (to != target) & (target != NULL);
    if (self->problem.filter.avoid && !may_go(self, from, to)) return false;
    /* A line may run along the inside of a cheaper one. */
    return !is_dead_end || polygon_factor(&self->problem.filter, to) < polygon_factor(&self->problem.filter, from);
}

NG_INLINE bool is_dear(const mesh_search *self, double factor) {
    return factor > self->dear_factor;
}

/* Returns whether it has made a node, for which there must be room. Without an estimate it is judged by its ends. */
NG_INLINE bool pass_portal(mesh_search *self, const expansion *from, const portal *via, double *estimate) {
    size_t bends = self->bends.count;
    funnel ahead = funnel_pass(&self->bends, from->funnel, via->left, via->right, from->factor);
    if (estimate) *estimate = estimate_at(self, ahead, via, from->factor);
    uint32_t record = record_at(from, via);
    /* On dear ground the estimate hardly tells which part of a portal leads to the target, but the straight line does.
     */
    double outlook = estimate ? *estimate : UNMEASURED;
    if (is_dear(self, from->factor))
        outlook = funnel_cost(self->bends.items, ahead, self->problem.target.anchor, from->factor);
    if (!takes_record(&self->records.items[record], record_of(self, ahead, outlook))) {
        self->bends.count = bends;
        return false;
    }
    self->nodes.items[self->nodes.count++] =
        (mesh_node){ahead, from->number, via->to, via, NULL, record, false, from->polygon, {0}};
    return true;
}

NG_INLINE bool pass_and_push(mesh_search *self, const expansion *from, const portal *via) {
    double estimate;
    return !pass_portal(self, from, via, &estimate) ||
           packed_heap_push(&self->open, self->allocator, heap_pack((float)estimate, (uint32_t)self->nodes.count - 1));
}

NG_INLINE const portal *portal_to(const mesh_polygon *from, const mesh_polygon *to) {
    const portal *each = polygon_portals(from);
    while (each->to != to) each++;
    return each;
}

static vec2 middle_of_portal(const portal *via) {
    return vec2_mix(point_in_cells(via->left->at), point_in_cells(via->right->at), 0.5);
}

/* A gate reaches from wall to wall, so any line across the polygon tells whether the corridor passes it. */
NG_NOINLINE bool is_behind_closed_gate(const mesh_search *self, const expansion *from, vec2 point) {
    const mesh_node *node = &self->nodes.items[from->number];
    vec2 entry = node->via ? middle_of_portal(node->via) : self->bends.items[node->funnel.apex].at;
    band heights = {INFINITY, -INFINITY};
    for (uint32_t n = 0; n < from->polygon->corner_count; n++) {
        double height = polygon_vertex(from->polygon, n)->height;
        heights = (band){NG_MIN(heights.low, height), NG_MAX(heights.high, height)};
    }
    return line_passes_any_gate(self->problem.filter.closed, at_height(entry, heights.low),
                                at_height(point, heights.high));
}

NG_INLINE bool can_get_to(const mesh_search *self, const expansion *from, vec2 point) {
    return self->problem.filter.closed.count == 0 || !is_behind_closed_gate(self, from, point);
}

/* Returns how many are left. */
NG_NOINLINE size_t drop_closed_ways(mesh_search *self, const expansion *from, size_t count) {
    const portal **ways = self->ways.items;
    size_t kept = 0;
    for (size_t n = 0; n < count; n++) {
        if (can_get_to(self, from, middle_of_portal(ways[n]))) ways[kept++] = ways[n];
    }
    return kept;
}

static bool take_link(mesh_search *self, const expansion *from, const mesh_link *link) {
    const mesh_problem *job = &self->problem;
    const mesh_tile *tile = from->polygon->tile;
    if (link->way != job->way && job->way != SEARCH_WAYS) return true;
    if (link_is_any_gate(job->filter.closed, link->edge.link) || !can_get_to(self, from, link->anchor)) return true;
    if (!NG_RESERVE(self->allocator, self->bends, self->bends.count + 2)) return false;
    uint32_t near = funnel_reach(&self->bends, from->funnel, link->anchor, from->factor);
    double cost = self->bends.items[near].cost + link->edge.cost;
    uint32_t record = from->first_record + (uint32_t)(tile->portals.count + (size_t)(link - tile->links.items));
    if (!takes_record(&self->records.items[record],
                      (portal_record){(float)cost, (float)cost, (float)cost, self->query}))
        return true;
    mesh_end landing = ng_landing_of(&job->mesh->tiles, job->grid, link);
    if (!visit(self, landing.polygon)) return false;
    if (!may_go(self, from->polygon, landing.polygon)) return true;
    uint32_t bend = tree_add(&self->bends, (funnel_bend){landing.anchor, cost, near, {NOWHERE}, 0});
    mesh_node node = {funnel_from(bend), from->number, landing.polygon, NULL, link, record, false, NULL, {0}};
    return push(self, node, cost + estimate_from(self, landing));
}

/* The cheapest way along the inside of a dear polygon may be to step out of it, and back in by the same portal. */
NG_NOINLINE bool turn_back(mesh_search *self, const expansion *from) {
    double before = from->before;
    const mesh_node *node = &self->nodes.items[from->number];
    const funnel_bend *bends = self->bends.items;
    vec2 ends[] = {bends[node->arrival.left].at, bends[node->arrival.right].at};
    weighted_point onward = {nearest_on_segment(self->problem.target.anchor, ends[0], ends[1]), from->factor};
    vec2 crossing = vec2_mix(
        ends[0], ends[1], refracted_share(ends, (weighted_point){bends[node->arrival.apex].at, before}, onward, 0.5));
    const funnel_bend *last = &bends[funnel_tangent_on_portal(bends, node->arrival, crossing)];
    funnel_bend outside = {crossing, last->cost + before * vec2_distance(last->at, crossing), NOWHERE, {NOWHERE}, 0};
    expansion along = *from;
    along.funnel = funnel_from(tree_add(&self->bends, outside));
    return !leads_on(self, from->polygon, from->behind) ||
           pass_and_push(self, &along, portal_to(from->polygon, from->behind));
}

static bool reach_target(mesh_search *self, const expansion *from) {
    uint32_t bend = funnel_reach(&self->bends, from->funnel, self->problem.target.anchor, from->factor);
    mesh_node node = {funnel_from(bend), from->number, NULL, NULL, NULL, 0, false, NULL, {0}};
    return push(self, node, NG_MAX(self->bends.items[bend].cost, 0));
}

/* Makes room for all that its portals add, and refracts its funnel. False when there is no memory. */
NG_INLINE bool enter_polygon(mesh_search *self, uint32_t number, expansion *made) {
    const mesh_polygon *polygon = self->nodes.items[number].polygon;
    size_t ways = (size_t)polygon->portal_count + 1;
    if (!visit(self, polygon) || !NG_RESERVE(self->allocator, self->bends, self->bends.count + 2 * ways + 4) ||
        !NG_RESERVE(self->allocator, self->nodes, self->nodes.count + ways))
        return false;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
    if (!NG_RESERVE(self->allocator, self->ways, ways)) return false;
    mesh_node *node = &self->nodes.items[number];
    double factor = polygon_factor(&self->problem.filter, polygon);
    double before = node->behind ? polygon_factor(&self->problem.filter, node->behind) : factor;
    if (before != factor) {
        node->arrival = node->funnel;
        node->funnel = refract(self, node, before, factor);
    }
    node->is_expanded = true;
    self->expanded++;
    self->next = NOWHERE;
    *made = (expansion){
        number, node->funnel, polygon, node->behind, factor, before, self->tiles.items[polygon->tile->number].first};
    return true;
}

/* One that comes second may be the better only in the portal's middle, which takes an estimate to tell. */
NG_INLINE bool is_first_at(const mesh_search *self, const expansion *from, const portal *via) {
    return self->records.items[record_at(from, via)].query != self->query;
}

/* Where there is no choice, the next node needs no estimate, and is expanded at once. */
NG_INLINE bool expand(mesh_search *self, const expansion *from) {
    const mesh_polygon *polygon = from->polygon;
    if (from->before > from->factor && self->problem.target.polygon && !turn_back(self, from)) return false;
    bool is_target = polygon == self->problem.target.polygon && can_get_to(self, from, self->problem.target.anchor);
    if (is_target && !reach_target(self, from)) return false;
    if (is_target && from->factor <= self->least_factor) return true;
    const portal **ways = self->ways.items;
    size_t count = 0;
    for (const portal *each = polygon_portals(polygon), *end = each + polygon->portal_count; each < end; each++) {
        ways[count] = each;
        count += (each->to != from->behind) & leads_on(self, polygon, each->to);
    }
    if (NG_UNLIKELY(self->problem.filter.closed.count > 0)) count = drop_closed_ways(self, from, count);
    if (count == 1 && !is_target && polygon->first_link == NOWHERE && is_first_at(self, from, *ways)) {
        if (pass_portal(self, from, *ways, NULL)) self->next = (uint32_t)self->nodes.count - 1;
        return true;
    }
    for (size_t n = 0; n < count; n++) {
        if (!pass_and_push(self, from, ways[n])) return false;
    }
    for (uint32_t n = polygon->first_link; n != NOWHERE; n = polygon->tile->links.items[n].next) {
        if (!take_link(self, from, &polygon->tile->links.items[n])) return false;
    }
    return true;
}

/* Whether its polygon has been expanded already, and all of its portal was reached as cheaply from that side. */
NG_INLINE bool is_met_head_on(const mesh_search *self, const mesh_node *node) {
    const mesh_tile *tile = node->polygon->tile;
    tile_records own = self->tiles.items[tile->number];
    if (own.query != self->query) return false;
    const portal *back = portal_to(node->polygon, node->behind);
    portal_record other = self->records.items[own.first + (back - tile->portals.items)];
    if (other.query != self->query) return false;
    const funnel_bend *left = &self->bends.items[node->funnel.left];
    const funnel_bend *right = &self->bends.items[node->funnel.right];
    double gain = least_gain(left->cost, right->cost);
    if (left->cost < other.right - gain || right->cost < other.left - gain) return false;
    double factor = polygon_factor(&self->problem.filter, node->behind);
    vec2 along = vec2_sub(right->at, left->at);
    vec2 apex = self->bends.items[node->funnel.apex].at;
    double share = ng_clamp(vec2_dot(along, vec2_sub(apex, left->at)) / vec2_dot(along, along), 0.1, 0.9);
    double between = funnel_cost(self->bends.items, node->funnel, vec2_along(left->at, along, share), factor);
    return between >= other.right + (other.left - other.right) * share - gain;
}

/* Whether others have since done better in every way. */
NG_INLINE bool is_outdone(const mesh_search *self, const mesh_node *node, uint64_t item) {
    if (node->parent == NOWHERE) return false;
    if (node->via && node->polygon != self->problem.target.polygon && is_met_head_on(self, node)) return true;
    if (node->via && is_dear(self, polygon_factor(&self->problem.filter, node->behind))) return false;
    portal_record best = self->records.items[node->record];
    portal_record own = record_of(self, node->funnel, 0);
    return own.left > best.left && own.right > best.right && item > heap_pack(best.estimate, UINT32_MAX);
}

/* Sets `next`, unless no node is left. */
NG_INLINE bool find_next(mesh_search *self) {
    while (self->next == NOWHERE && self->open.count > 0) {
        uint64_t item = packed_heap_pop(&self->open);
        const mesh_node *node = &self->nodes.items[(uint32_t)item];
        if (!node->polygon || !is_outdone(self, node, item)) self->next = (uint32_t)item;
    }
    return self->next != NOWHERE;
}

mesh_progress ng_mesh_search_advance(mesh_search *self, uint64_t stop) {
    while (find_next(self)) {
        if (!self->nodes.items[self->next].polygon) {
            self->found = self->next;
            return MESH_FOUND;
        }
        if (self->expanded >= stop) return MESH_RUNNING;
        expansion from;
        if (!enter_polygon(self, self->next, &from) || !expand(self, &from)) return MESH_NO_MEMORY;
    }
    return MESH_EXHAUSTED;
}

double ng_mesh_node_cost(const mesh_search *self, const mesh_node *node, vec2 point) {
    const funnel_bend *bends = self->bends.items;
    double factor = polygon_factor(&self->problem.filter, node->polygon);
    double before = node->behind ? polygon_factor(&self->problem.filter, node->behind) : factor;
    if (before >= factor || !node->is_expanded) return funnel_cost(bends, node->funnel, point, factor);
    vec2 ends[] = {bends[node->arrival.left].at, bends[node->arrival.right].at};
    weighted_point from = {
        bends[funnel_tangent_on_portal(bends, node->arrival, nearest_on_segment(point, ends[0], ends[1]))].at, before};
    vec2 crossing = vec2_mix(ends[0], ends[1], refracted_share(ends, from, (weighted_point){point, factor}, 0.5));
    const funnel_bend *last = &bends[funnel_tangent_on_portal(bends, node->arrival, crossing)];
    return last->cost + before * vec2_distance(last->at, crossing) + factor * vec2_distance(crossing, point);
}

bool ng_mesh_search_flood(mesh_search *self, mesh_node_visitor *visit_node, void *context) {
    for (expansion from; find_next(self);) {
        if (!enter_polygon(self, self->next, &from)) return false;
        if (visit_node(context, self, &self->nodes.items[from.number]) && !expand(self, &from)) return false;
    }
    return true;
}

void ng_mesh_search_destroy(mesh_search *self) {
    void *owned[] = {self->bends.items, self->nodes.items,   self->open.items,        self->records.items,
                     self->tiles.items, self->visited.items, (void *)self->ways.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(self->allocator, owned[n]);
}

/* NULL at a wall. A line that only touches a vertex is left to the search. */
static const mesh_polygon *polygon_ahead(const mesh_polygon *polygon, vec2 from, vec2 to) {
    for (const portal *each = polygon_portals(polygon), *end = each + polygon->portal_count; each < end; each++) {
        vec2 left = point_in_cells(each->left->at);
        vec2 right = point_in_cells(each->right->at);
        if (vec2_turn(from, to, left) > 0 && vec2_turn(from, to, right) < 0)
            return vec2_turn(right, left, to) < 0 ? each->to : NULL;
    }
    return NULL;
}

bool ng_goes_straight_to_target(const mesh_problem *problem, mesh_end source) {
    /* It bounds the work that a sliced search does at its beginning. */
    enum { MOST_POLYGONS = 64 };
    if (problem->filter.layers || problem->filter.closed.count > 0 || map_has_costs(&problem->grid->map) ||
        problem->mesh->least_link_factor < 1)
        return false;
    const mesh_polygon *polygon = source.polygon;
    for (int n = 0; polygon && polygon != problem->target.polygon && n < MOST_POLYGONS; n++)
        polygon = polygon_ahead(polygon, source.anchor, problem->target.anchor);
    return polygon == problem->target.polygon;
}
