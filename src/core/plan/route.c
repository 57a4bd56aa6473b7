#include "core/plan/route.h"

#include "core/queries/clearance.h"
#include "core/queries/ends.h"
#include "core/queries/filter.h"

void ng_route_destroy(route *self, const ng_allocator *allocator) {
    ng_release(allocator, self->points.items);
    ng_release(allocator, self->links.items);
    ng_release(allocator, self->arcs.items);
}

static bool reserve_for(route *self, const ng_allocator *allocator, const route *other) {
    return NG_RESERVE(allocator, self->points, self->points.count + other->points.count) &&
           NG_RESERVE(allocator, self->links, self->links.count + other->links.count) &&
           NG_RESERVE(allocator, self->arcs, self->arcs.count + other->arcs.count);
}

bool ng_route_append(route *self, const ng_allocator *allocator, const route *other, size_t first) {
    NG_ASSERT(first < other->points.count);
    if (!reserve_for(self, allocator, other)) return false;
    polyline_add(&self->points, allocator, other->points.items[first]);
    size_t shift = self->points.count - 1 - first;
    size_t rest = other->points.count - 1 - first;
    memcpy(self->points.items + self->points.count, other->points.items + first + 1, rest * sizeof(ng_vec3));
    self->points.count += rest;
    for (size_t n = 0; n < other->links.count; n++) {
        route_link each = other->links.items[n];
        if (each.landing > first)
            self->links.items[self->links.count++] = (route_link){each.landing + shift, each.link, each.cost};
    }
    for (size_t n = 0; n < other->arcs.count; n++) {
        route_arc each = other->arcs.items[n];
        if (each.first >= first)
            self->arcs.items[self->arcs.count++] = (route_arc){each.first + shift, each.last + shift, each.radius};
    }
    self->diagonals = other->diagonals;
    self->avoid = other->avoid;
    self->outcome = other->outcome;
    return true;
}

bool ng_route_is_sound(const route *self) {
    for (size_t n = 0; n < self->points.count; n++) {
        if (!isfinite(self->points.items[n].x + self->points.items[n].y + self->points.items[n].z)) return false;
    }
    for (size_t n = 0, before = 0; n < self->links.count; before = self->links.items[n++].landing) {
        if (self->links.items[n].landing <= before || self->links.items[n].landing >= self->points.count) return false;
    }
    for (size_t n = 0, before = 0; n < self->arcs.count; before = self->arcs.items[n++].last) {
        route_arc each = self->arcs.items[n];
        if (each.first < before || each.last < each.first || each.last >= self->points.count) return false;
    }
    return true;
}

bool ng_leg_is_open(const route *self, const ng_grid *grid, size_t n, ng_vec3 from, ng_vec3 to) {
    const route_link *taken = route_link_to(self, n);
    return taken ? ng_link_edge_is_open(grid, self->points.items[n - 1], self->points.items[n], taken->link)
                 : line_is_open(grid, self->avoid, from, to, self->diagonals);
}

double ng_arc_radius_at(const route *self, size_t point) {
    for (size_t n = 0; n < self->arcs.count && self->arcs.items[n].first <= point; n++) {
        if (point <= self->arcs.items[n].last) return self->arcs.items[n].radius;
    }
    return 0;
}
