#include "core/plan/smoothing/smooth.h"

#include "core/plan/smoothing/curve.h"
#include "core/plan/smoothing/funnel.h"
#include "core/plan/smoothing/relax.h"
#include "core/plan/smoothing/smoother.h"
#include "core/plan/smoothing/wrap.h"

bool ng_join_centers(smoother *self, ng_vec3 from, ng_vec3 to) {
    self->line.count = 0;
    bool ok = polyline_add(&self->line, self->allocator, from);
    for (size_t n = 0; ok && n < self->turns.count; n++)
        ok = polyline_add(&self->line, self->allocator, grid_center_of(self->grid, self->turns.items[n]));
    return ok && polyline_add(&self->line, self->allocator, to);
}

static bool has_entry_cell(const smoother *self) {
    for (size_t n = 1; n < self->line.count; n++) {
        if (!ng_line_has_entry_cells(self->grid, self->line.items[n - 1], self->line.items[n])) return false;
    }
    return true;
}

/* Whether a line is on one factor all the way. */
static bool has_uniform_cost(const smoother *self) {
    const cell_map *map = &self->grid->map;
    if (map->costs.low == map->costs.high) return true;
    double length = length_of(&self->line);
    return fabs(ng_polyline_cost(self->grid, &self->line) - length * map_factor(map, self->turns.items[0])) <
           1e-9 * (1 + length);
}

/* The quick way, which minds only walls. */
static wrap_result pull_taut(smoother *self, ng_vec3 from, ng_vec3 to) {
    if (!ng_pull_through_cells(self, from, to)) return WRAP_NO_MEMORY;
    ng_take_shortcuts(self);
    bool has_circles = rules_of(self->grid)->has_body && rules_of(self->grid)->is_flat;
    return has_circles && self->line.count > 1 ? ng_wrap_shapes(self) : WRAP_DONE;
}

/* Footing is slow to test and hardly ever lacking, so it is tested once at the end, and on every line only if it is. */
static bool draw_by_trial(smoother *self, ng_vec3 from, ng_vec3 to) {
    for (int attempt = 0; attempt < 2; attempt++) {
        self->minds_entry_cells = attempt > 0;
        if (!ng_join_centers(self, from, to)) return false;
        ng_take_shortcuts(self);
        if (!ng_relax_line(self)) return false;
        if (has_entry_cell(self)) break;
    }
    return true;
}

/* If the cells of the path have one cost and so has the taut line, no border is in its way. */
static bool draw_line(smoother *self, ng_vec3 from, ng_vec3 to) {
    wrap_result result = has_uniform_cost(self) ? pull_taut(self, from, to) : WRAP_GAVE_UP;
    if (result == WRAP_NO_MEMORY) return false;
    return (result == WRAP_DONE && has_uniform_cost(self)) || draw_by_trial(self, from, to);
}

bool ng_smooth(smoother *self, ng_vec3 from, ng_vec3 to, bool is_curved) {
    self->minds_entry_cells = false;
    if (!ng_join_centers(self, from, to)) return false;
    double cost_on_cells = is_curved ? ng_polyline_cost(self->grid, &self->line) : 0;
    if (!draw_line(self, from, to)) return false;
    self->minds_entry_cells = true;
    return !is_curved || ng_round_corners(self, cost_on_cells);
}
