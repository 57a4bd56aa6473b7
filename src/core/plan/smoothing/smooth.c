/*
 * Rounding corners. A taut line has no room on the inside of a corner, so each corner gets a circle that passes through
 * it, and the curve swings wide along the tangents between the circles. A circle whose curve is not clear is halved,
 * and in the end given up. So are circles that make the curve too dear.
 */
#include "core/plan/smoothing/smooth.h"

#include "core/geometry/angles.h"
#include "core/plan/smoothing/funnel.h"
#include "core/plan/smoothing/relax.h"
#include "core/plan/smoothing/smoother.h"
#include "core/plan/smoothing/wrap.h"
#include "core/queries/ground/heights.h"

#define TURN_DEGREES 15.0
#define WIDEST_RADIUS 3.0 /* Cells, plus twice the body's radius. */
#define SMALLEST_RADIUS 0.002
/* Times the cost of its cells. A corner cannot be rounded for nothing. */
#define DEAREST_CURVE 1.01

static vec2 center_of_bend(const smoother *self, size_t n) {
    return vec2_along(from_above(self->line.items[n]), self->bends.items[n].inward, fabs(self->bends.items[n].radius));
}

/* The direction of the tangent from circle n to circle n + 1; zero if they are too close to have one. */
static vec2 tangent_after(const smoother *self, size_t n) {
    return tangent_between(center_of_bend(self, n), self->bends.items[n].radius, center_of_bend(self, n + 1),
                           self->bends.items[n + 1].radius);
}

static double mean_factor(const smoother *self, size_t n) {
    ng_vec3 from = self->line.items[n];
    ng_vec3 to = self->line.items[n + 1];
    return leg_cost(self, from, to) / distance_from_above(from, to);
}

static bend widest_bend(const smoother *self, size_t n) {
    const ng_vec3 *line = self->line.items;
    if (n == 0 || n + 1 == self->line.count) return (bend){.factor = 0};
    vec2 in = way_from_above(line[n - 1], line[n]);
    vec2 out = way_from_above(line[n], line[n + 1]);
    double room = NG_MIN(distance_from_above(line[n - 1], line[n]), distance_from_above(line[n], line[n + 1])) / 2;
    double radius = NG_MIN(room, WIDEST_RADIUS + 2 * self->grid->probe.body_radius);
    double before = mean_factor(self, n - 1);
    double after = mean_factor(self, n);
    return (bend){.inward = vec2_unit(vec2_sub(out, in)),
                  .radius = vec2_cross(in, out) > 0 ? radius : -radius,
                  .least_factor = NG_MIN(before, after),
                  .factor = NG_MAX(before, after)};
}

/* Adds a point, and blames the bends `from` and `to` if the line to it is not good. */
static bool extend(smoother *self, ng_vec3 point, bend *from, bend *to) {
    ng_vec3 last = self->spare.items[self->spare.count - 1];
    double length = distance_from_above(last, point);
    bool is_new = from->radius != 0 || to->radius != 0;
    double cost = is_new ? new_line_cost(self, last, point, length * NG_MAX(from->factor, to->factor) * 1.05)
                         : leg_cost(self, last, point);
    if (isinf(cost)) from->failed = to->failed = true;
    if (cost > length * NG_MAX(from->least_factor, to->least_factor) * DEAREST_CURVE)
        from->is_dear = to->is_dear = true;
    self->curve_cost += cost;
    return polyline_add(&self->spare, self->allocator, point);
}

/* The polygon lies outside its circle, so it cannot cut the corner that the circle passes through. */
static bool add_bend(smoother *self, size_t n) {
    bend *own = &self->bends.items[n];
    vec2 in = tangent_after(self, n - 1);
    if (vec2_dot(in, in) == 0) own[-1].failed = own->failed = true;
    if (own->radius == 0) return extend(self, self->line.items[n], own - 1, own);
    double degrees = ng_arc_degrees(in, tangent_after(self, n), own->radius);
    if (degrees <= 0) own->failed = true;
    arc_polygon arc = ng_arc_polygon(center_of_bend(self, n), own->radius, in, degrees, TURN_DEGREES);
    for (int corner = 0; corner < arc.count; corner++) {
        ng_vec3 point = point_towards(self->grid, self->line.items[n], ng_next_arc_corner(&arc));
        if (corner == 0) own->first = from_above(point);
        own->last = from_above(point);
        if (!extend(self, point, corner == 0 ? own - 1 : own, own)) return false;
    }
    return true;
}

static bool shrink_failed_bends(smoother *self) {
    bool any = false;
    for (bend *own = self->bends.items; own < self->bends.items + self->line.count; own++) {
        any = any || (own->failed && own->radius != 0);
        if (own->failed) own->radius = fabs(own->radius) < SMALLEST_RADIUS ? 0 : own->radius / 2;
        own->failed = false;
    }
    return any;
}

/* Those on dearer ground go first, which leaves the rest as round as they are. */
static bool shrink_dear_bends(smoother *self, double cost) {
    for (int pass = 0; pass < 2 && self->curve_cost > cost * (pass == 0 ? NO_DEARER : DEAREST_CURVE); pass++) {
        for (bend *own = self->bends.items; own < self->bends.items + self->line.count; own++)
            own->failed = own->is_dear || pass > 0;
        if (shrink_failed_bends(self)) return true;
    }
    return false;
}

bool ng_round_corners(smoother *self, double cost) {
    self->minds_entry_cells = true;
    if (self->line.count < 3) return true;
    if (!NG_RESERVE(self->allocator, self->bends, self->line.count)) return false;
    self->bends.count = self->line.count;
    for (size_t n = 0; n < self->line.count; n++) self->bends.items[n] = widest_bend(self, n);
    do {
        self->spare.count = 0;
        self->curve_cost = 0;
        for (size_t n = 0; n < self->line.count; n++) self->bends.items[n].is_dear = false;
        bool ok = polyline_add(&self->spare, self->allocator, self->line.items[0]);
        for (size_t n = 1; ok && n < self->line.count; n++) ok = add_bend(self, n);
        if (!ok) return false;
    } while (shrink_failed_bends(self) || shrink_dear_bends(self, cost));
    return adopt_spare(self);
}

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
    return fabs(ng_polyline_cost(self) - length * map_factor(map, self->turns.items[0])) < 1e-9 * (1 + length);
}

/* The quick way, which minds only walls. */
static wrap_result pull_taut(smoother *self, ng_vec3 from, ng_vec3 to) {
    if (!ng_pull_through_cells(self, from, to)) return WRAP_NO_MEMORY;
    ng_take_shortcuts(self);
    bool has_circles = rules_of(self->grid)->has_body && rules_of(self->grid)->is_flat;
    return has_circles && self->line.count > 1 ? ng_wrap_shapes(self) : WRAP_DONE;
}

/* Entry cells are slow to test for and hardly ever lacking, so that is done at the end, and for every line only if one
 * is. */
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
    double cost_on_cells = is_curved ? ng_polyline_cost(self) : 0;
    if (!draw_line(self, from, to)) return false;
    return !is_curved || ng_round_corners(self, cost_on_cells);
}
