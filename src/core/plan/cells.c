#include "core/plan/cells.h"

#include "core/plan/smoothing/drape.h"
#include "core/plan/smoothing/smooth.h"
#include "core/queries/ground/heights.h"

cell_planner *ng_cell_planner_create(const ng_allocator *allocator) {
    cell_planner *made = ng_allocate_zeroed(allocator, 1, sizeof *made);
    if (made) made->work.allocator = allocator;
    return made;
}

void ng_cell_planner_destroy(cell_planner *self) {
    if (!self) return;
    const ng_allocator *allocator = self->work.allocator;
    ng_route_destroy(&self->answer.route, allocator);
    ng_smoother_destroy(&self->work);
    void *owned[] = {self->found.turns.items, self->found.edges.items, self->answer.cells.items, self};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
}

/* Summed in doubles with the true √2, so it is as exact as the factors are. */
static double cost_in_cells(const cell_map *map, const cell_list *turns) {
    double sums[2] = {0, 0};
    for (size_t n = 1; n < turns->count; n++) {
        table_cell cell = turns->items[n - 1], end = turns->items[n];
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

static bool join_every_center(smoother *self) {
    const sheet_stack *stack = self->grid->map.stack;
    table_cell cell = self->turns.items[0];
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

static bool draw_stretch(smoother *self, const ng_options *options, ng_vec3 from, ng_vec3 to) {
    const ng_grid *grid = self->grid;
    if (!rules_of(grid)->is_flat && options->smooth == NG_SMOOTH_NONE && isinf(options->spacing))
        return join_every_center(self) && (!ng_bends_hide_between_cells(grid) || ng_drape_line(self));
    bool ok = options->smooth < NG_SMOOTH_LINE
                  ? ng_join_centers(self, grid_center_of(grid, self->turns.items[0]),
                                    grid_center_of(grid, self->turns.items[self->turns.count - 1]))
                  : ng_smooth(self, from, to, options->smooth == NG_SMOOTH_CURVE);
    if (!ok || rules_of(grid)->is_flat) return ok;
    return ng_drape_line(self) && (isinf(options->spacing) || ng_space_on_ground(self, options->spacing));
}

/* The turns between the link edge before and link edge `number`, or the end. */
static cell_list stretch_before(const cell_path *found, size_t number) {
    size_t first = number > 0 ? found->edges.items[number - 1].turn + 1 : 0;
    size_t end = number < found->edges.count ? found->edges.items[number].turn + 1 : found->turns.count;
    return (cell_list){found->turns.items + first, end - first, 0};
}

static double cost_of(const cell_map *map, const cell_path *found) {
    double cost = 0;
    for (size_t n = 0; n <= found->edges.count; n++) {
        cell_list stretch = stretch_before(found, n);
        cost += cost_in_cells(map, &stretch) + (n < found->edges.count ? found->edges.items[n].cost : 0);
    }
    return cost;
}

/* Each stretch is smoothed alone, so a link edge keeps to its two centres. */
static bool draw_route(cell_planner *self, const answer_request *request) {
    smoother *work = &self->work;
    route *made = &self->answer.route;
    const cell_path *found = &self->found;
    for (size_t n = 0; n <= found->edges.count; n++) {
        work->turns = stretch_before(found, n);
        work->bends.count = 0;
        bool is_last = n == found->edges.count;
        ng_vec3 from = n == 0 && !self->answer.keeps_to_centers ? ng_exact_end(work->grid, request->start)
                                                                : grid_center_of(work->grid, work->turns.items[0]);
        ng_vec3 to =
            is_last ? self->answer.exact_goal : grid_center_of(work->grid, work->turns.items[work->turns.count - 1]);
        if (!draw_stretch(work, request->options, from, to) || !ng_route_add_stretch(made, work)) return false;
        if (!is_last &&
            !NG_APPEND(work->allocator, made->links,
                       (route_link){made->points.count, found->edges.items[n].link, found->edges.items[n].cost}))
            return false;
    }
    return true;
}

static bool list_turning_cells(cell_planner *self) {
    const cell_path *found = &self->found;
    turning_cells *made = &self->answer.cells;
    if (!NG_RESERVE(self->work.allocator, *made, found->turns.count)) return false;
    made->count = found->turns.count;
    for (size_t n = 0; n < made->count; n++)
        made->items[n] = (turning_cell){lattice_cell_of(self->work.grid->map.stack, found->turns.items[n]), false};
    for (size_t n = 0; n < found->edges.count; n++) made->items[found->edges.items[n].turn].is_before_link = true;
    return true;
}

ng_status ng_answer_with_cells(cell_planner *self, const answer_request *request, ng_error *error) {
    const ng_grid *grid = self->work.grid = request->grid;
    const ng_options *options = request->options;
    answer *made = &self->answer;
    ng_answer_begin(made, request);
    if (!outcome_has_path(request->info.outcome)) return NG_OK;
    made->exact_goal = ng_exact_end(grid, request->goal);
    if (!draw_route(self, request) || !list_turning_cells(self)) return NG_OUT_OF_MEMORY(error);
    double cell_size = grid_lattice(grid)->cell_size;
    if (!(options->flags & NG_OPTION_CLASSIC)) made->info.cost = cost_of(&grid->map, &self->found) * cell_size;
    ng_answer_measure(made);
    return NG_OK;
}

ng_status ng_cells_finish(ng_search *search, answer **found, ng_error *error) {
    cell_planner *self = search->cell_planner;
    NG_TRY(ng_query_finish(search, &self->found, error));
    const query *asked = &search->query;
    const query_goal *goal = &asked->goals.items[asked->goal_number];
    answer_request request = {asked->grid, &asked->options, {0}, asked->from, goal->point, asked->start, goal->end};
    request.info = (ng_path_info){
        .outcome = asked->outcome, .algorithm = search->run.problem.algorithm, .expanded = search->run.expanded};
    if (outcome_has_path(asked->outcome)) {
        request.info.flags = search->run.problem.optimal ? NG_PATH_OPTIMAL : 0;
        request.info.cost = search->run.problem.classic ? (double)search->run.cost : 0;
    }
    bool is_snapped = asked->outcome == NG_FOUND && goal->end.snapped;
    if (outcome_has_path(asked->outcome) && (is_snapped || asked->outcome == NG_PARTIAL || asked->options.within > 0))
        request.goal = end_at_center(asked->grid, cell_path_end(&self->found), is_snapped);
    self->answer.goal_number = asked->goal_number;
    *found = &self->answer;
    return ng_answer_with_cells(self, &request, error);
}

uint64_t ng_cells_work_per_expansion(const ng_search *search) {
    enum { WORK_OF_JUMP = 3, WORK_OF_JUMP_OVER_COSTS = 4 };
    if (search->engine != &ng_jump_engine) return 1;
    return map_has_costs(&search->query.grid->map) ? WORK_OF_JUMP_OVER_COSTS : WORK_OF_JUMP;
}
