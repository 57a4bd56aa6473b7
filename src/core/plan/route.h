/*
 * A route: what every planner gives, and what paths and walkers are made from. It is a chain of points. The leg from
 * one to the next is a straight line, a piece of an arc, or a link. Lengths and costs are in cells.
 */
#ifndef NG_PLAN_ROUTE_H
#define NG_PLAN_ROUTE_H

#include "core/grid/grid.h"

#include <navgrid/path.h>

/* Times a cost, this allows for the rounding of two sums that are equal. */
#define NO_DEARER (1 + 1e-12)

typedef struct route_link {
    size_t landing; /* The point that it leads to, from the one before. */
    uint64_t link;  /* 0 for a drop. */
    double cost;
} route_link;

/* The points from `first` to `last` go round a circle. The legs between them are what has been tested to be clear. */
typedef struct route_arc {
    size_t first, last;
    double radius;
} route_arc;

typedef struct route {
    polyline points;
    NG_ARRAY(route_link) links;
    NG_ARRAY(route_arc) arcs;
    uint32_t diagonals; /* The rule by which its legs are clear. */
    uint32_t avoid;     /* The layers whose cost areas they keep out of. */
    ng_outcome outcome;
} route;

void ng_route_destroy(route *self, const ng_allocator *allocator);
/* For assertions: its points are finite, and its links and arcs are among them and in order. */
bool ng_route_is_sound(const route *self);

/* Goes straight on to point `first` of another, and takes the rest of that. False when there is no memory. */
bool ng_route_append(route *self, const ng_allocator *allocator, const route *other, size_t first);
/* Whether the leg that ends at point `n` can still be taken. One that is walked is tested between two of its points. */
bool ng_leg_is_open(const route *self, const ng_grid *grid, size_t n, ng_vec3 from, ng_vec3 to);
/* Of the arc that a point is on; 0 if it is on none. */
double ng_arc_radius_at(const route *self, size_t point);

/* NULL if the leg that ends at a point is walked. */
static inline const route_link *route_link_to(const route *self, size_t point) {
    for (size_t n = 0; n < self->links.count; n++) {
        if (self->links.items[n].landing == point) return &self->links.items[n];
    }
    return NULL;
}

static inline ng_vec3 route_end(const route *self) {
    return self->points.items[self->points.count - 1];
}

static inline void route_clear(route *self) {
    self->points.count = self->links.count = self->arcs.count = 0;
}

/* Within one line, which never links straight up, that is so if they are the same from above. */
static inline bool is_same_place(ng_vec3 a, ng_vec3 b) {
    return vec2_equal(from_above(a), from_above(b));
}

static inline bool polyline_add(polyline *line, const ng_allocator *allocator, ng_vec3 point) {
    return (line->count > 0 && is_same_place(line->items[line->count - 1], point)) ||
           NG_APPEND(allocator, *line, point);
}

static inline size_t pieces_for_spacing(const ng_grid *grid, double spacing, const ng_vec3 *ends) {
    double length = vec3_distance(ends[0], ends[1]) * grid_lattice(grid)->cell_size;
    return (size_t)NG_MAX(ceil(length / spacing - 1e-9), 1);
}

#endif
