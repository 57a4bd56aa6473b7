/* A route: the line that a walker has yet to walk. Lengths and costs are in cells. */
#ifndef NG_WALK_ROUTE_H
#define NG_WALK_ROUTE_H

#include "core/plan/smoothing/smoother.h"

#include <navgrid/path.h>

typedef struct route_leap {
    size_t landing; /* The point that it leads to, from the one before. */
    uint64_t link;
    double cost;
} route_leap;

typedef struct route {
    polyline points; /* points.items[next - 1] is where the walker is. */
    size_t next;
    NG_ARRAY(route_leap) leaps;
    size_t first_mended; /* The points from here on were added to follow a moving goal. */
    size_t way_out_end;  /* The legs up to this point lead out from under something, and so are not clear. */
    cell_bounds bounds;
    uint32_t diagonals;
    ng_outcome outcome; /* With no path, the route is at most the way out. */
    bool is_shut_in;    /* It needs a way out, and has none. */
    bool ends_short;    /* It is found, but ends beside the goal and not on it. */
    bool lags;          /* The goal has moved to where the end could not follow. */
    bool is_rough;      /* The walker has been steered, so the leg that it is on may not be clear. */
} route;

/* Must follow the last of its points. */
void ng_route_measure(route *self);
double ng_route_cost(const route *self, const ng_grid *grid);
/* What is left of it, with a leap as long as its cost. */
double ng_route_length(const route *self);
/* Whether no more than `distance` is left. */
bool ng_route_ends_within(const route *self, double distance);
/* Whether a leg that passes near `cells` is no longer clear. */
bool ng_route_is_blocked_near(const route *self, const ng_grid *grid, cell_bounds cells);
/* Whether the next `distance` of it is no longer clear. */
bool ng_route_is_blocked_within(const route *self, const ng_grid *grid, double distance);
/* Moves `position` on by `distance` or up to a leap, and turns `facing` the way that it goes. Returns what is left. */
double ng_route_advance(route *self, double distance, ng_vec3 *position, vec2 *facing);
/* Begins the route at another point, from which it goes to where it began. False when there is no memory. */
bool ng_route_prepend(route *self, const ng_allocator *allocator, ng_vec3 point);

/* NULL if the leg that ends at a point is walked. */
static inline const route_leap *route_leap_to(const route *self, size_t point) {
    for (size_t n = 0; n < self->leaps.count; n++) {
        if (self->leaps.items[n].landing == point) return &self->leaps.items[n];
    }
    return NULL;
}

static inline bool must_stop_at(const route *self, size_t point) {
    return point + 1 == self->points.count || route_leap_to(self, point + 1);
}

static inline bool route_is_over(const route *self) {
    return self->next >= self->points.count;
}

static inline bool route_is_leading_out(const route *self) {
    return self->next <= self->way_out_end;
}

static inline ng_vec3 route_end(const route *self) {
    return self->points.items[self->points.count - 1];
}

/* The cells whose changes may matter to a walker at a point. */
static inline cell_bounds bounds_around_point(ng_vec3 point) {
    return bounds_around(from_above(point), from_above(point), 1);
}

/* Moves where the leg at hand begins. */
static inline void route_begin_at(route *self, ng_vec3 point) {
    self->points.items[self->next - 1] = point;
    self->bounds = bounds_union(self->bounds, bounds_around_point(point));
}

#endif
