#include "core/queries/ground/lines.h"

#include "core/mapping/floor_painter.h"
#include "core/queries/flat/cell_lines.h"
#include "core/queries/flat/shape_lines.h"
#include "core/queries/ground/trail.h"
#include "core/queries/rules.h"

/* In cells: how far a line may stray from between walkable centres. Cells are judged with more than this to spare. */
#define STRAY (TOUCH / 2)

/* The part of a line that one sample of its trail stands for. */
typedef struct piece {
    const trail *at;
    vec2 from, to;
    double radius;
} piece;

static piece piece_at(const trail *at, double radius) {
    return (piece){at, trail_point_at(at, NG_MAX(at->number - 0.5, 0)),
                   trail_point_at(at, NG_MIN(at->number + 0.5, at->last)), radius};
}

/* Whether a line has a point with both coordinates above 0. */
static bool enters_quadrant(vec2 a, vec2 b) {
    if (NG_MIN(a.x, a.z) > 0 || NG_MIN(b.x, b.z) > 0) return true;
    double a_aside = a.x - a.z;
    double b_aside = b.x - b.z;
    return a_aside * b_aside < 0 && vec2_mix(a, b, a_aside / (a_aside - b_aside)).x > 0;
}

static vec2 seen_towards(vec2 offset, int direction) {
    if (direction >= STRAIGHTS)
        return (vec2){offset.x * step_i[direction] - STRAY, offset.z * step_k[direction] - STRAY};
    return (vec2){offset.x * step_i[direction] + offset.z * step_k[direction] - STRAY, 1};
}

static bool is_between_centers(const piece *self) {
    const cell_map *map = &self->at->grid->map;
    if (!self->at->is_on_floor || !map_is_walkable(map, self->at->floor)) return false;
    vec2 from = vec2_sub(self->from, center_of(self->at->place));
    vec2 to = vec2_sub(self->to, center_of(self->at->place));
    for (unsigned blocked = ALL_DIRECTION_BITS & ~map->neighbours[trail_index(self->at)]; blocked;
         blocked &= blocked - 1) {
        int d = lowest_bit(blocked);
        if (enters_quadrant(seen_towards(from, d), seen_towards(to, d))) return false;
    }
    return true;
}

static bool hits_part(void *context, convex_part part) {
    const piece *self = context;
    const ng_grid *grid = self->at->grid;
    footprint outline;
    return ng_outline_for_floor(&outline, grid->terrain, &grid->probe, self->at->floor, part,
                                self->radius + 2 * STANDING_REACH) &&
           ng_footprint_is_within(&outline, self->from, self->to, self->radius);
}

static sweep sweep_of_piece(const piece *self) {
    const ng_grid *grid = self->at->grid;
    double level = trail_floor_height(self->at);
    double rise = limits_rise_within(&grid->probe.limits, self->radius + STANDING_REACH);
    sweep made = sweep_of(grid, self->from, self->to, self->radius);
    made.heights = (band){level + made.heights.low - rise, level + made.heights.high + rise};
    return made;
}

static bool keeps_off_shapes(piece self) {
    const ng_grid *grid = self.at->grid;
    if (ng_reason_beside(&grid->terrain->boundary, &grid->probe.limits, self.from, self.to,
                         trail_floor_height(self.at)))
        return false;
    sweep line = sweep_of_piece(&self);
    return !ng_sweep_meets_tile_or_edge(&line) && !ng_sweep_parts(&line, hits_part, &self);
}

static bool keeps_off(piece self, const ng_obstacle *obstacle) {
    sweep line = sweep_of_piece(&self);
    return !probe_is_blocked_by(&self.at->grid->probe, obstacle) ||
           !ng_sweep_parts_of(&line, obstacle, hits_part, &self);
}

static bool is_near_end(const trail *at) {
    return at->number <= STANDING_REACH || at->last - at->number <= STANDING_REACH;
}

NG_INLINE bool follow(const ng_grid *grid, ng_vec3 from, ng_vec3 to, const ng_obstacle *extra_obstacle, bool is_new) {
    double radius = NG_MAX(grid->probe.body_radius + (is_new ? SPARE_ROOM : -LINE_ROUNDING), LINE_ROUNDING);
    trail at;
    if (!ng_trail_begin(&at, grid, from, from_above(to))) return false;
    for (;;) {
        if (!trail_is_in_the_open(&at) || !map_is_walkable(&grid->map, at.floor)) {
            piece part = piece_at(&at, radius);
            if (!is_between_centers(&part) && ((is_new && !is_near_end(&at)) || !keeps_off_shapes(part))) return false;
        }
        if (extra_obstacle && !keeps_off(piece_at(&at, radius), extra_obstacle)) return false;
        if (!extra_obstacle) trail_cross_open(&at, false);
        if (at.number == at.last) break;
        if (!trail_advance(&at)) return false;
    }
    return fabs(trail_height(&at) - to.y) <= grid_height_slack(grid);
}

bool ng_ground_line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, const ng_obstacle *extra_obstacle) {
    return follow(grid, from, to, extra_obstacle, false);
}

bool ng_ground_line_has_room(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    return follow(grid, from, to, NULL, true);
}

bool ng_ground_line_is_between_centers(const ng_grid *grid, ng_vec3 from, vec2 to) {
    trail at;
    for (bool has_floor = ng_trail_begin(&at, grid, from, to); has_floor; has_floor = trail_advance(&at)) {
        piece part = piece_at(&at, 0);
        if (!is_between_centers(&part)) return false;
        if (at.number == at.last) return true;
    }
    return false;
}

/* The cost between two samples that are on floors of one sheet, as are all between them. */
static double cost_in_sheet(const trail *at, int32_t first, int32_t last, int32_t shift) {
    vec2 from = trail_point_at(at, first);
    vec2 to = trail_point_at(at, last);
    return first == last ? 0 : ng_line_cost(&at->grid->map, (vec2){from.x, from.z + shift}, (vec2){to.x, to.z + shift});
}

double ng_ground_line_cost(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    const cell_map *map = &grid->map;
    double length = distance_from_above(from, to);
    trail at;
    if (map->costs.low == map->costs.high || !ng_trail_begin(&at, grid, from, from_above(to)))
        return length * map->costs.high;
    double cost = 0;
    int32_t first = 0;
    while (at.number < at.last) {
        trail before = at;
        if (!trail_advance(&at)) return length * map->costs.high;
        int32_t shift = before.floor.k - before.place.k;
        if (before.is_on_floor && at.is_on_floor && at.floor.k - at.place.k == shift) continue;
        cost += cost_in_sheet(&at, first, before.number, shift);
        cost += (map_factor(map, before.floor) + map_factor(map, at.floor)) / 2 * length / at.last;
        first = at.number;
    }
    return cost + cost_in_sheet(&at, first, at.last, at.floor.k - at.place.k);
}
