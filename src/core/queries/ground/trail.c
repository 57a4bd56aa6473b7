#include "core/queries/ground/trail.h"

/* The nearest in height, as the top of a low wall may be within the slack too. */
static bool find_floor_among(trail *self, cell_bounds cells, double height, double slack) {
    const terrain *ground = self->grid->terrain;
    double least = INFINITY;
    for (int32_t k = cells.first_k; k <= cells.last_k && least > 0; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i && least > 0; i++) {
            table_cell floor;
            if (!ng_terrain_floor_near(ground, (ng_cell){i, k}, height, slack, &floor)) continue;
            double apart = fabs(terrain_height(ground, floor) - height);
            if (apart >= least) continue;
            least = apart;
            self->floor = floor;
        }
    }
    return isfinite(least);
}

/* Ring by ring, so that the nearest is taken. */
static bool find_floor(trail *self, double height) {
    enum { RINGS = 2 };
    const ng_grid *grid = self->grid;
    cell_bounds all = lattice_bounds(grid_lattice(grid));
    for (int32_t ring = 0; ring <= RINGS; ring++) {
        double slack = NG_MAX(grid_height_slack(grid), limits_rise_within(&grid->probe.limits, ring + 1));
        cell_bounds cells = bounds_intersect(bounds_grow(bounds_of_cell(self->place), ring), all);
        self->is_on_floor = ring == 0;
        if (find_floor_among(self, cells, height, slack)) return true;
    }
    return false;
}

bool ng_trail_begin(trail *made, const ng_grid *grid, ng_vec3 from, vec2 to) {
    *made = trail_of_line(grid, from_above(from), to);
    return find_floor(made, from.y);
}

bool ng_trail_enter(trail *self, ng_cell place) {
    const terrain *ground = self->grid->terrain;
    int direction = direction_towards(self->place, place);
    if (direction == NO_DIRECTION) return true;
    self->place = place;
    table_cell next = self->is_on_floor ? step_over(&ground->stack, self->floor, direction) : self->floor;
    if (!self->is_on_floor || !terrain_has_floor(ground, next)) return find_floor(self, trail_floor_height(self));
    self->floor = next;
    return true;
}
