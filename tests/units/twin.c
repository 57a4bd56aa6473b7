#include "twin.h"

int node_at(const twin *self, ng_vec3 point) {
    int nearest = 0;
    for (int n = 1; n < self->count; n++)
        if (distance_in_3d(self->points[n], point) < distance_in_3d(self->points[nearest], point)) nearest = n;
    return nearest;
}

static double *costs_on_foot(twin *self, int source) {
    double *costs = calloc((size_t)self->count + 1, sizeof *costs);
    if (self->of->has_ground) {
        plain_spread(&self->floors, &source, 1, NG_DIAGONALS_STRICT);
        memcpy(costs, self->floors.costs, (size_t)self->count * sizeof *costs);
        return costs;
    }
    ng_cell cell = {source % self->grid.width, source / self->grid.width};
    plain_dijkstra(&self->grid, &cell, 1, NG_DIAGONALS_STRICT);
    for (int n = 0; n < self->count; n++) costs[n] = self->grid.costs[n] * self->of->level.f.cells.cell_size;
    return costs;
}

static void add_leaps(twin *self, ng_link_id id) {
    const fixture *f = &self->of->level.f;
    ng_link link;
    ng_join join;
    OK(ng_world_get_link(f->world, id, &link, sizeof link, NULL));
    OK(ng_grid_get_join(f->grid, id, &join, sizeof join, NULL));
    if (join.flags) return;
    double cost = link.cost < 0 ? distance_in_3d(link.from, link.to) : link.cost;
    int from = node_at(self, join.from);
    int to = node_at(self, join.to);
    self->leaps[self->leap_count++] = (plain_leap){from, cost, costs_on_foot(self, to)};
    if (link.flags & NG_LINK_ONE_WAY) return;
    self->leaps[self->leap_count++] = (plain_leap){to, cost, costs_on_foot(self, from)};
}

twin twin_of(arena *from) {
    twin self = {.of = from};
    if (from->has_ground) {
        judge referee = judge_of(&from->level);
        self.floors = plain_floors_of(&from->level, &referee);
        self.count = self.floors.floors.count;
        judge_free(&referee);
    } else {
        self.grid = plain_copy(&from->level.f);
        self.count = self.grid.width * self.grid.depth;
    }
    self.points = calloc((size_t)self.count, sizeof *self.points);
    for (int n = 0; n < self.count; n++) {
        if (from->has_ground)
            self.points[n] = floor_point(&from->level, &self.floors.floors.items[n]);
        else
            self.points[n] = center(&from->level.f, (ng_cell){n % self.grid.width, n / self.grid.width});
    }
    for (int n = 0; n < from->link_count; n++) add_leaps(&self, from->links[n]);
    return self;
}

void twin_free(twin *self) {
    if (self->of->has_ground)
        plain_floors_free(&self->floors);
    else
        plain_free(&self->grid);
    for (int n = 0; n < self->leap_count; n++) free(self->leaps[n].onward);
    free(self->points);
}

double *costs_from(twin *self, ng_vec3 start) {
    double *costs = costs_on_foot(self, node_at(self, start));
    for (int pass = 0; pass < self->leap_count; pass++) {
        for (int each = 0; each < self->leap_count; each++) {
            const plain_leap *leap = &self->leaps[each];
            double landing = costs[leap->from] + leap->cost;
            for (int n = 0; n < self->count; n++) costs[n] = fmin(costs[n], landing + leap->onward[n]);
        }
    }
    return costs;
}

double cost_between(twin *self, ng_vec3 start, ng_vec3 goal) {
    double *costs = costs_from(self, start);
    double cost = costs[node_at(self, goal)];
    free(costs);
    return cost;
}

void check_cost(const ng_path *path, double wanted) {
    ng_path_info info;
    ng_path_get_info(path, &info, sizeof info);
    assert_int_equal(info.outcome == NG_FOUND, isfinite(wanted) != 0);
    if (isfinite(wanted)) assert_near(info.cost, wanted, 1e-5 * (1 + wanted));
}
