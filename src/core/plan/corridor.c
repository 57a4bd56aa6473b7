#include "core/plan/corridor.h"
#include "core/navmesh/locate.h"

enum { MOST_PASSES = 6, NEWTON_STEPS = 3 };
/* A pass that saves less than this share of the cost is the last. */
#define LEAST_GAIN 5e-4
/* In cells. A line along the very edge of cheap cells might be charged for those beside them. */
#define OFF_THE_EDGE 1e-4

static void take_way_in(corridor_step *step, const mesh_node *node, search_way way) {
    step->link = node->link;
    step->left = node->via ? (way == FORWARDS ? node->via->left : node->via->right) : NULL;
    step->right = node->via ? (way == FORWARDS ? node->via->right : node->via->left) : NULL;
}

bool ng_corridor_take(polygon_corridor *self, const mesh_search *search, uint32_t *source) {
    const mesh_node *all = search->nodes.items;
    search_way way = search->problem.way;
    size_t count = 0;
    for (uint32_t n = all[search->found].parent; n != NOWHERE; n = all[n].parent) count++;
    if (!NG_RESERVE(search->allocator, self->steps, count) || !NG_RESERVE(search->allocator, self->bends, 5 * count) ||
        !NG_RESERVE(search->allocator, self->corners, 3 * count))
        return false;
    self->steps.count = count;
    const mesh_node *later = &all[search->found];
    for (size_t n = 0; n < count; n++) {
        const mesh_node *node = &all[later->parent];
        corridor_step *step = &self->steps.items[way == FORWARDS ? count - 1 - n : n];
        step->polygon = node->polygon;
        step->factor = polygon_factor(&search->problem.filter, node->polygon);
        step->share = 0.5;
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
    funnel ahead = funnel_from(tree_add(tree, (funnel_bend){from, 0, NOWHERE, NOWHERE}));
    for (size_t n = first + 1; n < end; n++) {
        corridor_step *step = &self->steps.items[n];
        double before = step[-1].factor;
        ahead = funnel_pass(tree, ahead, point_in_cells(step->left->at), point_in_cells(step->right->at), before);
        tag_ends(self, ahead, n);
        if (step->factor == before) continue;
        self->is_refracted = true;
        ahead = funnel_refract(tree, ahead, step->share, before, step->factor);
        step->crossing = ahead.apex;
        tag_ends(self, ahead, n);
        if (tree->items[ahead.apex].tag == NOWHERE) tree->items[ahead.apex].tag = 2 * (uint32_t)n;
    }
    return funnel_reach(tree, ahead, to, self->steps.items[end - 1].factor);
}

/* The rate at which the cost of a leg changes as its end moves along a portal, and the rate at which that does. */
static vec2 slope_of_leg(vec2 from, vec2 crossing, vec2 along, double factor) {
    vec2 leg = vec2_sub(crossing, from);
    double length = vec2_length(leg) + 1e-9;
    double aside = vec2_cross(leg, along) / length;
    return vec2_scale((vec2){vec2_dot(leg, along), aside * aside}, factor / length);
}

/* Snell's law, by Newton's method within a bracket. */
static double refracted_share(const corridor_step *step, vec2 before, vec2 after) {
    vec2 left = point_in_cells(step->left->at);
    vec2 along = vec2_sub(point_in_cells(step->right->at), left);
    double bracket[] = {0, 1};
    double share = step->share;
    for (int n = 0; n < 2 + NEWTON_STEPS; n++) {
        double tried = n < 2 ? n : share;
        vec2 crossing = vec2_along(left, along, ng_clamp(tried, 1e-6, 1 - 1e-6));
        vec2 slope = vec2_add(slope_of_leg(before, crossing, along, step[-1].factor),
                              slope_of_leg(after, crossing, along, step->factor));
        if (n < 2 && (slope.x < 0) == n) return n;
        if (n < 2) continue;
        bracket[slope.x > 0] = share;
        share -= slope.x / (slope.z + 1e-9);
        if (!(share > bracket[0] && share < bracket[1])) share = (bracket[0] + bracket[1]) / 2;
    }
    return share;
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
        step->share = refracted_share(step, bends[bend > 0 ? bends[bend].parent : 0].at, after);
        after = vec2_mix(point_in_cells(step->left->at), point_in_cells(step->right->at), step->share);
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
    self->is_refracted = false;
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

void ng_corridor_destroy(polygon_corridor *self, const ng_allocator *allocator) {
    void *owned[] = {self->steps.items, self->bends.items, self->corners.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
}
