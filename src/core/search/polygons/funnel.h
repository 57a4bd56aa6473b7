/*
 * Funnels. The shortest lines from a start through a corridor of polygons form a tree of bends. A funnel is the part
 * of it that leads to the two ends of one portal: an apex, and a chain of bends on each side.
 */
#ifndef NG_SEARCH_POLYGONS_FUNNEL_H
#define NG_SEARCH_POLYGONS_FUNNEL_H

#include "core/navmesh/polygons.h"

typedef struct funnel_bend {
    vec2 at;
    double cost;     /* From the start. */
    uint32_t parent; /* It is earlier in the tree. */
    uint32_t tag;    /* Free for the caller. */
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

/* These need room in the tree: one bend for each point. `factor` is the cost of a cell's length. */
NG_INLINE uint32_t tree_add(bend_tree *tree, funnel_bend added) {
    tree->items[tree->count] = added;
    return (uint32_t)tree->count++;
}

NG_INLINE uint32_t funnel_reach(bend_tree *tree, funnel self, vec2 point, double factor) {
    if (vec2_equal(point, tree->items[self.left].at)) return self.left;
    if (vec2_equal(point, tree->items[self.right].at)) return self.right;
    uint32_t last = funnel_tangent(tree->items, self, point);
    double cost = tree->items[last].cost + factor * vec2_distance(tree->items[last].at, point);
    return tree_add(tree, (funnel_bend){point, cost, last, NOWHERE});
}

/* The funnel of the next portal. */
NG_INLINE funnel funnel_pass(bend_tree *tree, funnel self, vec2 left, vec2 right, double factor) {
    funnel next = {0, funnel_reach(tree, self, left, factor), 0};
    next.right = funnel_reach(tree, self, right, factor);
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

/*
 * At a portal where the cost changes: goes to one point of it, and begins afresh from there. It takes three bends. The
 * point is on the portal's line, where the chains cannot tell its side, so it is looked for from a hair beyond.
 */
static inline funnel funnel_refract(bend_tree *tree, funnel self, double share, double before, double after) {
    vec2 left = tree->items[self.left].at;
    vec2 right = tree->items[self.right].at;
    uint32_t crossing = share <= 0 ? self.left : self.right;
    if (share > 0 && share < 1) {
        vec2 point = vec2_mix(left, right, share);
        uint32_t last = funnel_tangent(tree->items, self, vec2_along(point, left_of(vec2_sub(right, left)), 1e-9));
        double cost = tree->items[last].cost + before * vec2_distance(tree->items[last].at, point);
        crossing = tree_add(tree, (funnel_bend){point, cost, last, NOWHERE});
    }
    return funnel_pass(tree, funnel_from(crossing), left, right, after);
}

#endif
