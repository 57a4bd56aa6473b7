/* A route, and how far a walker has got along it. Lengths and costs are in cells. */
#ifndef NG_WALK_ROUTE_H
#define NG_WALK_ROUTE_H

#include "core/plan/route.h"
#include "core/queries/filter.h"

#include <navgrid/path.h>

typedef struct walked_route {
    route plan;          /* Without a path it is at most the way out. */
    size_t next;         /* The point that it heads for. The one before is where it is. */
    size_t first_mended; /* The points from here on were added to follow a moving goal. */
    size_t way_out_end;  /* The legs up to this point lead out from under something, and so are not clear. */
    cell_bounds bounds;
    bool is_shut_in; /* It needs a way out, and has none. */
    bool ends_short; /* It is found, but ends beside the goal and not on it. */
    bool lags;       /* The goal has moved to where the end could not follow. */
    bool is_rough;   /* The walker has been steered, so the leg that it is on may not be clear. */
} walked_route;

/* Must follow the last of its points. */
void ng_route_measure(walked_route *self);
double ng_route_cost(const walked_route *self, const ng_grid *grid, area_filter filter);
/* What is left of it, with a link as long as its cost. */
double ng_route_length(const walked_route *self);
/* Whether no more than `distance` is left. */
bool ng_route_ends_within(const walked_route *self, double distance);
bool ng_route_passes_near(const walked_route *self, cell_bounds cells);
/* Whether a leg that passes near `cells` is no longer clear. */
bool ng_route_is_blocked_near(const walked_route *self, const ng_grid *grid, cell_bounds cells);
/* How far along it a gate is, from where the walker is; infinity if it is not passed. Writes the point after that. */
double ng_distance_to_gate(const walked_route *self, ng_vec3 position, const gate *wanted, size_t *after);
/* Whether the next `distance` of it is no longer clear. */
bool ng_route_is_blocked_within(const walked_route *self, const ng_grid *grid, double distance);
/* Moves `position` on by `distance` or up to a link, and turns `facing` the way that it goes. Returns what is left. */
double ng_route_advance(walked_route *self, double distance, ng_vec3 *position, vec2 *facing);
/* Begins the route at another point, from which it goes to where it began. False when there is no memory. */
bool ng_route_prepend(walked_route *self, const ng_allocator *allocator, ng_vec3 point);

static inline bool must_stop_at(const walked_route *self, size_t point) {
    return point + 1 == self->plan.points.count || route_link_to(&self->plan, point + 1);
}

static inline bool route_is_over(const walked_route *self) {
    return self->next >= self->plan.points.count;
}

static inline bool route_is_leading_out(const walked_route *self) {
    return self->next <= self->way_out_end;
}

/* The cells whose changes may matter to a walker at a point. */
static inline cell_bounds bounds_around_point(ng_vec3 point) {
    return bounds_around(from_above(point), from_above(point), 1);
}

/* Moves where the leg at hand begins. */
static inline void route_begin_at(walked_route *self, ng_vec3 point) {
    self->plan.points.items[self->next - 1] = point;
    self->bounds = bounds_union(self->bounds, bounds_around_point(point));
}

static inline ng_vec3 next_point(const walked_route *self) {
    NG_ASSERT(!route_is_over(self));
    return self->plan.points.items[self->next];
}

static inline bool is_on_last_leg(const walked_route *self) {
    return self->next + 1 == self->plan.points.count;
}

/* Ends it at the point before the next. */
static inline void route_cut_short(walked_route *self) {
    self->plan.points.count = self->next;
    self->plan.links.count = self->plan.arcs.count = 0;
}

#endif
