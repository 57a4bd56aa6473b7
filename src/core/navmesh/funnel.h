/*
 * Funnels. The shortest lines from a start through a corridor of polygons form a tree of bends. A funnel is the part
 * of it that leads to the two ends of one portal: an apex, and a chain of bends on each side.
 */
#ifndef NG_NAVMESH_FUNNEL_H
#define NG_NAVMESH_FUNNEL_H

#include "core/polygons/polygons.h"

typedef struct funnel_bend {
    vec2 at;
    double cost;     /* From the start. */
    uint32_t parent; /* It is earlier in the tree. */
    union {          /* Free for the caller. */
        uint32_t tag;
        float remaining;
    };
    uint64_t vertex; /* The bits of its mesh_point, if it is at one; else 0. */
} funnel_bend;

typedef NG_ARRAY(funnel_bend) bend_tree;

typedef struct funnel {
    uint32_t apex, left, right;
} funnel;

/* The last bend on the way to a point beyond the portal. */
NG_INLINE uint32_t funnel_tangent(const funnel_bend *bends, funnel self, vec2 point) {
    for (uint32_t n = self.left; n != self.apex; n = bends[n].parent) {
        if (vec2_turn(bends[bends[n].parent].at, bends[n].at, point) > 0) return n;
    }
    for (uint32_t n = self.right; n != self.apex; n = bends[n].parent) {
        if (vec2_turn(bends[bends[n].parent].at, bends[n].at, point) < 0) return n;
    }
    return self.apex;
}

/* The chains cannot tell the side of a point on the portal's line, so it is looked for from a hair beyond. */
NG_INLINE uint32_t funnel_tangent_on_portal(const funnel_bend *bends, funnel self, vec2 point) {
    return funnel_tangent(bends, self,
                          vec2_along(point, left_of(vec2_sub(bends[self.right].at, bends[self.left].at)), 1e-9));
}

NG_INLINE double funnel_cost(const funnel_bend *bends, funnel self, vec2 point, double factor) {
    const funnel_bend *last = &bends[funnel_tangent(bends, self, point)];
    return last->cost + factor * vec2_distance(last->at, point);
}

/* These need room in the tree: one bend for each point. `factor` is the cost of a cell's length. */
NG_INLINE uint32_t tree_add(bend_tree *tree, funnel_bend added) {
    tree->items[tree->count] = added;
    return (uint32_t)tree->count++;
}

NG_INLINE uint32_t funnel_add(bend_tree *tree, funnel self, vec2 point, double factor, uint64_t vertex) {
    uint32_t last = funnel_tangent(tree->items, self, point);
    double cost = tree->items[last].cost + factor * vec2_distance(tree->items[last].at, point);
    return tree_add(tree, (funnel_bend){point, cost, last, {NOWHERE}, vertex});
}

NG_INLINE uint32_t funnel_reach(bend_tree *tree, funnel self, vec2 point, double factor) {
    if (vec2_equal(point, tree->items[self.left].at)) return self.left;
    if (vec2_equal(point, tree->items[self.right].at)) return self.right;
    return funnel_add(tree, self, point, factor, 0);
}

/* Portals in a row mostly share an end. */
NG_INLINE uint32_t funnel_reach_vertex(bend_tree *tree, funnel self, uint32_t likely, const mesh_vertex *vertex,
                                       double factor) {
    uint64_t bits;
    memcpy(&bits, &vertex->at, sizeof bits);
    if (tree->items[likely].vertex == bits) return likely;
    uint32_t other = self.left ^ self.right ^ likely;
    if (NG_UNLIKELY(tree->items[other].vertex == bits)) return other;
    vec2 point = point_in_cells(vertex->at);
    if (NG_UNLIKELY(likely == other) && vec2_equal(point, tree->items[likely].at)) return likely;
    return funnel_add(tree, self, point, factor, bits);
}

/* The funnel of the next portal. */
NG_INLINE funnel funnel_pass(bend_tree *tree, funnel self, const mesh_vertex *left, const mesh_vertex *right,
                             double factor) {
    funnel next = {0, funnel_reach_vertex(tree, self, self.left, left, factor), 0};
    next.right = funnel_reach_vertex(tree, self, self.right, right, factor);
    next.apex = next.left;
    for (uint32_t other = next.right; next.apex != other;) {
        if (next.apex > other)
            next.apex = tree->items[next.apex].parent;
        else
            other = tree->items[other].parent;
    }
    return next;
}

static inline funnel funnel_from(uint32_t apex) {
    return (funnel){apex, apex, apex};
}

/* At a portal where the cost changes: goes to one point of it, and begins afresh from there. It may take a bend. */
static inline funnel funnel_refract(bend_tree *tree, funnel self, double share, double before) {
    uint32_t crossing = share <= 0 ? self.left : self.right;
    if (share > 0 && share < 1) {
        vec2 point = vec2_mix(tree->items[self.left].at, tree->items[self.right].at, share);
        uint32_t last = funnel_tangent_on_portal(tree->items, self, point);
        double cost = tree->items[last].cost + before * vec2_distance(tree->items[last].at, point);
        crossing = tree_add(tree, (funnel_bend){point, cost, last, {NOWHERE}, 0});
    }
    return funnel_from(crossing);
}

/* One end of a leg, and the cost of a cell's length along that. */
typedef struct weighted_point {
    vec2 at;
    double factor;
} weighted_point;

/* The rate at which the cost of a leg changes as its end moves along a portal, and the rate at which that does. */
NG_INLINE vec2 slope_of_leg(weighted_point from, vec2 crossing, vec2 along) {
    vec2 leg = vec2_sub(crossing, from.at);
    double inverse = 1 / (vec2_length(leg) + 1e-9);
    double aside = vec2_cross(leg, along) * inverse;
    return vec2_scale((vec2){vec2_dot(leg, along), aside * aside}, from.factor * inverse);
}

/* Where the cheapest line crosses a portal, from 0 to 1: Snell's law, by Newton's method within a bracket. */
static inline double refracted_share(const vec2 ends[2], weighted_point before, weighted_point after, double share) {
    enum { MOST_STEPS = 5 };
    vec2 along = vec2_sub(ends[1], ends[0]);
    double squared = vec2_dot(along, along);
    weighted_point dear = before.factor > after.factor ? before : after;
    weighted_point cheap = before.factor > after.factor ? after : before;
    double foot = vec2_dot(along, vec2_sub(dear.at, ends[0])) / squared;
    /* On the dear side, a line meets the portal within the critical angle. */
    double reach = fabs(vec2_cross(along, vec2_sub(dear.at, ends[0]))) / squared * cheap.factor /
                   sqrt(dear.factor * dear.factor - cheap.factor * cheap.factor + 1e-12);
    double furthest = ng_clamp(vec2_dot(along, vec2_sub(cheap.at, ends[0])) / squared, foot - reach, foot + reach);
    double bracket[] = {ng_clamp(NG_MIN(foot, furthest), 0, 1), ng_clamp(NG_MAX(foot, furthest), 0, 1)};
    bool has_tried_end = false;
    share = ng_clamp(share, bracket[0], bracket[1]);
    for (int n = 0; n < MOST_STEPS && bracket[0] < bracket[1]; n++) {
        vec2 crossing = vec2_along(ends[0], along, ng_clamp(share, 1e-6, 1 - 1e-6));
        vec2 slope = vec2_add(slope_of_leg(before, crossing, along), slope_of_leg(after, crossing, along));
        bracket[slope.x > 0] = share;
        double next = share - slope.x / (slope.z + 1e-9);
        double end = bracket[slope.x <= 0];
        if (!(next > bracket[0] && next < bracket[1])) {
            bool tries_end = !has_tried_end && (end == 0 || end == 1);
            has_tried_end |= tries_end;
            next = tries_end ? end : (bracket[0] + bracket[1]) / 2;
        }
        bool is_settled = (next - share) * (next - share) * squared < 1e-3;
        share = next;
        if (is_settled) break;
    }
    return share;
}

#endif
