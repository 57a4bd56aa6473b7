#include "search/query.h"

#include "base/cpu.h"
#include "search/options.h"
#include "search/targets.h"

static const engine *const engines[ENGINE_KINDS] = {[ENGINE_ASTAR] = &ng_astar_engine,
                                                    [ENGINE_JUMP] = &ng_jump_engine,
                                                    [ENGINE_BEST_FIRST] = &ng_best_first_engine,
                                                    [ENGINE_DSTAR] = &ng_dstar_engine};

ng_status ng_search_create(const ng_world *world, ng_search **search, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(search, error);
    ng_search *made = ng_allocate_zeroed(&world->allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    made->run.allocator = world->allocator;
    made->run.wide_vectors = cpu_has_wide_vectors();
    *search = made;
    return NG_OK;
}

void ng_search_destroy(ng_search *search) {
    if (!search) return;
    ng_allocator allocator = search->run.allocator;
    for (int kind = 0; kind < ENGINE_KINDS; kind++) {
        if (search->engine_states[kind]) engines[kind]->release(search->engine_states[kind], &allocator);
        ng_release(&allocator, search->engine_states[kind]);
    }
    ng_release(&allocator, search->run.nodes.words);
    ng_release(&allocator, search->query.targets.items);
    ng_run_flood_destroy(&search->runs, &allocator);
    ng_release(&allocator, search->split.asked.items);
    ng_release(&allocator, search->split.seeds.items);
    ng_release(&allocator, search->spare_heap.items);
    ng_release(&allocator, search);
}

static void locate_ends(query *self) {
    ng_vec3 from = grid_point_of(self->grid, self->from);
    ng_vec3 to = grid_point_of(self->grid, self->to);
    if (!(self->options.flags & NG_OPTION_CLASSIC)) {
        self->start = ng_locate_end(self->grid, from, self->options.snap / self->lattice.cell_size);
        self->goal = ng_locate_end(self->grid, to, self->options.snap / self->lattice.cell_size);
        return;
    }
    self->start = (query_end){END_READY, ng_lattice_classic_cell(&self->lattice, self->from), from, false};
    self->goal = (query_end){END_READY, ng_lattice_classic_cell(&self->lattice, self->to), to, false};
    if (!map_is_walkable(&self->grid->map, self->goal.cell) && !cell_equal(self->start.cell, self->goal.cell))
        self->goal.state = END_BLOCKED;
}

static bool are_joined(const query *self, uint32_t diagonals) {
    const regions *all = &self->grid->regions;
    uint32_t wanted = regions_label(all, self->goal.cell, diagonals),
             own = regions_label(all, self->start.cell, diagonals);
    /* Classic rules set out from a blocked start, into whichever regions it touches. */
    for (int d = 0; own == 0 && d < DIRECTIONS; d++) {
        if (regions_label(all, cell_step(self->start.cell, d), diagonals) == wanted) return true;
    }
    return own == wanted;
}

/* NG_FOUND if there is a path to look for. */
static ng_outcome judge_ends(const query *self, uint32_t diagonals) {
    bool needs_goal = !(self->options.flags & NG_OPTION_PARTIAL);
    if (self->start.state == END_OUTSIDE) return NG_START_OUTSIDE;
    if (self->goal.state == END_OUTSIDE && needs_goal) return NG_GOAL_OUTSIDE;
    if (self->start.state == END_BLOCKED) return NG_START_BLOCKED;
    if (self->goal.state == END_BLOCKED && needs_goal) return NG_GOAL_BLOCKED;
    if (self->goal.state == END_READY && are_joined(self, diagonals)) return NG_FOUND;
    return needs_goal ? NG_NO_PATH : NG_PARTIAL;
}

static void forget_query(ng_search *search) {
    search->query.grid = NULL;
    search->query.is_open = false;
    search->engine = NULL;
}

static ng_status abandon(ng_search *search, ng_error *error) {
    forget_query(search);
    return NG_OUT_OF_MEMORY(error);
}

nodes *ng_search_lend_nodes(ng_search *search, const cell_map *map) {
    forget_query(search);
    return ng_nodes_reset(&search->run.nodes, &search->run.allocator, map_size(map)) ? &search->run.nodes : NULL;
}

static bool take_engine(ng_search *search, engine_kind kind) {
    void **state = &search->engine_states[kind];
    if (!*state) *state = ng_allocate_zeroed(&search->run.allocator, 1, engines[kind]->own_size);
    search->engine = engines[kind];
    search->run.own = *state;
    return *state != NULL;
}

/* Judges the ends, and lists the targets if there is a path to look for. False when there is no memory. */
static bool settle_ends(ng_search *search) {
    query *self = &search->query;
    target_request request = {self->grid,
                              self->start.cell,
                              grid_point_of(self->grid, self->to),
                              diagonals_of(&self->options),
                              &search->run.allocator,
                              &search->runs};
    self->targets.count = 0;
    if (self->goal.snapped && self->start.state == END_READY) {
        if (!ng_list_snap_targets(&request, self->options.snap / self->lattice.cell_size, &self->targets)) return false;
        if (self->targets.count > 0) self->goal = end_at_center(self->grid, self->targets.items[0], true);
    }
    self->outcome = judge_ends(self, request.diagonals);
    if (self->outcome == NG_PARTIAL) return ng_list_nearest_reachable(&request, &self->targets);
    return self->outcome != NG_FOUND || self->targets.count > 0 ||
           NG_APPEND(request.allocator, self->targets, self->goal.cell);
}

/* Many targets are searched from, as an engine can set out from many cells but heads for one. D* Lite always does so.
 */
static bool begin_engine(ng_search *search, engine_kind kind) {
    const query *self = &search->query;
    engine_run *run = &search->run;
    bool is_backwards = kind == ENGINE_DSTAR || self->targets.count > 1;
    run->plan.roots = is_backwards ? self->targets.items : &self->start.cell;
    run->plan.root_count = self->targets.count;
    run->plan.aim = is_backwards ? self->start.cell : self->targets.items[0];
    run->cost = UNREACHED;
    ng_choose_guide(&run->plan, kind);
    if (run->plan.index)
        ng_goal_distances_init(&run->goal_distances, run->plan.index, run->plan.aim, run->wide_vectors);
    return take_engine(search, kind) && search->engine->begin(run);
}

static ng_status start_over(ng_search *search, ng_error *error) {
    query *self = &search->query;
    self->epoch = self->grid->epoch;
    search->engine = NULL;
    search->run.expanded = 0;

    locate_ends(self);
    if (!settle_ends(search)) return abandon(search, error);
    search->run.is_done = !outcome_has_path(self->outcome);
    ng_cell goal = search->run.is_done ? self->start.cell : self->targets.items[0];
    engine_kind kind = ng_choose_engine(&search->run.plan, self->grid, &self->options, self->start.cell, goal);
    return search->run.is_done || begin_engine(search, kind) ? NG_OK : abandon(search, error);
}

ng_status ng_search_begin(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_vec3 goal,
                          const ng_options *options, ng_error *error) {
    NG_REQUIRE(search, error);
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_TRY(ng_check_point(start, INFINITY, "start", error));
    NG_TRY(ng_check_point(goal, INFINITY, "goal", error));
    ng_options ours;
    NG_TRY(ng_options_import(&ours, options, grid, error));
    query *self = &search->query;
    self->grid = grid;
    self->from = start;
    self->to = goal;
    self->options = ours;
    self->lattice = *grid_lattice(grid);
    self->is_open = true;
    return start_over(search, error);
}

static ng_status advance(ng_search *search, uint64_t expansions, ng_error *error) {
    query *self = &search->query;
    engine_run *run = &search->run;
    if (run->is_done) return NG_OK;
    uint64_t budget = self->options.max_expansions;
    uint64_t stop = run->expanded + NG_MIN(expansions, budget - run->expanded);
    engine_state state = search->engine->advance(run, stop);
    if (state == ENGINE_NO_MEMORY) return abandon(search, error);
    run->is_done = state != ENGINE_RUNNING || stop == budget;
    if (run->is_done && state != ENGINE_FOUND) self->outcome = state == ENGINE_RUNNING ? NG_OUT_OF_BUDGET : NG_NO_PATH;
    return NG_OK;
}

static ng_status catch_up(ng_search *search, bool *restarted, ng_error *error) {
    NG_REQUIRE(search, error);
    query *self = &search->query;
    if (!self->is_open) return NG_FAIL(error, NG_ERROR_STATE, "the search has not been begun");
    NG_TRY(ng_grid_check_ready(self->grid, error));
    *restarted = self->epoch != self->grid->epoch;
    if (!*restarted) return NG_OK;
    NG_TRY(ng_options_check(&self->options, self->grid, error));
    return start_over(search, error);
}

ng_status ng_search_step(ng_search *search, uint64_t expansions, uint32_t *progress, ng_error *error) {
    NG_REQUIRE(progress, error);
    bool restarted;
    NG_TRY(catch_up(search, &restarted, error));
    NG_TRY(advance(search, expansions, error));
    *progress = restarted ? NG_SEARCH_RESTARTED : NG_SEARCH_RUNNING;
    if (search->run.is_done) *progress = NG_SEARCH_DONE;
    return NG_OK;
}

ng_status ng_query_finish(ng_search *search, cell_list *turns, const ng_allocator *allocator, ng_error *error) {
    bool restarted;
    NG_TRY(catch_up(search, &restarted, error));
    NG_TRY(advance(search, NG_UNLIMITED, error));
    turns->count = 0;
    if (!outcome_has_path(search->query.outcome)) return NG_OK;
    if (!search->engine->trace(&search->run, turns, allocator)) return NG_OUT_OF_MEMORY(error);
    if (cell_equal(turns->items[0], search->query.start.cell)) return NG_OK;
    for (size_t low = 0, high = turns->count - 1; low < high; low++, high--)
        NG_SWAP(ng_cell, turns->items[low], turns->items[high]);
    return NG_OK;
}
