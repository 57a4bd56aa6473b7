#include "core/search/query.h"

#include "core/base/compiler.h"
#include "core/search/options.h"
#include "core/search/targets.h"

static const engine *const engines[ENGINE_KINDS] = {[ENGINE_ASTAR] = &ng_astar_engine,
                                                    [ENGINE_JUMP] = &ng_jump_engine,
                                                    [ENGINE_BEST_FIRST] = &ng_best_first_engine,
                                                    [ENGINE_DSTAR] = &ng_dstar_engine};

void ng_query_release(ng_search *search) {
    ng_allocator allocator = search->run.allocator;
    for (int kind = 0; kind < ENGINE_KINDS; kind++) {
        if (search->engine_states[kind]) engines[kind]->release(search->engine_states[kind], &allocator);
        ng_release(&allocator, search->engine_states[kind]);
    }
    for (int n = 0; search->floods && n < QUESTION_FLOODS; n++) {
        ng_flood_destroy(&search->floods[n].flood);
        ng_release(&allocator, search->floods[n].reached.items);
    }
    ng_run_flood_destroy(&search->runs, &allocator);
    ng_reach_destroy(&search->reach, &allocator);
    ng_grid_share(&search->query.grid, NULL);
    void *owned[] = {search->run.nodes.words,        search->query.targets.items,    search->query.goals.items,
                     search->shortcut_scratch.items, search->split.asked.items,      search->split.seeds.items,
                     search->split.graph.items,      search->split.verdicts.items,   search->spare_heap.items,
                     search->spare_path.turns.items, search->spare_path.edges.items, search->floods};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(&allocator, owned[n]);
}

static void forget_query(ng_search *search) {
    ng_grid_share(&search->query.grid, NULL);
    search->query.is_open = search->query.was_begun = false;
    search->engine = NULL;
}

void ng_query_close(ng_search *search) {
    query *self = &search->query;
    self->is_open = false;
    if (!may_keep_share(&search->run, self->grid) && !search->run.problem.stack) ng_grid_share(&self->grid, NULL);
}

ng_status ng_query_abandon(ng_search *search, ng_error *error) {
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

/* Many targets are searched from, as an engine can set out from many cells but heads for one. D* Lite always does so.
 */
static bool target_engine(ng_search *search, engine_kind kind) {
    const query *self = &search->query;
    engine_run *run = &search->run;
    bool is_backwards = kind == ENGINE_DSTAR || self->targets.count > 1;
    run->problem.sources = is_backwards ? self->targets.items : &self->start.cell;
    run->problem.way = is_backwards ? BACKWARDS : FORWARDS;
    run->problem.source_count = self->targets.count;
    run->problem.target = is_backwards ? self->start.cell : self->targets.items[0];
    return ng_choose_guide(&run->problem, kind, &search->shortcut_scratch, &run->allocator);
}

/* False when there is no memory. */
static bool make_plan(ng_search *search, engine_kind *kind) {
    query *self = &search->query;
    if (!ng_settle_ends(search)) return false;
    bool needs_engine = outcome_has_path(self->outcome);
    table_cell goal = needs_engine ? self->targets.items[0] : self->start.cell;
    *kind = ng_choose_engine(&search->run.problem, self->grid, &self->options, self->start.cell, goal);
    return !needs_engine || target_engine(search, *kind);
}

static ng_status begin_engine(ng_search *search, engine_kind kind, ng_error *error) {
    engine_run *run = &search->run;
    search->query.cursor = search->query.grid->changes.now;
    search->engine = NULL;
    run->expanded = 0;
    run->frontier = 0;
    run->horizon = UNREACHED;
    run->cost = UNREACHED;
    run->is_done = !outcome_has_path(search->query.outcome);
    if (run->is_done) return NG_OK;
    if (run->problem.index)
        ng_goal_distances_init(&run->goal_distances, run->problem.index, run->problem.target, run->wide_vectors);
    return take_engine(search, kind) && search->engine->begin(run) ? NG_OK : ng_query_abandon(search, error);
}

static ng_status start_over(ng_search *search, ng_error *error) {
    engine_kind kind;
    return make_plan(search, &kind) ? begin_engine(search, kind, error) : ng_query_abandon(search, error);
}

static ng_status take_query(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                            const ng_options *options, ng_error *error) {
    query *self = &search->query;
    if (!NG_RESERVE(&search->run.allocator, self->goals, goals.count)) return ng_query_abandon(search, error);
    for (size_t n = 0; n < goals.count; n++) self->goals.items[n].point = goals.items[n];
    self->goals.count = goals.count;
    ng_grid_share(&self->grid, grid);
    self->from = start;
    self->options = *options;
    self->lattice = *grid_lattice(grid);
    return NG_OK;
}

ng_status ng_query_begin(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                         const ng_options *options, ng_error *error) {
    NG_TRY(take_query(search, grid, start, goals, options, error));
    search->query.is_open = search->query.was_begun = true;
    return start_over(search, error);
}

ng_status ng_query_settle(ng_search *search, const ng_grid *grid, ng_vec3 start, ng_points goals,
                          const ng_options *options, ng_error *error) {
    search->query.is_open = search->query.was_begun = false;
    search->engine = NULL;
    NG_TRY(take_query(search, grid, start, goals, options, error));
    return ng_settle_ends(search) ? NG_OK : ng_query_abandon(search, error);
}

static ng_status advance(ng_search *search, uint64_t expansions, ng_error *error) {
    query *self = &search->query;
    engine_run *run = &search->run;
    if (run->is_done) return NG_OK;
    uint64_t budget = self->options.max_expansions;
    uint64_t stop = run->expanded + NG_MIN(expansions, budget - run->expanded);
    engine_state state = search->engine->advance(run, stop);
    if (state == ENGINE_NO_MEMORY) return ng_query_abandon(search, error);
    run->is_done = state != ENGINE_RUNNING || stop == budget;
    if (run->is_done && state != ENGINE_FOUND) self->outcome = state == ENGINE_RUNNING ? NG_OUT_OF_BUDGET : NG_NO_PATH;
    return NG_OK;
}

static ng_status catch_up(ng_search *search, bool *restarted, ng_error *error) {
    query *self = &search->query;
    if (!self->is_open) return NG_FAIL(error, NG_ERROR_STATE, "the search has not been begun");
    NG_TRY(ng_grid_check_ready(self->grid, error));
    *restarted = false;
    if (!bears_on_searches(self->grid, self->cursor)) return NG_OK;
    NG_TRY(ng_options_check(&self->options, self->grid, error));
    bool may_go_on = search->engine && outcome_has_path(self->outcome);
    uint64_t digest = may_go_on ? ng_digest_of_plan(search) : 0;
    engine_kind kind;
    if (!make_plan(search, &kind)) return ng_query_abandon(search, error);
    may_go_on = may_go_on && outcome_has_path(self->outcome) && ng_digest_of_plan(search) == digest;
    if (may_go_on) ng_heed_edits(search);
    self->cursor = self->grid->changes.now;
    *restarted = !may_go_on || is_past_horizon(&search->run);
    return *restarted ? begin_engine(search, kind, error) : NG_OK;
}

ng_status ng_query_step(ng_search *search, uint64_t expansions, uint32_t *progress, ng_error *error) {
    bool restarted;
    NG_TRY(catch_up(search, &restarted, error));
    NG_TRY(advance(search, expansions, error));
    if (is_past_horizon(&search->run)) {
        restarted = true;
        NG_TRY(start_over(search, error));
    }
    *progress = restarted ? NG_SEARCH_RESTARTED : NG_SEARCH_RUNNING;
    if (search->run.is_done) *progress = NG_SEARCH_DONE;
    return NG_OK;
}

size_t ng_goal_of_target(const query *self, size_t target) {
    if (self->outcome != NG_FOUND) return self->goal_number;
    size_t number = 0;
    while (self->goals.items[number].targets_end <= target) number++;
    return number;
}

static size_t target_at(const query *self, table_cell cell) {
    size_t target = 0;
    while (!cell_equal(self->targets.items[target], cell)) target++;
    return target;
}

ng_status ng_query_finish(ng_search *search, cell_path *found, ng_error *error) {
    bool restarted;
    NG_TRY(catch_up(search, &restarted, error));
    NG_TRY(advance(search, NG_UNLIMITED, error));
    if (is_past_horizon(&search->run)) {
        NG_TRY(start_over(search, error));
        NG_TRY(advance(search, NG_UNLIMITED, error));
    }
    query *self = &search->query;
    cell_path_clear(found);
    if (!outcome_has_path(self->outcome)) return NG_OK;
    if (!search->engine->trace(&search->run, found, &search->run.allocator)) return NG_OUT_OF_MEMORY(error);
    if (search->run.problem.way == FORWARDS) ng_reverse_path(found);
    if (self->outcome == NG_FOUND) self->goal_number = ng_goal_of_target(self, target_at(self, cell_path_end(found)));
    return NG_OK;
}

static uint64_t with_number(uint64_t digest, uint64_t number) {
    return ng_mix_bits(digest + number + 0x9e3779b97f4a7c15);
}

static uint64_t with_numbers(uint64_t digest, const int32_t *const *lists, size_t list_count, int count) {
    for (size_t list = 0; list < list_count; list++) {
        for (int n = 0; n < count; n++) digest = with_number(digest, (uint32_t)lists[list][n]);
    }
    return digest;
}

static uint64_t with_heuristic(uint64_t digest, const search_problem *job) {
    const cheap_patches *cheap = &job->patches;
    const int32_t *const boxes[] = {cheap->first_i, cheap->first_k, cheap->last_i, cheap->last_k, cheap->onward};
    digest = with_number(with_number(digest, job->estimate.straight), cheap->count > 0 ? cheap->discount : 0);
    digest = with_number(with_numbers(digest, boxes, NG_COUNT(boxes), cheap->count), job->shortcuts.saving);
    if (job->shortcuts.saving == 0) return digest;
    const int32_t *const links[] = {job->shortcuts.i, job->shortcuts.k, job->shortcuts.onward};
    digest = with_number(with_number(digest, job->shortcuts.unit), (uint32_t)job->shortcuts.most);
    return with_numbers(digest, links, NG_COUNT(links), job->shortcuts.count);
}

uint64_t ng_digest_of_ends(const query *self) {
    uint64_t digest = with_number(with_number(0, self->outcome), pack_cell(self->start.cell));
    for (size_t n = 0; n < self->targets.count; n++) digest = with_number(digest, pack_cell(self->targets.items[n]));
    return digest;
}

uint64_t ng_digest_of_plan(const ng_search *search) {
    const search_problem *job = &search->run.problem;
    const uint64_t numbers[] = {job->algorithm, job->index != NULL, job->has_stops, job->cheapest_step};
    uint64_t digest = ng_digest_of_ends(&search->query);
    for (size_t n = 0; n < NG_COUNT(numbers); n++) digest = with_number(digest, numbers[n]);
    return with_heuristic(digest, job);
}

void ng_heed_edits(ng_search *search) {
    /* What a cell allows depends on those beside it, and what a scan finds there on those beside them. */
    enum { REACH = 2 };
    const query *self = &search->query;
    const ng_grid *grid = self->grid;
    change_iterator news = ng_changes_since(&grid->changes, self->cursor);
    if (news.missed_some || has_changed(&grid->changes, self->cursor, CHANGE_TABLE | CHANGE_INDEX))
        search->run.horizon = 0;
    for (const change *next; search->run.horizon > 0 && (next = ng_next_change(&news));) {
        for (int32_t n = 0; next->kinds != NG_CHANGE_SHAPE && n < map_sheet_count(&grid->map); n++) {
            cell_bounds cells = map_cells_in_sheet(&grid->map, n, bounds_grow(next->cells, REACH));
            if (!bounds_is_empty(cells)) search->engine->heed_edit(&search->run, cells);
        }
    }
}
