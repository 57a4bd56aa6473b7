#include "core/plan/mesh.h"

#include "core/navmesh/navmesh.h"
#include "core/search/frontier.h"
#include "core/search/options.h"
#include "core/search/targets.h"

void ng_mesh_planner_destroy(mesh_planner *self) {
    if (!self) return;
    const ng_allocator *allocator = self->line.work.allocator;
    ng_mesh_search_destroy(&self->search);
    ng_mesh_line_destroy(&self->line);
    ng_release(allocator, self);
}

static mesh_end end_of(const line_end *end) {
    return (mesh_end){end->place.polygon, end->place.anchor};
}

/* The mesh's avoided areas are a little too large, so an end just outside one must not be taken to be in it. */
void ng_locate_mesh_end(const mesh_problem *problem, query_end end, line_end *found) {
    const ng_grid *grid = problem->grid;
    uint32_t avoid = problem->filter.avoid;
    uint32_t shunned = avoid ? avoid & ~ng_avoided_at(grid, avoid, end.point) : 0;
    found->point = end.point;
    if (grid->sparse) {
        ng_locate_in_polygon(grid, polygon_of_cell(grid, end.cell), end.point, shunned, &found->place);
        return;
    }
    ng_locate_point(&problem->mesh->tiles, grid, end.cell, from_above(end.point), shunned, &found->place);
    if (found->place.approach_length > 0) found->point = ng_exact_end(grid, end);
}

static query_end end_at_target(const query *asked, size_t target, size_t goal_number) {
    query_end goal = asked->goals.items[goal_number].end;
    bool is_snapped = asked->outcome == NG_FOUND && goal.snapped;
    bool is_moved = is_snapped || asked->outcome == NG_PARTIAL || asked->options.within > 0;
    if (!is_moved) return goal;
    table_cell cell = asked->targets.items[target];
    ng_vec3 aim = grid_point_of(asked->grid, asked->goals.items[goal_number].point);
    if (asked->leads_to_unloaded) {
        bring_within_range(&aim);
        aim = at_height(ng_way_out_of_loaded(asked->grid, polygon_of_cell(asked->grid, cell),
                                             from_above(asked->start.point), from_above(aim)),
                        aim.y);
    }
    return end_at_entry(asked->grid, cell, aim, is_snapped);
}

/* A polygon's nearest point is not where the way ends, if it is cut short at a range or goes on beyond the frontier. */
static double cost_beyond(const query *asked, const mesh_problem *problem, size_t goal_number, ng_vec3 end) {
    if (!asked->grid->sparse || !(asked->leads_to_unloaded || asked->options.within > 0)) return 0;
    ng_vec3 goal = asked->goals.items[goal_number].end.point;
    bring_within_range(&goal);
    /* Were what is not loaded taken for road, the nearest way out would always look the best. */
    if (asked->leads_to_unloaded) return ng_length_beyond_loaded(asked->grid, from_above(end), from_above(goal));
    return least_filtered_factor(asked->grid, &problem->filter) * vec3_distance(end, goal);
}

/* Many targets are searched from, as a search can set out from many places but heads for one. */
static bool begin_backwards(ng_search *search, mesh_problem problem) {
    mesh_planner *self = search->mesh_planner;
    const query *asked = &search->query;
    problem.way = BACKWARDS;
    problem.target = end_of(&self->start);
    if (!ng_mesh_search_begin(&self->search, &search->run.allocator, &problem)) return false;
    for (size_t n = 0, goal = asked->outcome == NG_FOUND || !asked->grid->sparse ? 0 : asked->goal_number;
         n < asked->targets.count; n++) {
        while (asked->outcome == NG_FOUND && asked->goals.items[goal].targets_end <= n) goal++;
        ng_locate_mesh_end(&problem, end_at_target(asked, n, goal), &self->goal);
        double cost = vec2_distance(from_above(self->goal.point), self->goal.place.anchor) +
                      cost_beyond(asked, &problem, goal, self->goal.point);
        if (!ng_mesh_search_add_source(&self->search, end_of(&self->goal), cost, (uint32_t)n)) return false;
    }
    return true;
}

static bool begin_forwards(ng_search *search, mesh_problem problem, mesh_end target) {
    mesh_planner *self = search->mesh_planner;
    problem.way = FORWARDS;
    problem.target = target;
    return ng_mesh_search_begin(&self->search, &search->run.allocator, &problem) &&
           ng_mesh_search_add_source(&self->search, end_of(&self->start), 0, 0);
}

/* The query's ends must have been settled. */
static bool begin_search(ng_search *search) {
    mesh_planner *self = search->mesh_planner;
    query *asked = &search->query;
    asked->cursor = asked->grid->changes.now;
    search->run.expanded = self->expanded_before = 0;
    search->run.is_done = !outcome_has_path(asked->outcome);
    self->phase = TO_TARGETS;
    self->has_searched = false;
    if (search->run.is_done) return true;
    mesh_problem problem = {.grid = asked->grid,
                            .mesh = ng_navmesh_of(asked->grid),
                            .filter = filter_of(&asked->options),
                            .weight = asked->options.weight};
    if (!problem.mesh) return false;
    problem.filter.closed = search->closed;
    self->has_searched = true;

    ng_locate_mesh_end(&problem, asked->start, &self->start);
    if (asked->targets.count > 1) return begin_backwards(search, problem);
    ng_locate_mesh_end(&problem, end_at_target(asked, 0, ng_goal_of_target(asked, 0)), &self->goal);
    problem.target = end_of(&self->goal);
    if (!asked->grid->sparse || !ng_goes_straight_to_target(&problem, end_of(&self->start)))
        return begin_forwards(search, problem, problem.target);

    self->has_searched = false;
    self->search.problem = problem;
    return search->run.is_done = true;
}

ng_status ng_mesh_begin(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                        const ng_options *options, ng_error *error) {
    if (!search->mesh_planner) {
        search->mesh_planner = ng_allocate_zeroed(&search->run.allocator, 1, sizeof *search->mesh_planner);
        if (!search->mesh_planner) return ng_query_abandon(search, error);
        search->mesh_planner->line.work.allocator = &search->run.allocator;
    }
    NG_TRY(ng_query_settle(search, grid, start, goals, options, error));
    search->query.is_open = search->query.was_begun = true;
    return begin_search(search) ? NG_OK : ng_query_abandon(search, error);
}

/* Of the polygons that a flood has reached. A vertex stands for each in height. */
static void find_nearest_reached(ng_search *search) {
    mesh_planner *self = search->mesh_planner;
    const query *asked = &search->query;
    ng_vec3 goal = grid_point_of(asked->grid, asked->goals.items[asked->goal_number].point);
    bring_within_range(&goal);
    double least = INFINITY;
    for (size_t n = 0; n < self->search.nodes.count; n++) {
        const mesh_polygon *polygon = self->search.nodes.items[n].polygon;
        vec2 nearest = ng_nearest_in_polygon(polygon, from_above(goal));
        double distance = vec3_distance(at_height(nearest, polygon_vertex(polygon, 0)->height), goal);
        bool is_avoided = polygon_layers(polygon) & asked->options.avoid;
        if (n > 0 && (distance >= least || is_avoided)) continue;
        least = is_avoided ? INFINITY : distance;
        self->goal = (line_end){at_height(nearest, NAN), {.polygon = polygon, .anchor = nearest}};
    }
}

/* After a search that has run dry. */
static bool begin_next_phase(ng_search *search) {
    mesh_planner *self = search->mesh_planner;
    self->expanded_before = search->run.expanded;
    if (self->phase++ == TO_TARGETS) return begin_forwards(search, self->search.problem, (mesh_end){0});
    find_nearest_reached(search);
    search->query.outcome = NG_PARTIAL;
    return begin_forwards(search, self->search.problem, end_of(&self->goal));
}

static ng_status advance(ng_search *search, uint64_t expansions, ng_error *error) {
    mesh_planner *self = search->mesh_planner;
    query *asked = &search->query;
    uint64_t budget = asked->options.max_expansions;
    uint64_t stop = search->run.expanded + NG_MIN(expansions, budget - search->run.expanded);
    while (!search->run.is_done) {
        mesh_progress state = ng_mesh_search_advance(&self->search, stop - self->expanded_before);
        search->run.expanded = self->expanded_before + self->search.expanded;
        if (state == MESH_EXHAUSTED && (asked->options.flags & NG_OPTION_PARTIAL) && self->phase != TO_NEAREST) {
            if (begin_next_phase(search)) continue;
            state = MESH_NO_MEMORY;
        }
        if (state == MESH_NO_MEMORY) return ng_query_abandon(search, error);
        if (state == MESH_RUNNING && stop < budget) break;
        search->run.is_done = true;
        if (state != MESH_FOUND) asked->outcome = state == MESH_RUNNING ? NG_OUT_OF_BUDGET : NG_NO_PATH;
    }
    return NG_OK;
}

bool ng_mesh_search_is_current(const ng_search *search) {
    const mesh_planner *self = search->mesh_planner;
    const query *asked = &search->query;
    if (!self->has_searched || !asked->grid || asked->grid->is_destroyed) return false;
    const navmesh *mesh = navmesh_if_made(asked->grid);
    if (mesh != self->search.problem.mesh) return false;
    for (size_t n = 0; n < self->search.visited.count; n++) {
        const mesh_tile *tile = mesh->tiles.items[self->search.visited.items[n]];
        if (!tile || tile->joined > asked->cursor + 1) return false;
    }
    return true;
}

/* It goes on after an edit only if a fresh search would have done just the same so far. An index may have changed. */
static ng_status catch_up(ng_search *search, bool *restarted, ng_error *error) {
    mesh_planner *self = search->mesh_planner;
    query *asked = &search->query;
    if (!asked->is_open) return NG_FAIL(error, NG_ERROR_STATE, "the search has not been begun");
    NG_TRY(ng_grid_check_ready(asked->grid, error));
    const navmesh *mesh = navmesh_if_made(asked->grid);
    bool is_same_mesh = !self->has_searched || mesh == self->search.problem.mesh;
    *restarted = false;
    if (is_same_mesh &&
        !has_changed(&asked->grid->changes, asked->cursor, CHANGE_ENTRIES | CHANGE_TABLE | CHANGE_INDEX))
        return NG_OK;
    bool may_go_on = mesh && !mesh->is_indexed && self->phase == TO_TARGETS && ng_mesh_search_is_current(search) &&
                     self->search.least_factor == ng_least_mesh_factor(&self->search.problem);
    uint64_t digest = ng_digest_of_ends(asked);
    if (!ng_settle_ends(search)) return ng_query_abandon(search, error);
    *restarted = !may_go_on || digest != ng_digest_of_ends(asked);
    asked->cursor = asked->grid->changes.now;
    return !*restarted || begin_search(search) ? NG_OK : ng_query_abandon(search, error);
}

ng_status ng_mesh_step(ng_search *search, uint64_t expansions, uint32_t *progress, ng_error *error) {
    bool restarted;
    NG_TRY(catch_up(search, &restarted, error));
    NG_TRY(advance(search, expansions, error));
    *progress = restarted ? NG_SEARCH_RESTARTED : NG_SEARCH_RUNNING;
    if (search->run.is_done) *progress = NG_SEARCH_DONE;
    return NG_OK;
}

/* Tells the query which goal the path is for. */
static bool take_corridor(ng_search *search, query_end *goal) {
    mesh_planner *self = search->mesh_planner;
    query *asked = &search->query;
    uint32_t target = 0;
    if (!self->has_searched)
        ng_corridor_make_straight(&self->line.corridor,
                                  vec2_distance(self->start.place.anchor, self->goal.place.anchor));
    else if (!ng_corridor_take(&self->line.corridor, &self->search, &target))
        return false;
    *goal = (query_end){0};
    if (self->phase == TO_NEAREST) return true;
    asked->goal_number = ng_goal_of_target(asked, target);
    *goal = end_at_target(asked, target, asked->goal_number);
    if (self->search.problem.way == BACKWARDS) ng_locate_mesh_end(&self->search.problem, *goal, &self->goal);
    return true;
}

ng_status ng_mesh_finish(ng_search *search, answer **found, ng_error *error) {
    bool restarted;
    NG_TRY(catch_up(search, &restarted, error));
    NG_TRY(advance(search, NG_UNLIMITED, error));
    mesh_planner *self = search->mesh_planner;
    const query *asked = &search->query;
    bool has_path = outcome_has_path(asked->outcome);
    query_end goal = asked->goals.items[asked->goal_number].end;
    if (has_path && !take_corridor(search, &goal)) return NG_OUT_OF_MEMORY(error);
    answer *made = *found = &self->line.answer;
    ng_path_info info = {.outcome = asked->outcome,
                         .algorithm = NG_ALGORITHM_NAVMESH,
                         .flags = has_path && asked->leads_to_unloaded ? NG_PATH_TO_UNLOADED : 0,
                         .expanded = search->run.expanded};
    ng_answer_begin(made, &(answer_request){asked->grid, &asked->options, info, asked->from,
                                            asked->goals.items[asked->goal_number].point, asked->start, goal});
    made->goal_number = asked->goal_number;
    if (!has_path) return NG_OK;
    self->line.range =
        asked->grid->sparse && asked->outcome == NG_FOUND ? asked->options.within / asked->lattice.cell_size : 0;
    self->line.aim = asked->goals.items[asked->goal_number].end.point;
    if (!ng_draw_mesh_route(&self->line, &self->search.problem, &asked->options, &self->start, &self->goal))
        return NG_OUT_OF_MEMORY(error);
    made->exact_goal = route_end(&made->route);
    made->info.cost *= asked->lattice.cell_size;
    ng_answer_measure(made);
    return NG_OK;
}

uint64_t ng_mesh_work_per_expansion(const ng_search *search) {
    /* A sparse mesh is seldom in the cache. */
    enum { WORK_OF_POLYGON = 6, WORK_OF_SPARSE_POLYGON = 16 };
    return search->query.lattice.is_sparse ? WORK_OF_SPARSE_POLYGON : WORK_OF_POLYGON;
}
