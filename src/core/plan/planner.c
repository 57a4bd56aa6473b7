#include "core/plan/planner.h"

#include "core/plan/cells.h"
#include "core/plan/mesh.h"
#include "core/plan/path.h"
#include "core/queries/ground/heights.h"
#include "core/search/field.h"
#include "core/search/mesh_ranges.h"

#include <navgrid/questions.h>

static const planner on_cells = {ng_query_begin, ng_query_step, ng_cells_finish, ng_query_close,
                                 ng_cells_work_per_expansion};

static const planner on_navmesh = {ng_mesh_begin, ng_mesh_step, ng_mesh_finish, ng_query_close,
                                   ng_mesh_work_per_expansion};

ng_status ng_search_create(const ng_world *world, ng_search **search, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(search, error);
    ng_search *made = ng_allocate_zeroed(&world->allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    made->run.allocator = world->allocator;
    made->run.wide_vectors = cpu_has_wide_vectors();
    made->planner = &on_cells;
    made->cell_planner = ng_cell_planner_create(&made->run.allocator);
    if (!made->cell_planner) {
        ng_search_destroy(made);
        return NG_OUT_OF_MEMORY(error);
    }
    *search = made;
    return NG_OK;
}

void ng_search_destroy(ng_search *search) {
    if (!search) return;
    ng_allocator allocator = search->run.allocator;
    ng_cell_planner_destroy(search->cell_planner);
    ng_mesh_planner_destroy(search->mesh_planner);
    ng_mesh_floods_destroy(search);
    ng_search_destroy(search->for_escapes);
    ng_query_release(search);
    ng_release(&allocator, search);
}

static ng_status begin(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                       const ng_options *options, ng_error *error) {
    NG_REQUIRE(search, error);
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_point(start, INFINITY, "start", error));
    ng_options ours;
    NG_TRY(ng_options_import(&ours, options, grid, error));
    search->planner = ours.algorithm == NG_ALGORITHM_NAVMESH ? &on_navmesh : &on_cells;
    return search->planner->begin(search, grid, start, goals, &ours, error);
}

ng_status ng_search_begin(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_vec3 goal,
                          const ng_options *options, ng_error *error) {
    NG_TRY(ng_check_point(goal, INFINITY, "goal", error));
    return begin(search, grid, start, (ng_points){&goal, 1}, options, error);
}

ng_status ng_search_step(ng_search *search, uint64_t expansions, uint32_t *progress, ng_error *error) {
    NG_REQUIRE(search, error);
    NG_REQUIRE(progress, error);
    return search->planner->step(search, expansions, progress, error);
}

ng_status ng_plan_finish(ng_search *search, answer **found, ng_error *error) {
    NG_TRY(search->planner->finish(search, found, error));
    NG_ASSERT(ng_route_is_sound(&(*found)->route));
    search->planner->close(search);
    return NG_OK;
}

ng_status ng_plan_detour(ng_search *search, const ng_grid *grid, const ng_vec3 ends[2], const ng_options *options,
                         gate_list closed, answer **found, ng_error *error) {
    search->planner = &on_navmesh;
    search->closed = closed;
    ng_status status = ng_mesh_begin(search, grid, ends[0], (ng_points){&ends[1], 1}, options, error);
    if (status == NG_OK) status = ng_plan_finish(search, found, error);
    search->closed = (gate_list){0};
    return status;
}

static ng_status finish_into(ng_search *search, ng_path *path, size_t *which, ng_error *error) {
    answer *found;
    NG_TRY(search->planner->finish(search, &found, error));
    NG_TRY(ng_path_fill(path, found, error));
    search->planner->close(search);
    if (which) *which = found->goal_number;
    return NG_OK;
}

ng_status ng_search_finish(ng_search *search, ng_path *path, ng_error *error) {
    NG_REQUIRE(search, error);
    NG_REQUIRE(path, error);
    return finish_into(search, path, NULL, error);
}

ng_status ng_find_path(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_vec3 goal, const ng_options *options,
                       ng_path *path, ng_error *error) {
    NG_REQUIRE(path, error);
    NG_TRY(ng_search_begin(search, grid, start, goal, options, error));
    return ng_search_finish(search, path, error);
}

ng_status ng_find_nearest(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                          const ng_options *options, ng_path *path, size_t *which, ng_error *error) {
    NG_REQUIRE(path, error);
    NG_TRY(ng_check_points(goals, "goals", error));
    if (goals.count == 0) return NG_REFUSE(error, "goals is empty; give at least one");
    if (options && (options->flags & NG_OPTION_CLASSIC))
        return NG_REFUSE(error, "classic cannot be used with many goals");
    NG_TRY(begin(search, grid, start, goals, options, error));
    return finish_into(search, path, which, error);
}

/* At the goal that is in its cell, or else at its centre. */
static void end_in_source(answer_request *request, const ng_field *field, table_cell source) {
    request->goal = end_at_center(field->grid, source, false);
    request->to = lattice_point_in_world(grid_lattice(field->grid), request->goal.point);
    for (size_t n = 0; n < field->goals.count; n++) {
        if (field->ends.items[n].state != END_READY || !cell_equal(field->ends.items[n].cell, source)) continue;
        request->goal = field->ends.items[n];
        request->to = field->goals.items[n];
        return;
    }
}

/* The field must be current. */
static ng_status trace_field(cell_planner *self, const ng_field *field, ng_vec3 start, const ng_options *options,
                             ng_error *error) {
    const ng_grid *grid = field->grid;
    answer_request request = {
        .grid = grid, .options = options, .info = {.algorithm = NG_ALGORITHM_DIJKSTRA}, .from = start};
    request.start = ng_locate_end(grid, grid_point_of(grid, start), options->snap / grid_lattice(grid)->cell_size);
    table_cell cell = request.start.cell;
    request.info.outcome = request.start.state == END_OUTSIDE ? NG_START_OUTSIDE : NG_START_BLOCKED;
    if (request.start.state == END_READY)
        request.info.outcome =
            nodes_have_seen(&field->flood.nodes, map_index(&grid->map, cell.i, cell.k)) ? NG_FOUND : NG_NO_PATH;
    if (request.info.outcome == NG_FOUND) {
        cell_path_clear(&self->found);
        if (!ng_trace_marks(&field->flood.nodes, &grid->map, cell, BACKWARDS, options->diagonals, &self->found,
                            self->work.allocator))
            return NG_OUT_OF_MEMORY(error);
        end_in_source(&request, field, cell_path_end(&self->found));
        request.info.flags = NG_PATH_OPTIMAL;
    }
    return ng_answer_with_cells(self, &request, error);
}

ng_status ng_field_find_path(const ng_field *field, ng_vec3 start, const ng_options *options, ng_path *path,
                             ng_error *error) {
    ng_options ours;
    NG_TRY(ng_field_options_import(field, &ours, options, error));
    NG_REQUIRE(path, error);
    NG_TRY(ng_check_point(start, INFINITY, "start", error));
    NG_TRY(ng_grid_check_ready(field->grid, error));
    if (!ng_field_is_current(field))
        return NG_FAIL(error, NG_ERROR_STATE, "the grid has changed; call ng_field_update first");
    if (!path->scratch) path->scratch = ng_cell_planner_create(&path->allocator);
    if (!path->scratch) return NG_OUT_OF_MEMORY(error);
    NG_TRY(trace_field(path->scratch, field, start, &ours, error));
    return ng_path_fill(path, &path->scratch->answer, error);
}

ng_status ng_plan_along_field(ng_search *search, const ng_field *field, ng_vec3 start, const ng_options *options,
                              answer **found, ng_error *error) {
    ng_options own = *options;
    own.diagonals = field->options.diagonals;
    *found = &search->cell_planner->answer;
    if (ng_field_is_current(field)) return trace_field(search->cell_planner, field, start, &own, error);
    own.within = field->options.within;
    own.snap = field->options.flags & NG_FIELD_TO_WALLS ? INFINITY : 0;
    NG_TRY(begin(search, field->grid, start, (ng_points){field->goals.items, field->goals.count}, &own, error));
    NG_TRY(ng_plan_finish(search, found, error));
    if ((*found)->info.cost > field->options.range) (*found)->route.outcome = NG_NO_PATH;
    return NG_OK;
}

/* Goes straight between an exact end and the second cell, so that a walker does not double back to the first. */
static ng_vec3 ease_end(const ng_grid *grid, ng_vec3 exact, ng_vec3 center, ng_vec3 onward) {
    double steps = NG_MAX(fabs(onward.x - center.x), fabs(onward.z - center.z));
    if (steps < 1) return center;
    ng_vec3 second = {center.x + (onward.x - center.x) / steps, center.y + (onward.y - center.y) / steps,
                      center.z + (onward.z - center.z) / steps};
    return !is_same_place(exact, center) && grid_line_is_clear(grid, exact, second, NG_DIAGONALS_STRICT)
               ? ng_exactly_on_ground(grid, second)
               : center;
}

bool ng_route_join(route *self, const ng_allocator *allocator, answer *found) {
    const ng_grid *grid = found->grid;
    ng_vec3 *points = found->route.points.items;
    size_t last = found->route.points.count - 1;
    ng_vec3 departure = route_end(self);
    if (found->keeps_to_centers && last > 0) {
        ng_vec3 first = route_link_to(&found->route, 1) ? points[0] : ease_end(grid, departure, points[0], points[1]);
        if (!route_link_to(&found->route, last) && !is_same_place(points[last], last == 1 ? first : points[last - 1]))
            points[last] = ease_end(grid, found->exact_goal, points[last], points[last - 1]);
        points[0] = first;
    }
    bool goes_straight =
        found->cells.count == 1 && grid_line_is_clear(grid, departure, found->exact_goal, NG_DIAGONALS_STRICT);
    return (goes_straight || ng_route_append(self, allocator, &found->route, 0)) &&
           polyline_add(&self->points, allocator, found->exact_goal);
}
