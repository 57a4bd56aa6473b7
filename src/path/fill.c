#include "path/fill.h"

#include "path/smooth.h"
#include "search/options.h"
#include "search/query.h"

/* Summed in doubles with the true √2, so it is as exact as the factors are. */
static double cost_in_cells(const cell_map *map, const cell_list *turns) {
    double sums[2] = {0, 0};
    for (size_t n = 1; n < turns->count; n++) {
        ng_cell cell = turns->items[n - 1], end = turns->items[n];
        bool is_diagonal = (cell.i != end.i) & (cell.k != end.k);
        double sum = steps_between(cell, end);
        if (map_has_costs(map)) {
            int direction = direction_towards(cell, end);
            sum = (map_factor(map, end) - map_factor(map, cell)) / 2;
            for (; !cell_equal(cell, end); cell = cell_step(cell, direction)) sum += map_factor(map, cell);
        }
        sums[is_diagonal] += sum;
    }
    return sums[0] + sums[1] * NG_SQRT2;
}

/* Where a smoothed path ends: at the point asked for, unless that cannot be joined to its cell. */
static vec2 exact_end(const ng_grid *grid, query_end end) {
    ng_cell holder;
    bool is_in_cell = ng_lattice_cell_at(grid_lattice(grid), end.point, &holder) && cell_equal(holder, end.cell);
    bool joins = (is_in_cell && !clearance_of(grid)->follows_shapes) ||
                 grid_line_is_clear(grid, end.point, center_of(end.cell), NG_DIAGONALS_STRICT);
    return joins ? end.point : center_of(end.cell);
}

static bool draw_line(smoother *self, const path_request *request) {
    uint32_t smoothing = request->options->smooth;
    if (smoothing < NG_SMOOTH_LINE)
        return ng_join_centers(self, center_of(request->start.cell), center_of(request->goal.cell));
    return ng_smooth(self, exact_end(self->grid, request->start), exact_end(self->grid, request->goal),
                     smoothing == NG_SMOOTH_CURVE);
}

/* Into how many equal pieces the line's segment `n` is cut. */
NG_INLINE size_t pieces_of(const smoother *self, const ng_options *options, size_t n) {
    if (isfinite(options->spacing)) {
        double length =
            vec2_distance(self->line.items[n], self->line.items[n + 1]) * grid_lattice(self->grid)->cell_size;
        return (size_t)NG_MAX(ceil(length / options->spacing - 1e-9), 1);
    }
    return options->smooth == NG_SMOOTH_NONE ? (size_t)steps_between(self->turns.items[n], self->turns.items[n + 1])
                                             : 1;
}

static ng_vec3 on_plane(ng_vec3 point, const lattice *layout) {
    return (ng_vec3){point.x, layout->origin.y, point.z};
}

static void write_points(ng_path *path, const path_request *request) {
    const smoother *self = &path->work;
    const vec2 *line = self->line.items, last = line[self->line.count - 1];
    const lattice layout = path->lattice;
    const ng_options options = *request->options;
    ng_vec3 *end = path->points.items;
    double length = 0;
    for (size_t n = 0; n + 1 < self->line.count; n++) {
        *end++ = lattice_to_world(&layout, line[n]);
        length += vec2_distance(line[n], line[n + 1]) * layout.cell_size;
        size_t pieces = pieces_of(self, &options, n);
        if (pieces == 1) continue;
        vec2 step = {(line[n + 1].x - line[n].x) / (double)pieces, (line[n + 1].z - line[n].z) / (double)pieces};
        for (size_t piece = 1; piece < pieces; piece++)
            *end++ = lattice_to_world(&layout, vec2_along(line[n], step, (double)piece));
    }
    *end++ = lattice_to_world(&layout, last);
    path->points.count = (size_t)(end - path->points.items);
    path->info.length = length;
    if (request->options->smooth < NG_SMOOTH_LINE) return;
    /* The points asked for come back bit for bit, and not by way of cells. */
    if (vec2_equal(line[0], lattice_to_cells(&path->lattice, request->from)))
        path->points.items[0] = on_plane(request->from, &path->lattice);
    if (vec2_equal(last, lattice_to_cells(&path->lattice, request->to)))
        path->points.items[path->points.count - 1] = on_plane(request->to, &path->lattice);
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
    self->grid = request->grid;
    bool has_path = outcome_has_path(request->info.outcome), classic = request->options->flags & NG_OPTION_CLASSIC;
    if (has_path && !(draw_line(self, request) && reserve_result(path, request->options)))
        return NG_OUT_OF_MEMORY(error);
    path->info = request->info;
    path->info.flags |=
        (request->start.snapped ? NG_PATH_START_SNAPPED : 0) | (request->goal.snapped ? NG_PATH_GOAL_SNAPPED : 0);
    path->lattice = *grid_lattice(request->grid);
    path->diagonals = diagonals_of(request->options);
    path->turns.count = path->line.count = path->points.count = 0;
    if (!has_path) return NG_OK;
    path->turns.count = self->turns.count;
    path->line.count = self->line.count;
    memcpy(path->turns.items, self->turns.items, self->turns.count * sizeof(ng_cell));
    memcpy(path->line.items, self->line.items, self->line.count * sizeof(vec2));
    path->exact_goal = exact_end(request->grid, request->goal);
    if (!classic) path->info.cost = cost_in_cells(&request->grid->map, &path->turns) * path->lattice.cell_size;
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
        request.goal = end_at_center(turns->items[turns->count - 1], asked->outcome == NG_FOUND);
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
