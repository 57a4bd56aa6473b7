#include "core/plan/cells.h"

#include "core/plan/smoothing/drape.h"
#include "core/plan/smoothing/smooth.h"
#include "core/queries/ground/heights.h"
#include "core/search/options.h"
#include "core/search/query.h"

#include <navgrid/questions.h>

/* Summed in doubles with the true √2, so it is as exact as the factors are. */
static double cost_in_cells(const cell_map *map, const cell_list *turns) {
    double sums[2] = {0, 0};
    for (size_t n = 1; n < turns->count; n++) {
        ng_cell cell = turns->items[n - 1], end = turns->items[n];
        ng_cell from = lattice_cell_of(map->stack, cell);
        ng_cell to = lattice_cell_of(map->stack, end);
        bool is_diagonal = (from.i != to.i) & (from.k != to.k);
        double sum = steps_between(from, to);
        if (map_has_costs(map)) {
            int direction = direction_towards(from, to);
            sum = (map_factor(map, end) - map_factor(map, cell)) / 2;
            for (; !cell_equal(cell, end); cell = step_over(map->stack, cell, direction)) sum += map_factor(map, cell);
        }
        sums[is_diagonal] += sum;
    }
    return sums[0] + sums[1] * NG_SQRT2;
}

/* Where a smoothed path ends: at the point asked for, unless that cannot be joined to its cell. */
static ng_vec3 exact_end(const ng_grid *grid, query_end end) {
    ng_vec3 center = grid_center_of(grid, end.cell);
    ng_cell holder;
    bool is_in_cell =
        !rules_of(grid)->has_body && ng_cell_under(grid, end.point, &holder) && cell_equal(holder, end.cell);
    return is_in_cell || grid_line_is_clear(grid, end.point, center, NG_DIAGONALS_STRICT) ? end.point : center;
}

static bool join_every_center(smoother *self) {
    const sheet_stack *stack = self->grid->map.stack;
    ng_cell cell = self->turns.items[0];
    self->line.count = 0;
    bool ok = polyline_add(&self->line, self->allocator, grid_center_of(self->grid, cell));
    for (size_t n = 1; n < self->turns.count; n++) {
        int direction = direction_between(stack, cell, self->turns.items[n]);
        while (ok && !cell_equal(cell, self->turns.items[n])) {
            cell = step_over(stack, cell, direction);
            ok = polyline_add(&self->line, self->allocator, grid_center_of(self->grid, cell));
        }
    }
    return ok;
}

static size_t pieces_for_spacing(const ng_grid *grid, double spacing, const ng_vec3 *ends) {
    double length = vec3_distance(ends[0], ends[1]) * grid_lattice(grid)->cell_size;
    return (size_t)NG_MAX(ceil(length / spacing - 1e-9), 1);
}

/* Draping again gives the new points their heights, and adds what bends lie between them. */
static bool space_on_ground(smoother *self, double spacing) {
    const ng_vec3 *line = self->line.items;
    self->spare.count = 0;
    bool ok = true;
    for (size_t n = 0; n + 1 < self->line.count; n++) {
        size_t pieces = pieces_for_spacing(self->grid, spacing, line + n);
        for (size_t piece = 0; ok && piece < pieces; piece++)
            ok = polyline_add(&self->spare, self->allocator,
                              vec3_mix(line[n], line[n + 1], (double)piece / (double)pieces));
    }
    return ok && polyline_add(&self->spare, self->allocator, line[self->line.count - 1]) && adopt_spare(self) &&
           ng_drape_line(self);
}

static bool draw_stretch(smoother *self, const ng_options *options, ng_vec3 from, ng_vec3 to) {
    const ng_grid *grid = self->grid;
    if (!rules_of(grid)->is_flat && options->smooth == NG_SMOOTH_NONE && isinf(options->spacing))
        return join_every_center(self) && (!ng_bends_hide_between_cells(grid) || ng_drape_line(self));
    bool ok = options->smooth < NG_SMOOTH_LINE
                  ? ng_join_centers(self, grid_center_of(grid, self->turns.items[0]),
                                    grid_center_of(grid, self->turns.items[self->turns.count - 1]))
                  : ng_smooth(self, from, to, options->smooth == NG_SMOOTH_CURVE);
    if (!ok || rules_of(grid)->is_flat) return ok;
    return ng_drape_line(self) && (isinf(options->spacing) || space_on_ground(self, options->spacing));
}

/* The turns between the leap before and leap `number`, or the end. */
static cell_list stretch_before(const cell_path *found, size_t number) {
    size_t first = number > 0 ? found->leaps.items[number - 1].turn + 1 : 0;
    size_t end = number < found->leaps.count ? found->leaps.items[number].turn + 1 : found->turns.count;
    return (cell_list){found->turns.items + first, end - first, 0};
}

/* Each stretch is smoothed alone, so a leap keeps to its two centres. */
static bool draw_line(ng_path *path, const path_request *request, ng_vec3 exact_goal) {
    smoother *self = &path->work;
    const cell_path *found = &path->found;
    bool is_smoothed = request->options->smooth >= NG_SMOOTH_LINE;
    path->drawn.count = 0;
    path->drawn_leaps.count = 0;
    for (size_t n = 0; n <= found->leaps.count; n++) {
        self->turns = stretch_before(found, n);
        bool is_last = n == found->leaps.count;
        ng_vec3 from = n == 0 && is_smoothed ? exact_end(self->grid, request->start)
                                             : grid_center_of(self->grid, self->turns.items[0]);
        ng_vec3 to = is_last ? exact_goal : grid_center_of(self->grid, self->turns.items[self->turns.count - 1]);
        if (!draw_stretch(self, request->options, from, to) ||
            !NG_RESERVE(&path->allocator, path->drawn, path->drawn.count + self->line.count))
            return false;
        memcpy(path->drawn.items + path->drawn.count, self->line.items, self->line.count * sizeof *self->line.items);
        path->drawn.count += self->line.count;
        if (!is_last && !NG_APPEND(&path->allocator, path->drawn_leaps,
                                   (path_leap){found->leaps.items[n], path->drawn.count - 1, 0}))
            return false;
    }
    return true;
}

static double cost_of(const cell_map *map, const cell_path *found) {
    double cost = 0;
    for (size_t n = 0; n <= found->leaps.count; n++) {
        cell_list stretch = stretch_before(found, n);
        cost += cost_in_cells(map, &stretch) + (n < found->leaps.count ? found->leaps.items[n].cost : 0);
    }
    return cost;
}

/* Into how many equal pieces the line's segment `n` is cut. On ground that has been done. */
NG_INLINE size_t pieces_of(const ng_path *path, const ng_options *options, size_t n) {
    if (!rules_of(path->work.grid)->is_flat) return 1;
    if (isfinite(options->spacing)) return pieces_for_spacing(path->work.grid, options->spacing, path->drawn.items + n);
    const ng_cell *turns = path->found.turns.items;
    return options->smooth == NG_SMOOTH_NONE ? (size_t)steps_between(turns[n], turns[n + 1]) : 1;
}

/* Whether the next leap, after the `leaps` before it, sets out from corner `n`. */
NG_INLINE bool leaps_from(const ng_path *path, size_t leaps, size_t n) {
    return leaps < path->drawn_leaps.count && path->drawn_leaps.items[leaps].corner == n;
}

/* The points asked for come back bit for bit, and not by way of cells. */
static void restore_end(ng_vec3 *point, ng_vec3 in_cells, ng_vec3 asked, const lattice *layout) {
    if (vec2_equal(from_above(in_cells), lattice_to_cells(layout, asked)))
        *point = at_height(from_above(asked), point->y);
}

static void write_points(ng_path *path, const path_request *request) {
    const ng_vec3 *line = path->drawn.items;
    const ng_vec3 last = line[path->drawn.count - 1];
    const lattice layout = path->lattice;
    const ng_options options = *request->options;
    ng_vec3 *end = path->points.items;
    double length = 0;
    path->leaps.count = 0;
    for (size_t n = 0; n + 1 < path->drawn.count; n++) {
        *end++ = lattice_point_in_world(&layout, line[n]);
        length += vec3_distance(line[n], line[n + 1]) * layout.cell_size;
        if (leaps_from(path, path->leaps.count, n)) {
            path_leap *written = &path->leaps.items[path->leaps.count];
            *written = path->drawn_leaps.items[path->leaps.count++];
            written->point = (size_t)(end - path->points.items) - 1;
            continue;
        }
        size_t pieces = pieces_of(path, &options, n);
        if (pieces == 1) continue;
        vec2 step = {(line[n + 1].x - line[n].x) / (double)pieces, (line[n + 1].z - line[n].z) / (double)pieces};
        for (size_t piece = 1; piece < pieces; piece++)
            *end++ = lattice_to_world(&layout, vec2_along(from_above(line[n]), step, (double)piece));
    }
    *end++ = lattice_point_in_world(&layout, last);
    path->points.count = (size_t)(end - path->points.items);
    path->info.length = length;
    if (request->options->smooth < NG_SMOOTH_LINE) return;
    restore_end(path->points.items, line[0], request->from, &layout);
    restore_end(end - 1, last, request->to, &layout);
}

static bool reserve_result(ng_path *path, const ng_options *options) {
    size_t points = 1;
    size_t leaps = 0;
    for (size_t n = 0; n + 1 < path->drawn.count; n++) {
        bool is_leap = leaps_from(path, leaps, n);
        leaps += is_leap;
        points += is_leap ? 1 : pieces_of(path, options, n);
    }
    return NG_RESERVE(&path->allocator, path->turns, path->found.turns.count) &&
           NG_RESERVE(&path->allocator, path->line, path->drawn.count) &&
           NG_RESERVE(&path->allocator, path->points, points) && NG_RESERVE(&path->allocator, path->leaps, leaps);
}

ng_status ng_path_fill(ng_path *path, const path_request *request, ng_error *error) {
    const ng_grid *grid = request->grid;
    path->work.grid = grid;
    bool has_path = outcome_has_path(request->info.outcome);
    ng_vec3 exact_goal = has_path ? exact_end(grid, request->goal) : request->goal.point;
    if (has_path && !(draw_line(path, request, exact_goal) && reserve_result(path, request->options)))
        return NG_OUT_OF_MEMORY(error);

    path->info = request->info;
    path->info.flags |=
        (request->start.snapped ? NG_PATH_START_SNAPPED : 0) | (request->goal.snapped ? NG_PATH_GOAL_SNAPPED : 0);
    path->lattice = *grid_lattice(grid);
    path->diagonals = diagonals_of(request->options);
    path->turns.count = path->line.count = path->points.count = path->leaps.count = 0;
    if (!has_path) return NG_OK;

    path->turns.count = path->found.turns.count;
    path->line.count = path->drawn.count;
    for (size_t n = 0; n < path->turns.count; n++)
        path->turns.items[n] = lattice_cell_of(grid->map.stack, path->found.turns.items[n]);
    memcpy(path->line.items, path->drawn.items, path->line.count * sizeof *path->line.items);
    path->exact_goal = exact_goal;
    if (!(request->options->flags & NG_OPTION_CLASSIC))
        path->info.cost = cost_of(&grid->map, &path->found) * path->lattice.cell_size;
    write_points(path, request);
    return NG_OK;
}

ng_status ng_search_finish(ng_search *search, ng_path *path, ng_error *error) {
    NG_REQUIRE(path, error);
    NG_TRY(ng_query_finish(search, &path->found, &path->allocator, error));
    query *asked = &search->query;
    const query_goal *goal = &asked->goals.items[asked->goal_number];
    path_request request = {asked->grid, &asked->options, {0}, asked->from, goal->point, asked->start, goal->end};
    request.info = (ng_path_info){
        .outcome = asked->outcome, .algorithm = search->run.plan.algorithm, .expanded = search->run.expanded};
    if (outcome_has_path(asked->outcome)) {
        request.info.flags = search->run.plan.optimal ? NG_PATH_OPTIMAL : 0;
        request.info.cost = search->run.plan.classic ? (double)search->run.cost : 0;
    }
    bool is_snapped = asked->outcome == NG_FOUND && goal->end.snapped;
    if (outcome_has_path(asked->outcome) && (is_snapped || asked->outcome == NG_PARTIAL || asked->options.within > 0))
        request.goal = end_at_center(asked->grid, cell_path_end(&path->found), is_snapped);
    NG_TRY(ng_path_fill(path, &request, error));
    ng_query_close(search);
    return NG_OK;
}

ng_status ng_find_path(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_vec3 goal, const ng_options *options,
                       ng_path *path, ng_error *error) {
    NG_REQUIRE(path, error);
    NG_TRY(ng_search_begin(search, grid, start, goal, options, error));
    return ng_search_finish(search, path, error);
}

ng_status ng_find_nearest(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                          const ng_options *options, ng_path *path, size_t *which, ng_error *error) {
    NG_REQUIRE(search, error);
    NG_REQUIRE(path, error);
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_point(start, INFINITY, "start", error));
    NG_TRY(ng_check_points(goals, "goals", error));
    if (goals.count == 0) return NG_FAIL(error, NG_ERROR_ARGUMENT, "goals is empty; give at least one");
    ng_options ours;
    NG_TRY(ng_options_import(&ours, options, grid, error));
    if (ours.flags & NG_OPTION_CLASSIC)
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "classic cannot be used with many goals");
    NG_TRY(ng_query_begin(search, grid, start, goals, &ours, error));
    NG_TRY(ng_search_finish(search, path, error));
    if (which) *which = search->query.goal_number;
    return NG_OK;
}
