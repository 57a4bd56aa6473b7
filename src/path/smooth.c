#include "path/smooth.h"

#include "path/curve.h"
#include "path/funnel.h"
#include "path/relax.h"
#include "path/shortcuts.h"
#include "path/wrap.h"

bool ng_join_centers(smoother *self, vec2 from, vec2 to) {
    self->line.count = 0;
    bool ok = polyline_add(&self->line, self->allocator, from);
    for (size_t n = 0; ok && n < self->turns.count; n++)
        ok = polyline_add(&self->line, self->allocator, center_of(self->turns.items[n]));
    return ok && polyline_add(&self->line, self->allocator, to);
}

static bool has_footing(const smoother *self) {
    for (size_t n = 1; n < self->line.count; n++) {
        if (!clearance_of(self->grid)->line_has_footing(self->grid, self->line.items[n - 1], self->line.items[n]))
            return false;
    }
    return true;
}

/* Whether a line is on one factor all the way. */
static bool has_uniform_cost(const smoother *self) {
    const cell_map *map = &self->grid->map;
    if (map->costs.low == map->costs.high) return true;
    double length = 0;
    for (size_t n = 1; n < self->line.count; n++) length += vec2_distance(self->line.items[n - 1], self->line.items[n]);
    return fabs(ng_polyline_cost(self->grid, &self->line) - length * map_factor(map, self->turns.items[0])) <
           1e-9 * (1 + length);
}

/* The quick way, which minds only walls. */
static wrap_result pull_taut(smoother *self, vec2 from, vec2 to) {
    if (!ng_pull_through_cells(self, from, to)) return WRAP_NO_MEMORY;
    ng_take_shortcuts(self);
    return clearance_of(self->grid)->follows_shapes ? ng_wrap_shapes(self) : WRAP_DONE;
}

/* If the cells of the path have one cost and so has the taut line, no border is in its way. */
static bool draw_line(smoother *self, vec2 from, vec2 to) {
    if (!ng_join_centers(self, from, to)) return false;
    if (!self->minds_footing && has_uniform_cost(self)) {
        wrap_result result = pull_taut(self, from, to);
        if (result == WRAP_NO_MEMORY) return false;
        if (has_uniform_cost(self)) return result == WRAP_DONE || ng_relax_line(self);
        if (!ng_join_centers(self, from, to)) return false;
    }
    ng_take_shortcuts(self);
    return ng_relax_line(self);
}

static bool draw(smoother *self, vec2 from, vec2 to, bool is_curved) {
    return draw_line(self, from, to) && (!is_curved || ng_round_corners(self));
}

bool ng_smooth(smoother *self, vec2 from, vec2 to, bool is_curved) {
    self->minds_footing = false;
    if (!draw(self, from, to, is_curved)) return false;
    /* Footing is slow to test and hardly ever lacking, so it is tested once at the end, and on every line only if it
     * is. */
    self->minds_footing = !has_footing(self);
    return !self->minds_footing || draw(self, from, to, is_curved);
}
