/* Saving walkers. */
#include "core/save/records.h"
#include "core/search/engines/dstar.h"
#include "core/search/field.h"
#include "core/search/search.h"
#include "core/walk/walker.h"

static void archive_place(archive *self, size_t *place) {
    uint64_t wide = self->is_reading ? 0 : *place;
    ARCHIVE(self, wide);
    if (self->is_reading) *place = archive_expect(self, wide <= UINT32_MAX, "a route") ? (size_t)wide : 0;
}

void ng_archive_options(archive *self, ng_options *options) {
    uint32_t *const choices[] = {&options->flags, &options->algorithm, &options->heuristic, &options->diagonals,
                                 &options->smooth};
    for (size_t n = 0; n < NG_COUNT(choices); n++) ARCHIVE(self, *choices[n]);
    double *const numbers[] = {&options->weight, &options->snap, &options->spacing, &options->within};
    for (size_t n = 0; n < NG_COUNT(numbers); n++) ARCHIVE(self, *numbers[n]);
    ARCHIVE(self, options->max_expansions);
    if (self->is_reading) options->struct_size = sizeof *options;
}

void ng_archive_filter(archive *self, ng_options *options) {
    ARCHIVE(self, options->avoid);
    ng_archive_runs(self, options->costs, NG_MAX_LAYERS, sizeof *options->costs);
    bool is_honoured = options->algorithm == NG_ALGORITHM_NAVMESH && ng_options_check(options, NULL, NULL) == NG_OK;
    archive_expect(self, is_honoured || !(options->avoid || has_own_costs(options)), "some options");
}

void ng_archive_legs(archive *self, ng_walker *walker) {
    walked_route *own = &walker->route;
    ng_archive_points(self, &own->plan.points, FURTHEST);
    ARCHIVE_LENGTH(self, own->plan.links, 3 * sizeof(uint64_t));
    for (size_t n = 0; n < own->plan.links.count; n++) {
        route_link *each = &own->plan.links.items[n];

        archive_place(self, &each->landing);
        ARCHIVE(self, each->link);
        ng_archive_real(self, &each->cost, FURTHEST);
        archive_expect(self, each->landing < own->plan.points.count && each->cost >= 0, "a route");
    }
    archive_place(self, &own->next);
    archive_expect(self, own->plan.points.count == 0 || (own->next >= 1 && own->next <= own->plan.points.count),
                   "a route");
}

void ng_archive_outcome(archive *self, ng_walker *walker) {
    ARCHIVE(self, walker->route.plan.diagonals);
    ARCHIVE(self, walker->route.plan.outcome);
    archive_expect(self, walker->route.plan.diagonals <= NG_DIAGONALS_NONE, "a route");
}

static void archive_dstar_pages(archive *self, dstar_state *own) {
    cell_bounds cells = map_bounds(&own->grid->map);
    int32_t columns = cells.last_i / PAGE_SIDE + 1;
    size_t pages = (size_t)columns * (size_t)(cells.last_k / PAGE_SIDE + 1);
    if (self->is_reading) own->page_columns = columns;
    if (self->is_reading && !archive_allocated(self, NG_RESERVE(self->allocator, own->page_numbers, pages))) return;
    ng_archive_runs(self, own->page_numbers.items, pages, sizeof *own->page_numbers.items);
    ARCHIVE_LENGTH(self, own->nodes, sizeof(dstar_node));
    ng_archive_bytes(self, own->nodes.items, own->nodes.count * sizeof(dstar_node));
    for (size_t n = 0; n < pages && archive_is_sound(self); n++)
        archive_expect(self, own->page_numbers.items[n] <= own->nodes.count / PAGE_CELLS, "a search");
    archive_expect(self, own->nodes.count % PAGE_CELLS == 0, "a search");
    ARCHIVE_LENGTH(self, own->open, sizeof(heap_item));
    ng_archive_bytes(self, own->open.items, own->open.count * sizeof(heap_item));
    for (size_t n = 0; n < own->open.count; n++)
        archive_expect(self, bounds_hold(cells, unpack_cell(own->open.items[n].payload)), "a search");
}

static void archive_cursor(archive *self, const ng_grid *grid, change_cursor *cursor) {
    ARCHIVE(self, *cursor);
    archive_expect(self, *cursor <= grid->changes.now, "a walker");
}

/* A search that is repaired may choose another path of the same cost than a fresh one. */
static void archive_dstar(archive *self, const ng_grid *grid, ng_search *search) {
    void **state = &search->engine_states[ENGINE_DSTAR];
    dstar_state *own = *state;
    bool can_be_repaired =
        own && !own->out_of_memory && own->grid && !has_changed(&grid->changes, own->cursor, CHANGE_TABLE);
    ng_archive_flag(self, &can_be_repaired);
    if (!can_be_repaired) return;
    if (self->is_reading) own = *state = ng_allocate_zeroed(self->allocator, 1, sizeof *own);
    if (!archive_allocated(self, own != NULL) || !own) return;
    if (self->is_reading) ng_grid_share(&own->grid, grid);
    archive_cursor(self, grid, &own->cursor);
    ARCHIVE(self, own->drift);
    ARCHIVE(self, own->estimate);
    ARCHIVE(self, own->diagonals);
    cell_bounds ends = {own->source.i, own->source.k, own->target_place.i, own->target_place.k};
    ng_archive_bounds(self, &ends);
    if (self->is_reading) {
        own->source = (table_cell){ends.first_i, ends.first_k};
        own->target_place = (ng_cell){ends.last_i, ends.last_k};
    }
    archive_dstar_pages(self, own);
}

static void archive_pose(archive *self, pose *own) {
    ng_quat *turn = &own->rotation;
    ng_archive_point(self, &own->position, NG_MAX_LENGTH);
    ng_archive_reals(self, EACH(double, &turn->x, &turn->y, &turn->z, &turn->w), DBL_MAX);
    ng_obstacle posed;
    ng_obstacle_init(&posed, sizeof posed);
    posed.rotation = *turn;
    archive_accepts(self, ng_obstacle_check(&posed, NULL), "a move of the ground");
}

uint64_t ng_archive_ground_moves(archive *self, const ng_game *game) {
    ground_move_log *log = &game->world->ground_moves;
    size_t count = 0;
    for (size_t n = 0; !self->is_reading && n < game->walker_count; n++)
        count = NG_MAX(count, (size_t)NG_MIN(log->count - game->walkers[n]->moves_ridden, REMEMBERED_MOVES));
    chunk open = ng_chunk_begin(self, "MOVE");
    ng_archive_count(self, &count, sizeof(pose));
    if (self->is_reading && count > 0 && archive_expect(self, count <= REMEMBERED_MOVES, "a move of the ground") &&
        archive_allocated(self, ng_ground_moves_reserve(log, self->allocator)))
        log->count = count;
    for (uint64_t n = log->count - count; n < log->count && archive_is_sound(self); n++) {
        ground_move *each = &log->entries[n % REMEMBERED_MOVES];
        ARCHIVE(self, each->id);
        ng_archive_bounds(self, &each->cells);
        archive_pose(self, &each->from);
        archive_pose(self, &each->to);
    }
    ng_chunk_end(self, open);
    return count;
}

bool ng_archive_body(archive *self, const ng_world *world, ng_walker **walker) {
    ng_walker *own = self->is_reading ? NULL : *walker;
    const ng_grid *grid = ng_archive_grid(self, world, own ? own->grid : NULL);
    ng_walker_desc desc;
    ng_walker_get_desc(own, &desc, sizeof desc);
    ARCHIVE(self, desc.flags);
    ng_archive_reals(self, EACH(double, &desc.speed, &desc.acceleration, &desc.turn_rate), INFINITY);
    if (!own &&
        (!archive_is_sound(self) || !archive_accepts(self, ng_walker_create(grid, &desc, walker, NULL), "a walker")))
        return false;
    own = *walker;
    ng_archive_point(self, &own->position, FURTHEST);
    ng_archive_point(self, &own->velocity, DBL_MAX);
    ng_archive_reals(self, EACH(double, &own->facing.x, &own->facing.z), 2 * FURTHEST);
    ARCHIVE(self, own->state);
    ARCHIVE(self, own->crossing.state);
    ng_archive_point(self, &own->crossing.from, FURTHEST);
    ARCHIVE(self, own->crossing.link);
    ng_archive_reals(self, EACH(double, &own->crossing.cost, &own->crossing.done), FURTHEST);
    archive_expect(self, own->state <= NG_WALKER_BLOCKED && own->crossing.state <= NG_HELD_ON_LINK, "a walker");
    return true;
}

void ng_archive_goal(archive *self, ng_walker *walker) {
    uint32_t stage = walker->goal_state;
    ARCHIVE(self, stage);
    if (self->is_reading && archive_expect(self, stage <= GOAL_REACHED, "a walker"))
        walker->goal_state = (goal_state)stage;
    ng_archive_point(self, &walker->goal, DBL_MAX);
}

void ng_archive_orders(archive *self, const ng_game *game, ng_walker *walker) {
    uint64_t number = 0;
    for (size_t n = 0; walker->field && n < game->field_count; n++)
        number = game->fields[n] == walker->field ? n + 1 : number;
    ARCHIVE(self, number);
    if (self->is_reading && number > 0 && archive_expect(self, number <= game->field_count, "a walker's field")) {
        ng_field_share(&walker->field, game->fields[number - 1]);
        archive_expect(self, walker->field->grid == walker->grid, "a walker's field");
    }
    ng_archive_options(self, &walker->options);
    if (walker->goal_state != GOAL_NONE)
        archive_accepts(self, ng_options_check(&walker->options, NULL, NULL), "a walker's options");
    if (walker->options.algorithm == NG_ALGORITHM_NAVMESH)
        archive_accepts(self, ng_options_check(&walker->options, walker->grid, NULL), "a walker's options");
    if (self->is_reading && walker->options.algorithm == NG_ALGORITHM_DSTAR)
        archive_accepts(self, ng_search_create(game->world, &walker->own_search, NULL), "a search");
    ARCHIVE(self, walker->routes_taken);
    ARCHIVE(self, walker->goal_revision);
}

void ng_resume_walker(archive *in, ng_walker *walker) {
    walked_route *own = &walker->route;
    ng_route_measure(own);
    own->is_rough = true;
    walker->planned_goal = walker->goal;
    walker->told_state = walker->state;
    walker->needs_route = route_is_over(own);
    walker->is_blocked_ahead = !walker->needs_route;
    walker->may_do_better = !walker->needs_route && walker->goal_state == GOAL_PURSUED;
    walker->has_goal_moved = !walker->field;
    archive_allocated(in, ng_reserve_events(walker, &own->plan));
}

static void archive_private_state(archive *self, ng_walker *walker) {
    walked_route *own = &walker->route;
    chunk open = ng_chunk_begin(self, "walk");
    ng_archive_reals(self,
                     EACH(double, &walker->steered_for, &walker->anchor.x, &walker->anchor.z, &walker->stalled_for,
                          &walker->until_glance, &walker->until_replan, &walker->until_look),
                     FURTHEST);
    ng_archive_point(self, &walker->planned_goal, DBL_MAX);
    archive_cursor(self, walker->grid, &walker->noticed);
    archive_cursor(self, walker->grid, &walker->looked);
    uint32_t reason = walker->reason;
    ARCHIVE(self, reason);
    if (self->is_reading && archive_expect(self, reason <= PLAN_NEEDED, "a walker"))
        walker->reason = (plan_reason)reason;
    ARCHIVE_LENGTH(self, walker->events, sizeof(stamped_event));
    ng_archive_bytes(self, walker->events.items, walker->events.count * sizeof(stamped_event));
    if (self->is_reading) archive_allocated(self, ng_reserve_events(walker, &own->plan));
    ARCHIVE(self, walker->steps);
    ARCHIVE(self, walker->told_state);
    ARCHIVE(self, walker->last_free);
    ARCHIVE(self, walker->buried_by);
    ARCHIVE_LENGTH(self, own->plan.arcs, sizeof(double));
    for (size_t n = 0; n < own->plan.arcs.count; n++) {
        route_arc *each = &own->plan.arcs.items[n];
        archive_place(self, &each->first);
        archive_place(self, &each->last);
        ng_archive_real(self, &each->radius, FURTHEST);
    }
    archive_place(self, &own->first_mended);
    archive_place(self, &own->way_out_end);
    ng_archive_bounds(self, &own->bounds);
    bool has_search = walker->own_search != NULL;
    ng_archive_flags(self, EACH(bool, &walker->has_goal_moved, &walker->needs_route, &walker->is_blocked_ahead,
                                &walker->may_do_better, &own->is_shut_in, &own->ends_short, &own->lags, &own->is_rough,
                                &walker->is_reported, &has_search));
    archive_expect(self, own->plan.points.count > 0 ? own->way_out_end < own->plan.points.count : walker->needs_route,
                   "a route");
    if (has_search && !walker->own_search)
        archive_accepts(self, ng_search_create(walker->grid->world, &walker->own_search, NULL), "a search");
    if (walker->own_search) archive_dstar(self, walker->grid, walker->own_search);
    ng_chunk_end(self, open);
}

void ng_archive_walker(archive *self, const ng_game *game, uint64_t ground_moves, ng_walker **walker) {
    chunk open = ng_chunk_begin(self, "WALK");
    if (!ng_archive_body(self, game->world, walker)) return;
    ng_walker *own = *walker;
    ng_archive_goal(self, own);
    ng_archive_orders(self, game, own);
    ng_archive_legs(self, own);
    ng_archive_outcome(self, own);
    uint64_t moves_ahead = NG_MIN(game->world->ground_moves.count - own->moves_ridden, ground_moves);
    ARCHIVE(self, moves_ahead);
    ARCHIVE(self, own->user_data);
    if (archive_has_more(self)) ng_archive_filter(self, &own->options);
    if (self->is_reading) own->route.plan.avoid = own->options.avoid;
    if (self->is_reading) own->moves_ridden -= NG_MIN(moves_ahead, ground_moves);
    ng_chunk_end(self, open);
    if (!self->skips_private)
        archive_private_state(self, own);
    else if (archive_is_sound(self))
        ng_resume_walker(self, own);
}
