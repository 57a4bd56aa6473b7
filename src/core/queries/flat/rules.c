#include "core/queries/flat/rules.h"

#include "core/mapping/mapper.h"
#include "core/mapping/painter.h"
#include "core/queries/flat/cell_lines.h"
#include "core/queries/flat/shape_lines.h"
#include "core/queries/nearest.h"
#include "core/queries/rules.h"
#include "core/queries/sweep.h"

/* Clearance on the CheckSphere grid, where what moves is a point and only the cells count. */

/* In cells. A new line keeps this far from a blocked corner, so that it is still clear after rounding. */
#define CORNER_ROOM 1e-3

static bool point_line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals) {
    return ng_line_is_on_walkable(grid, from_above(from), from_above(to), (sight_rule){diagonals, EXACT_CORNER});
}

static bool point_has_room(const ng_grid *grid, vec2 from, vec2 to) {
    return ng_line_is_on_walkable(grid, from, to, (sight_rule){NG_DIAGONALS_STRICT, CORNER_ROOM});
}

/* A point sets out from its own cell or not at all. */
static bool point_find_entry_cell(const ng_grid *grid, ng_vec3 point, const ng_obstacle *extra_obstacle,
                                  table_cell *cell) {
    (void)grid;
    (void)point;
    (void)extra_obstacle;
    (void)cell;
    return false;
}

static bool point_is_buried(const ng_grid *grid, ng_vec3 point) {
    return ng_point_is_in_solid(grid, from_above(point), true);
}

static double line_cost(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    return ng_line_cost(&grid->map, from_above(from), from_above(to));
}

static bool point_line_has_room(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    return ng_line_passes(grid, from_above(from), from_above(to), point_has_room);
}

const clearance_rules ng_point_rules = {.is_flat = true,
                                        .line_cost = line_cost,
                                        .may_cut_corners = true,
                                        .line_is_clear = point_line_is_clear,
                                        .line_has_room = point_line_has_room,
                                        .find_entry_cell = point_find_entry_cell,

                                        .is_buried = point_is_buried};

/* Clearance on an agent's grid, where a body keeps its radius from the true shapes. */

/* In cells. */
#define ENTRY_CELL_SPACING 0.4

static bool line_is_clear(const ng_grid *grid, ng_vec3 from, ng_vec3 to, uint32_t diagonals) {
    (void)diagonals;
    return ng_line_keeps_clear(grid, from_above(from), from_above(to), grid->probe.body_radius);
}

static bool is_clear_with(const ng_grid *grid, const ng_obstacle *extra_obstacle, vec2 from, vec2 to) {
    double radius = grid->probe.body_radius;
    return ng_line_keeps_clear(grid, from, to, radius) &&
           (!extra_obstacle || ng_line_clears_obstacle(grid, extra_obstacle, from, to, radius));
}

static bool is_in_reach(const nearest_scan *scan, table_cell cell) {
    const ng_obstacle *extra_obstacle = scan->context;
    if (extra_obstacle && ng_obstacle_blocks(scan->grid, extra_obstacle, cell)) return false;
    return is_clear_with(scan->grid, extra_obstacle, from_above(scan->point), center_of(lattice_cell_of(NULL, cell)));
}

static bool find_entry_cell(const ng_grid *grid, ng_vec3 point, const ng_obstacle *extra_obstacle, table_cell *cell) {
    nearest_scan scan = {.grid = grid, .point = point, .accepts = is_in_reach, .context = extra_obstacle};
    return is_clear_with(grid, extra_obstacle, from_above(point), from_above(point)) &&
           ng_nearest_cell(scan, STANDING_REACH, cell);
}

typedef struct company {
    sweep line;
    int count;
} company;

static bool is_second_shape(void *context, convex_part part) {
    company *self = context;
    const sweep *line = &self->line;
    footprint outline;
    self->count += outline_of_part(&outline, part, line->heights) &&
                   ng_footprint_is_within(&outline, line->from, line->to, line->radius);
    return self->count > 1;
}

/* Beside one convex shape and nothing else, there is always a centre in reach on the side away from it. */
static bool is_beside_one_shape(const ng_grid *grid, vec2 from, vec2 to) {
    company around = {sweep_of(grid, from, to, grid->probe.radius + STANDING_REACH), 0};
    double from_edge = NG_MIN(distance_from_edge(grid, from), distance_from_edge(grid, to));
    return !grid->world->blocked_tiles.words && from_edge > around.line.radius + 1 &&
           !ng_sweep_parts(&around.line, is_second_shape, &around);
}

static bool is_on_walkable(const cell_map *map, vec2 point) {
    return map_is_walkable(map, map_cell_under(map, point));
}

static bool stretch_has_entry_cells(const ng_grid *grid, vec2 from, vec2 to) {
    enum { SAMPLES_AT_ONCE = 32 };

    int samples = 1 + (int)(vec2_distance(from, to) / ENTRY_CELL_SPACING);
    vec2 step = {(to.x - from.x) / samples, (to.z - from.z) / samples};
    for (int n = 0; n <= samples; n++) {
        if (is_on_walkable(&grid->map, vec2_along(from, step, n))) continue;
        int last = NG_MIN(n + SAMPLES_AT_ONCE, samples);
        while (is_on_walkable(&grid->map, vec2_along(from, step, last))) last--;
        bool is_sure = is_beside_one_shape(grid, vec2_along(from, step, n), vec2_along(from, step, last));
        for (; n <= last && !is_sure; n++) {
            vec2 point = vec2_along(from, step, n);
            table_cell entry_cell;
            if (!is_on_walkable(&grid->map, point) && !find_entry_cell(grid, at_height(point, 0), NULL, &entry_cell))
                return false;
        }
        n = last;
    }
    return true;
}

static bool body_has_room(const ng_grid *grid, vec2 from, vec2 to) {
    return ng_line_keeps_clear(grid, from, to, grid->probe.body_radius + SPARE_ROOM);
}

static bool is_buried(const ng_grid *grid, ng_vec3 point) {
    return ng_point_is_in_solid(grid, from_above(point), false);
}

static bool line_has_room(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    return ng_line_passes(grid, from_above(from), from_above(to), body_has_room);
}

static bool line_has_entry_cells(const ng_grid *grid, ng_vec3 from, ng_vec3 to) {
    return ng_line_passes(grid, from_above(from), from_above(to), stretch_has_entry_cells);
}

const clearance_rules ng_body_rules = {.is_flat = true,
                                       .line_cost = line_cost,
                                       .has_body = true,
                                       .line_is_clear = line_is_clear,
                                       .line_has_room = line_has_room,
                                       .find_entry_cell = find_entry_cell,
                                       .line_has_entry_cells = line_has_entry_cells,
                                       .is_buried = is_buried};

static bool will_do(const ng_grid *grid, vec2 from, vec2 to) {
    return body_has_room(grid, from, to) && stretch_has_entry_cells(grid, from, to);
}

static bool will_do_at_end(const ng_grid *grid, vec2 from, vec2 to) {
    return ng_line_keeps_clear(grid, from, to, grid->probe.body_radius) && stretch_has_entry_cells(grid, from, to);
}

bool ng_body_may_take(const ng_grid *grid, ng_vec3 from, ng_vec3 to, bool is_at_end) {
    return ng_line_passes(grid, from_above(from), from_above(to), is_at_end ? will_do_at_end : will_do);
}
