#include "core/plan/mesh_escape.h"

#include "core/queries/sparse/locate.h"
#include "core/search/mesh_ranges.h"

enum { SAMPLES_A_SIDE = 8 };

typedef struct refuge {
    const mesh_polygon *polygon;
    vec2 point;
    double safety; /* The threats' cost to get there. */
    double cost;
    double step; /* Between the samples of its polygon. */
} refuge;

typedef struct mesh_flight {
    ng_search *search;
    const ng_grid *grid;
    const mesh_flood *range, *danger;
    refuge best;
    bool is_unsure; /* The threats' flood has stopped short of some point. */
} mesh_flight;

/* Also leaves in the search's reach the regions that they can get to. */
static bool flood_from_threats(mesh_flight *self, ng_points threats, double limit) {
    const ng_allocator *allocator = &self->search->run.allocator;
    region_set *theirs = &self->search->reach;
    mesh_flood *danger = ng_begin_mesh_flood(self->search, FROM_THREATS, self->grid, limit);
    theirs->regions.count = 0;
    for (size_t n = 0; danger && n < threats.count; n++) {
        query_end end = ng_locate_end(self->grid, grid_point_of(self->grid, threats.items[n]), INFINITY);
        if (end.state != END_READY) continue;
        if (!ng_add_flood_source(danger, end) ||
            !NG_APPEND(allocator, theirs->regions, region_of_cell(self->grid, end.cell, NG_DIAGONALS_STRICT)))
            return false;
    }
    self->danger = danger;
    return danger && ng_run_mesh_flood(danger) &&
           ng_reach_spread(theirs, allocator, grid_region_graph(self->grid, NG_DIAGONALS_STRICT));
}

static void try_point(mesh_flight *self, const mesh_polygon *polygon, vec2 point, double step) {
    refuge own = {polygon, ng_anchor_in(polygon, point), INFINITY, 0, step};
    own.cost = ng_mesh_flood_cost(self->range, polygon, own.point);
    if (own.cost > self->range->limit) return;
    if (ng_reach_holds(&self->search->reach, polygon_chart(polygon)->region)) {
        own.safety = ng_mesh_flood_cost(self->danger, polygon, own.point);
        self->is_unsure |= own.safety > self->danger->limit;
    }
    bool is_better = own.safety > self->best.safety || (own.safety == self->best.safety && own.cost < self->best.cost);
    if (is_better) self->best = own;
}

static void try_polygon(mesh_flight *self, const reached_polygon *each) {
    vec2 steps = vec2_scale(vec2_sub(each->high, each->low), 1.0 / SAMPLES_A_SIDE);
    for (int k = 0; k <= SAMPLES_A_SIDE; k++) {
        for (int i = 0; i <= SAMPLES_A_SIDE; i++)
            try_point(self, each->polygon, vec2_add(each->low, (vec2){i * steps.x, k * steps.z}),
                      NG_MAX(steps.x, steps.z));
    }
}

/* The same, ever more finely, round the best sample. */
static void close_in(mesh_flight *self) {
    while (self->best.polygon && self->best.step > 0.25) {
        vec2 reach = {self->best.step, self->best.step};
        self->best.step /= SAMPLES_A_SIDE / 2.0;
        try_polygon(self, &(reached_polygon){.polygon = self->best.polygon,
                                             .low = vec2_sub(self->best.point, reach),
                                             .high = vec2_add(self->best.point, reach)});
    }
}

/* The threats' flood goes twice as far each time, until it covers the range. */
bool ng_choose_escape_on_mesh(ng_search *search, const ng_grid *grid, query_end start, ng_points threats, double cost,
                              ng_vec3 *end) {
    mesh_flight self = {.search = search, .grid = grid, .range = ng_flood_mesh_range(search, grid, start, cost)};
    double limit = 2 * cost + 2;
    do {
        if (!self.range || !flood_from_threats(&self, threats, limit)) return false;
        self.best = (refuge){.safety = -1};
        self.is_unsure = false;
        try_point(&self, polygon_of_cell(grid, start.cell), from_above(start.point), 0);
        for (size_t n = 0; n < self.range->reached.count; n++) try_polygon(&self, &self.range->reached.items[n]);
        limit *= 2;
    } while (self.is_unsure && limit < NG_MAX_COST * NG_MAX_SPARSE_SIDE * NG_MAX_SPARSE_SIDE);

    close_in(&self);
    *end = self.best.polygon ? ng_entry_into(grid, self.best.polygon, self.best.point) : start.point;
    return true;
}
