#include "core/plan/corridor.h"
#include "core/navmesh/locate.h"

enum { MOST_PASSES = 6 };
/* A pass that saves less than this share of the cost is the last. */
#define LEAST_GAIN 5e-4

static void take_way_in(corridor_step *step, const mesh_node *node, search_way way) {
    step->link = node->link;
    step->left = node->via ? (way == FORWARDS ? node->via->left : node->via->right) : NULL;
    step->right = node->via ? (way == FORWARDS ? node->via->right : node->via->left) : NULL;
}

/* How far the search's line has been followed back: to a point, and the last bend before that. */
typedef struct retrace {
    vec2 point;
    uint32_t bend;
} retrace;

/* The search has left open where a line crosses into another cost. That is settled once the next bend is known. */
static double retrace_crossing(const mesh_search *search, const mesh_node *node, double after, retrace *at) {
    const funnel_bend *bends = search->bends.items;
    for (; bends[at->bend].parent != NOWHERE; at->bend = bends[at->bend].parent) at->point = bends[at->bend].at;
    vec2 ends[] = {bends[node->arrival.left].at, bends[node->arrival.right].at};
    weighted_point before = {.factor = polygon_factor(&search->problem.filter, node->behind)};
    weighted_point onward = {at->point, after};
    double share = 0.5;
    at->bend = node->arrival.apex;
    for (uint32_t tried = NOWHERE, round = 0; tried != at->bend && round < 3; round++) {
        before.at = bends[tried = at->bend].at;
        share = refracted_share(ends, before, onward, share);
        at->point = vec2_mix(ends[0], ends[1], share);
        at->bend = funnel_tangent_on_portal(bends, node->arrival, at->point);
    }
    return search->problem.way == FORWARDS ? share : 1 - share;
}

/* Where nothing is refracted, the search's own line is the taut one. */
static void take_corners(polygon_corridor *self, const mesh_search *search) {
    const funnel_bend *bends = search->bends.items;
    const mesh_node *node = &search->nodes.items[search->found];
    uint32_t last = node->funnel.apex;
    self->cost = bends[last].cost;
    self->corners.count = 0;
    for (uint32_t n = bends[last].parent; last > 0 && n > 0; n = bends[n].parent) self->corners.count++;
    for (size_t at = self->corners.count, n = bends[last].parent; at-- > 0; n = bends[n].parent) {
        while (!node->via || (node->funnel.left != n && node->funnel.right != n))
            node = &search->nodes.items[node->parent];
        self->corners.items[at] =
            (corridor_corner){bends[n].at, node->funnel.left == n ? node->via->left : node->via->right};
    }
}

bool ng_corridor_take(polygon_corridor *self, const mesh_search *search, uint32_t *source) {
    const mesh_node *all = search->nodes.items;
    search_way way = search->problem.way;
    size_t count = 0;
    bool has_link = false;
    for (uint32_t n = all[search->found].parent; n != NOWHERE; n = all[n].parent, count++)
        has_link |= all[n].link != NULL;
    if (!NG_RESERVE(search->allocator, self->steps, count) || !NG_RESERVE(search->allocator, self->bends, 5 * count) ||
        !NG_RESERVE(search->allocator, self->corners, 3 * count))
        return false;
    self->is_pulled = way == FORWARDS && !filter_has_costs(search->problem.grid, &search->problem.filter) && !has_link;
    if (self->is_pulled) {
        take_corners(self, search);
        self->steps.count = 0;
        *source = 0;
        return true;
    }
    self->steps.count = count;
    const mesh_node *later = &all[search->found];
    retrace at = {search->problem.target.anchor, later->funnel.apex};
    double share = 0.5;
    for (size_t n = 0; n < count; n++) {
        const mesh_node *node = &all[later->parent];
        corridor_step *step = &self->steps.items[way == FORWARDS ? count - 1 - n : n];
        step->polygon = node->polygon;
        step->factor = polygon_factor(&search->problem.filter, node->polygon);
        step->share = share;
        if (node->behind && polygon_factor(&search->problem.filter, node->behind) != step->factor)
            share = retrace_crossing(search, node, step->factor, &at);
        if (way == FORWARDS) step->share = share;
        take_way_in(step, way == FORWARDS ? node : later, way);
        later = node;
    }
    *source = later->record;
    return true;
}

/*
 * A bend's tag is twice the number of the step whose portal it is on, plus one for that portal's right end. Of the
 * polygons round a vertex, the cheapest is kept.
 */
NG_INLINE void tag_ends(polygon_corridor *self, funnel ahead, size_t number) {
    const corridor_step *steps = self->steps.items;
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t *tag = &self->bends.items[side ? ahead.right : ahead.left].tag;
        if (*tag == NOWHERE || steps[number].factor < steps[*tag / 2].factor) *tag = 2 * (uint32_t)number + side;
    }
}

static uint32_t grow_tree(polygon_corridor *self, size_t first, size_t end, vec2 from, vec2 to) {
    bend_tree *tree = &self->bends;
    tree->count = 0;
    funnel ahead = funnel_from(tree_add(tree, (funnel_bend){from, 0, NOWHERE, {NOWHERE}, 0}));
    for (size_t n = first + 1; n < end; n++) {
        corridor_step *step = &self->steps.items[n];
        double before = step[-1].factor;
        ahead = funnel_pass(tree, ahead, step->left, step->right, before);
        tag_ends(self, ahead, n);
        if (step->factor == before) continue;
        self->is_refracted = true;
        ahead =
            funnel_pass(tree, funnel_refract(tree, ahead, step->share, before), step->left, step->right, step->factor);
        step->crossing = ahead.apex;
        tag_ends(self, ahead, n);
        if (tree->items[ahead.apex].tag == NOWHERE) tree->items[ahead.apex].tag = 2 * (uint32_t)n;
    }
    return funnel_reach(tree, ahead, to, self->steps.items[end - 1].factor);
}

/* From the goal backwards, each between the bends on either side of it. */
static void move_crossings(polygon_corridor *self, size_t first, size_t end, uint32_t last) {
    const funnel_bend *bends = self->bends.items;
    vec2 after = bends[last].at;
    uint32_t bend = last;
    for (corridor_step *step = self->steps.items + end - 1; step > self->steps.items + first; step--) {
        if (step->factor == step[-1].factor) continue;
        for (bool is_first = true; bend != step->crossing; bend = bends[bend].parent, is_first = false) {
            if (!is_first) after = bends[bend].at;
        }
        vec2 ends[] = {point_in_cells(step->left->at), point_in_cells(step->right->at)};
        weighted_point before = {bends[bend > 0 ? bends[bend].parent : 0].at, step[-1].factor};
        step->share = refracted_share(ends, before, (weighted_point){after, step->factor}, step->share);
        after = vec2_mix(ends[0], ends[1], step->share);
    }
}

static corridor_corner corner_at(const polygon_corridor *self, const funnel_bend *bend, bool has_costs) {
    const corridor_step *step = &self->steps.items[bend->tag / 2];
    const mesh_vertex *vertex = bend->tag % 2 ? step->right : step->left;
    corridor_corner corner = {bend->at, vec2_equal(bend->at, point_in_cells(vertex->at)) ? vertex : NULL};
    if (!has_costs) return corner;
    const mesh_polygon *cheaper = step->factor <= step[-1].factor ? step->polygon : step[-1].polygon;
    corner.at = vec2_along(corner.at, vec2_unit(vec2_sub(ng_middle_of_polygon(cheaper), corner.at)), OFF_THE_EDGE);
    return corner;
}

void ng_corridor_pull(polygon_corridor *self, size_t first, size_t end, vec2 from, vec2 to, bool has_costs) {
    if (self->is_pulled) return;
    self->is_refracted = self->crosses_areas = false;
    for (size_t n = first; n < end; n++) self->crosses_areas |= polygon_layers(self->steps.items[n].polygon) != 0;
    uint32_t last = grow_tree(self, first, end, from, to);
    const funnel_bend *bends = self->bends.items;
    for (int pass = 0; self->is_refracted && pass < MOST_PASSES; pass++) {
        double before = bends[last].cost;
        move_crossings(self, first, end, last);
        last = grow_tree(self, first, end, from, to);
        if (fabs(before - bends[last].cost) < LEAST_GAIN * before) break;
    }
    self->cost = bends[last].cost;
    self->corners.count = 0;
    for (uint32_t n = bends[last].parent; last > 0 && n > 0; n = bends[n].parent) self->corners.count++;
    for (size_t at = self->corners.count, n = bends[last].parent; at-- > 0; n = bends[n].parent)
        self->corners.items[at] = corner_at(self, &bends[n], has_costs);
}

void ng_corridor_make_straight(polygon_corridor *self, double cost) {
    self->is_pulled = true;
    self->steps.count = self->corners.count = 0;
    self->cost = cost;
}

void ng_corridor_destroy(polygon_corridor *self, const ng_allocator *allocator) {
    void *owned[] = {self->steps.items, self->bends.items, self->corners.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
}
