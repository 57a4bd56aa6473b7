#include "path/fill.h"

#include "clearance/ground/heights.h"
#include "path/drape.h"
#include "path/smooth.h"
#include "search/options.h"
#include "search/query.h"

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
        !clearance_of(grid)->has_body && ng_cell_under(grid, end.point, &holder) && cell_equal(holder, end.cell);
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

static size_t pieces_for_spacing(const smoother *self, double spacing, size_t n) {
    double length = vec3_distance(self->line.items[n], self->line.items[n + 1]) * grid_lattice(self->grid)->cell_size;
    return (size_t)NG_MAX(ceil(length / spacing - 1e-9), 1);
}

/* Draping again gives the new points their heights, and adds what bends lie between them. */
static bool space_on_ground(smoother *self, double spacing) {
    const ng_vec3 *line = self->line.items;
    self->spare.count = 0;
    bool ok = true;
    for (size_t n = 0; n + 1 < self->line.count; n++) {
        size_t pieces = pieces_for_spacing(self, spacing, n);
        for (size_t piece = 0; ok && piece < pieces; piece++)
            ok = polyline_add(&self->spare, self->allocator,
                              vec3_mix(line[n], line[n + 1], (double)piece / (double)pieces));
    }
    return ok && polyline_add(&self->spare, self->allocator, line[self->line.count - 1]) && adopt_spare(self) &&
           ng_drape_line(self);
}

static bool draw_line(smoother *self, const path_request *request, ng_vec3 exact_goal) {
    const ng_grid *grid = self->grid;
    const ng_options *options = request->options;
    if (grid->terrain && options->smooth == NG_SMOOTH_NONE && isinf(options->spacing))
        return join_every_center(self) && (!ng_bends_hide_between_cells(grid) || ng_drape_line(self));
    bool ok =
        options->smooth < NG_SMOOTH_LINE
            ? ng_join_centers(self, grid_center_of(grid, request->start.cell), grid_center_of(grid, request->goal.cell))
            : ng_smooth(self, exact_end(grid, request->start), exact_goal, options->smooth == NG_SMOOTH_CURVE);
    if (!ok || !grid->terrain) return ok;
    return ng_drape_line(self) && (isinf(options->spacing) || space_on_ground(self, options->spacing));
}

/* Into how many equal pieces the line's segment `n` is cut. On ground that has been done. */
NG_INLINE size_t pieces_of(const smoother *self, const ng_options *options, size_t n) {
    if (self->grid->terrain) return 1;
    if (isfinite(options->spacing)) return pieces_for_spacing(self, options->spacing, n);
    return options->smooth == NG_SMOOTH_NONE ? (size_t)steps_between(self->turns.items[n], self->turns.items[n + 1])
                                             : 1;
}

/* The points asked for come back bit for bit, and not by way of cells. */
static void restore_end(ng_vec3 *point, ng_vec3 in_cells, ng_vec3 asked, const lattice *layout) {
    if (vec2_equal(from_above(in_cells), lattice_to_cells(layout, asked)))
        *point = at_height(from_above(asked), point->y);
}

static void write_points(ng_path *path, const path_request *request) {
    const smoother *self = &path->work;
    const ng_vec3 *line = self->line.items;
    const ng_vec3 last = line[self->line.count - 1];
    const lattice layout = path->lattice;
    const ng_options options = *request->options;
    ng_vec3 *end = path->points.items;
    double length = 0;
    for (size_t n = 0; n + 1 < self->line.count; n++) {
        *end++ = lattice_point_in_world(&layout, line[n]);
        length += vec3_distance(line[n], line[n + 1]) * layout.cell_size;
        size_t pieces = pieces_of(self, &options, n);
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
    const smoother *self = &path->work;
    size_t points = 1;
    for (size_t n = 0; n + 1 < self->line.count; n++) points += pieces_of(self, options, n);
    return NG_RESERVE(&path->allocator, path->turns, self->turns.count) &&
           NG_RESERVE(&path->allocator, path->line, self->line.count) &&
           NG_RESERVE(&path->allocator, path->points, points);
}

ng_status ng_path_fill(ng_path *path, const path_request *request, ng_error *error) {
    smoother *self = &path->work;
    const ng_grid *grid = request->grid;
    self->grid = grid;
    bool has_path = outcome_has_path(request->info.outcome);
    ng_vec3 exact_goal = has_path ? exact_end(grid, request->goal) : request->goal.point;
    if (has_path && !(draw_line(self, request, exact_goal) && reserve_result(path, request->options)))
        return NG_OUT_OF_MEMORY(error);

    path->info = request->info;
    path->info.flags |=
        (request->start.snapped ? NG_PATH_START_SNAPPED : 0) | (request->goal.snapped ? NG_PATH_GOAL_SNAPPED : 0);
    path->lattice = *grid_lattice(grid);
    path->diagonals = diagonals_of(request->options);
    path->turns.count = path->line.count = path->points.count = 0;
    if (!has_path) return NG_OK;

    path->turns.count = self->turns.count;
    path->line.count = self->line.count;
    for (size_t n = 0; n < self->turns.count; n++)
        path->turns.items[n] = lattice_cell_of(grid->map.stack, self->turns.items[n]);
    memcpy(path->line.items, self->line.items, self->line.count * sizeof *self->line.items);
    path->exact_goal = exact_goal;
    if (!(request->options->flags & NG_OPTION_CLASSIC))
        path->info.cost = cost_in_cells(&grid->map, &self->turns) * path->lattice.cell_size;
    write_points(path, request);
    return NG_OK;
}

ng_status ng_search_finish(ng_search *search, ng_path *path, ng_error *error) {
    NG_REQUIRE(path, error);
    NG_TRY(ng_query_finish(search, &path->work.turns, &path->allocator, error));
    query *asked = &search->query;
    path_request request = {asked->grid, &asked->options, {0}, asked->from, asked->to, asked->start, asked->goal};
    request.info = (ng_path_info){
        .outcome = asked->outcome, .algorithm = search->run.plan.algorithm, .expanded = search->run.expanded};
    if (outcome_has_path(asked->outcome)) {
        request.info.flags = search->run.plan.optimal ? NG_PATH_OPTIMAL : 0;
        request.info.cost = search->run.plan.classic ? (double)search->run.cost : 0;
    }
    const cell_list *turns = &path->work.turns;
    if (asked->outcome == NG_PARTIAL || (asked->outcome == NG_FOUND && asked->goal.snapped))
        request.goal = end_at_center(asked->grid, turns->items[turns->count - 1], asked->outcome == NG_FOUND);
    NG_TRY(ng_path_fill(path, &request, error));
    asked->is_open = false;
    return NG_OK;
}

ng_status ng_find_path(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_vec3 goal, const ng_options *options,
                       ng_path *path, ng_error *error) {
    NG_REQUIRE(path, error);
    NG_TRY(ng_search_begin(search, grid, start, goal, options, error));
    return ng_search_finish(search, path, error);
}
