/* Fleeing: one flood from the start, and one from the threats that goes only as far as it must. */
#include "core/plan/cells.h"
#include "core/plan/mesh_escape.h"
#include "core/plan/path.h"
#include "core/search/options.h"
#include "core/search/parts/costs.h"
#include "core/search/ranges.h"

#include <navgrid/questions.h>

typedef struct flight {
    ng_search *search;
    const ng_grid *grid;
    uint32_t diagonals;
    listed_flood *range, *danger;
} flight;

/* Lists the threats' cells in the flood's own list, and leaves in the search's reach the regions that they can get to.
 */
static bool place_threats(const flight *self, ng_points threats) {
    const ng_grid *grid = self->grid;
    const ng_allocator *allocator = &self->search->run.allocator;
    region_set *theirs = &self->search->reach;
    theirs->regions.count = 0;
    for (size_t n = 0; n < threats.count; n++) {
        query_end end = ng_locate_end(grid, grid_point_of(grid, threats.items[n]), INFINITY);
        if (end.state != END_READY) continue;
        if (!NG_APPEND(allocator, self->danger->reached, end.cell) ||
            !NG_APPEND(allocator, theirs->regions, regions_label(&grid->regions, end.cell, self->diagonals)))
            return false;
    }
    return ng_reach_spread(theirs, allocator, grid_region_graph(grid, self->diagonals));
}

static bool is_out_of_their_reach(const flight *self, table_cell cell) {
    return !ng_reach_holds(&self->search->reach, regions_label(&self->grid->regions, cell, self->diagonals));
}

/* The cheapest cell in range that no threat can get to. */
static bool find_refuge(const flight *self, table_cell *best) {
    uint64_t least = UNREACHED;
    for (size_t n = 0; n < self->range->reached.count; n++) {
        table_cell cell = self->range->reached.items[n];
        if (flooded_cost(self->range, cell) >= least || !is_out_of_their_reach(self, cell)) continue;
        least = flooded_cost(self->range, cell);
        *best = cell;
    }
    return least < UNREACHED;
}

static table_cell furthest_cell(const flight *self) {
    table_cell best = self->range->reached.items[0];
    for (size_t n = 1; n < self->range->reached.count; n++) {
        table_cell cell = self->range->reached.items[n];
        uint64_t own = flooded_cost(self->danger, cell);
        uint64_t other = flooded_cost(self->danger, best);
        if (own > other || (own == other && flooded_cost(self->range, cell) < flooded_cost(self->range, best)))
            best = cell;
    }
    return best;
}

/* The threats' flood goes twice as far each time, until it covers the range. */
static bool choose_end(const flight *self, ng_vec3 start, table_cell *end) {
    if (find_refuge(self, end)) return true;
    double nearest = INFINITY;
    for (size_t n = 0; n < self->danger->reached.count; n++)
        nearest =
            NG_MIN(nearest, distance_from_above(start, grid_center_of(self->grid, self->danger->reached.items[n])));
    uint64_t dearest = 0;
    for (size_t n = 0; n < self->range->reached.count; n++)
        dearest = NG_MAX(dearest, flooded_cost(self->range, self->range->reached.items[n]));
    flood *danger = &self->danger->flood;
    danger->limit = NG_MIN(flood_limit_for(1.25 * nearest + 2) + dearest, UNREACHED);
    for (;;) {
        if (!ng_flood_run(danger, &self->danger->reached)) return false;
        *end = furthest_cell(self);
        if (flooded_cost(self->danger, *end) < UNREACHED || danger->limit == UNREACHED) return true;
        danger->limit = NG_MIN(2 * danger->limit, UNREACHED);
    }
}

static bool find_cells(flight self, query_end start, ng_points threats, double cost) {
    cell_path *found = &self.search->cell_planner->found;
    self.range = ng_flood_range(self.search, self.grid, start.cell, cost, self.diagonals);
    self.danger = ng_search_flood(self.search, FROM_THREATS, self.grid, self.diagonals);
    table_cell end = start.cell;
    if (!self.range || !self.danger || !place_threats(&self, threats) || !choose_end(&self, start.point, &end))
        return false;
    cell_path_clear(found);
    if (!ng_trace_marks(&self.range->flood.nodes, &self.grid->map, end, FORWARDS, self.diagonals, found,
                        &self.search->run.allocator))
        return false;
    ng_reverse_path(found);
    return true;
}

static ng_status escape_on_mesh(ng_search *search, const answer_request *request, ng_points threats, double cost,
                                ng_path *path, ng_error *error) {
    const ng_grid *grid = request->grid;
    ng_vec3 end = request->start.point;
    if (request->start.state == END_READY &&
        !ng_choose_escape_on_mesh(search, grid, request->start, threats, cost, &end))
        return NG_OUT_OF_MEMORY(error);
    if (!search->for_escapes) NG_TRY(ng_search_create(grid->world, &search->for_escapes, error));
    return ng_find_path(search->for_escapes, grid, request->from, lattice_point_in_world(grid_lattice(grid), end),
                        request->options, path, error);
}

ng_status ng_find_escape(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points threats, double cost,
                         const ng_options *options, ng_path *path, ng_error *error) {
    NG_REQUIRE(search, error);
    NG_REQUIRE(path, error);
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_point(start, INFINITY, "start", error));
    NG_TRY(ng_check_points(threats, "threats", error));
    if (threats.count == 0) return NG_REFUSE(error, "threats is empty; give at least one");
    NG_TRY(ng_check_range(cost, 0, INFINITY, "cost", error));
    ng_options ours;
    NG_TRY(ng_options_import(&ours, options, grid, error));
    if (grid->sparse) ours.algorithm = NG_ALGORITHM_AUTO;
    if (ng_options_steer_search(&ours))
        return NG_REFUSE(error, "options: only diagonals, smooth, spacing and snap apply to an escape");

    const lattice *layout = grid_lattice(grid);
    answer_request request = {
        .grid = grid, .options = &ours, .info = {.algorithm = NG_ALGORITHM_DIJKSTRA}, .from = start};
    request.start = ng_locate_end(grid, grid_point_of(grid, start), ours.snap / layout->cell_size);
    if (grid->sparse) return escape_on_mesh(search, &request, threats, cost / layout->cell_size, path, error);
    request.info.outcome = request.start.state == END_OUTSIDE ? NG_START_OUTSIDE : NG_START_BLOCKED;
    if (request.start.state == END_READY) {
        if (!find_cells((flight){.search = search, .grid = grid, .diagonals = ours.diagonals}, request.start, threats,
                        cost / layout->cell_size))
            return NG_OUT_OF_MEMORY(error);
        request.goal = end_at_center(grid, cell_path_end(&search->cell_planner->found), false);
        request.to = lattice_point_in_world(layout, request.goal.point);
        request.info.outcome = NG_FOUND;
        request.info.flags = NG_PATH_OPTIMAL;
    }
    NG_TRY(ng_answer_with_cells(search->cell_planner, &request, error));
    return ng_path_fill(path, &search->cell_planner->answer, error);
}
