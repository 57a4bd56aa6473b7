#include "core/save/walkers.h"

#include "core/save/grids.h"
#include "core/search/engines/dstar.h"
#include "core/search/field.h"
#include "core/search/search.h"
#include "core/walk/riding.h"

static void archive_place(archive *self, size_t *place) {
    uint64_t wide = *place;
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

static void archive_route(archive *self, route *own) {
    ARCHIVE_LENGTH(self, own->points, sizeof(ng_vec3));
    for (size_t n = 0; n < own->points.count; n++) ng_archive_point(self, &own->points.items[n], FURTHEST);
    ARCHIVE_LENGTH(self, own->leaps, 3 * sizeof(uint64_t));
    for (size_t n = 0; n < own->leaps.count; n++) {
        route_leap *each = &own->leaps.items[n];
        if (self->is_reading) each->landing = 0;
        archive_place(self, &each->landing);
        ARCHIVE(self, each->link);
        ng_archive_real(self, &each->cost, FURTHEST);
        archive_expect(self, each->landing < own->points.count && each->cost >= 0, "a route");
    }
    size_t *const places[] = {&own->next, &own->first_mended, &own->way_out_end};
    for (size_t n = 0; n < NG_COUNT(places); n++) archive_place(self, places[n]);
    ng_archive_bounds(self, &own->bounds);
    ARCHIVE(self, own->diagonals);
    ARCHIVE(self, own->outcome);
    bool *const flags[] = {&own->is_shut_in, &own->ends_short, &own->lags, &own->is_rough};
    for (size_t n = 0; n < NG_COUNT(flags); n++) ng_archive_flag(self, flags[n]);
    bool is_within = own->points.count == 0 ||
                     (own->next >= 1 && own->next <= own->points.count && own->way_out_end < own->points.count);
    archive_expect(self, is_within && own->diagonals <= NG_DIAGONALS_NONE, "a route");
}

static void archive_cell(archive *self, ng_cell *cell) {
    cell_bounds cells = bounds_of_cell(*cell);
    ng_archive_bounds(self, &cells);
    if (self->is_reading) *cell = (ng_cell){cells.first_i, cells.first_k};
}

static void archive_dstar_pages(archive *self, dstar_state *own) {
    cell_bounds cells = own->last.cells;
    bool is_table =
        cells.first_i == 0 && cells.first_k == 0 && !bounds_is_empty(cells) && bounds_size(cells) <= NG_MAX_CELLS;
    if (!archive_expect(self, is_table, "a search")) return;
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

/* A search that is repaired may choose another path of the same cost than a fresh one. */
static void archive_dstar(archive *self, ng_search *search) {
    void **state = &search->engine_states[ENGINE_DSTAR];
    dstar_state *own = *state;
    bool can_be_repaired = own && !own->out_of_memory && own->last.root_count == 1;
    ng_archive_flag(self, &can_be_repaired);
    if (!can_be_repaired) return;
    if (self->is_reading) {
        own = *state = ng_allocate_zeroed(self->allocator, 1, sizeof *own);
        if (!archive_allocated(self, own != NULL)) return;
        own->last.root_count = 1;
    }
    uint64_t *const numbers[] = {&own->drift,
                                 &own->seen.count,
                                 &own->seen.fingerprint,
                                 &own->last.table_revision,
                                 &own->last.estimate.straight,
                                 &own->last.estimate.diagonal};
    for (size_t n = 0; n < NG_COUNT(numbers); n++) ARCHIVE(self, *numbers[n]);
    ARCHIVE(self, own->last.diagonals);
    archive_cell(self, &own->last.aim_place);
    archive_cell(self, &own->last_root);
    ng_archive_bounds(self, &own->last.cells);
    archive_dstar_pages(self, own);
}

static void archive_motion(archive *self, ng_walker *own) {
    ng_archive_point(self, &own->position, FURTHEST);
    ng_archive_point(self, &own->velocity, DBL_MAX);
    ng_archive_real(self, &own->facing.x, 2 * FURTHEST);
    ng_archive_real(self, &own->facing.z, 2 * FURTHEST);
    ARCHIVE(self, own->state);
    ARCHIVE(self, own->crossing.state);
    ng_archive_point(self, &own->crossing.from, FURTHEST);
    ARCHIVE(self, own->crossing.link);
    double *const numbers[] = {&own->crossing.cost, &own->crossing.done, &own->steered_for,
                               &own->stuck_for,     &own->until_replan,  &own->until_look};
    for (size_t n = 0; n < NG_COUNT(numbers); n++) ng_archive_real(self, numbers[n], FURTHEST);
    archive_expect(self, own->state <= NG_WALKER_BLOCKED && own->crossing.state <= NG_HELD_ON_LINK, "a walker");
}

static void archive_field_number(archive *self, const ng_game *game, ng_walker *own) {
    uint64_t number = 0;
    for (size_t n = 0; own->field && n < game->field_count; n++)
        number = game->fields[n] == own->field ? n + 1 : number;
    ARCHIVE(self, number);
    if (!self->is_reading || !archive_expect(self, number <= game->field_count, "a walker's field") || number == 0)
        return;
    ng_field_share(&own->field, game->fields[number - 1]);
    archive_expect(self, ng_field_grid(own->field) == own->grid, "a walker's field");
}

static void archive_errand(archive *self, const ng_game *game, ng_walker *own) {
    uint32_t stage = own->errand;
    ARCHIVE(self, stage);
    if (self->is_reading && archive_expect(self, stage <= ERRAND_DONE, "a walker")) own->errand = (errand)stage;
    ng_archive_point(self, &own->goal, DBL_MAX);
    ng_archive_point(self, &own->planned_goal, DBL_MAX);
    archive_field_number(self, game, own);
    ng_archive_options(self, &own->options);
    if (own->errand != ERRAND_NONE)
        archive_accepts(self, ng_options_check(&own->options, NULL, NULL), "a walker's options");
    ARCHIVE(self, own->routes_taken);
    uint64_t *const revisions[] = {&own->goal_revision, &own->noticed, &own->looked, &own->last_free, &own->buried_by};
    for (size_t n = 0; n < NG_COUNT(revisions); n++) ARCHIVE(self, *revisions[n]);
    bool *const flags[] = {&own->has_goal_moved, &own->needs_route, &own->is_blocked_ahead, &own->may_do_better};
    for (size_t n = 0; n < NG_COUNT(flags); n++) ng_archive_flag(self, flags[n]);
}

void ng_archive_walker(archive *self, const ng_game *game, ng_walker **walker) {
    ng_walker *own = self->is_reading ? NULL : *walker;
    const ng_grid *grid = ng_archive_grid(self, game->world, own ? own->grid : NULL);
    ng_walker_desc desc = {.struct_size = sizeof desc};
    if (own)
        desc = (ng_walker_desc){
            .flags = own->flags, .speed = own->speed, .acceleration = own->acceleration, .turn_rate = own->turn_rate};
    ARCHIVE(self, desc.flags);
    ARCHIVE(self, desc.speed);
    ARCHIVE(self, desc.acceleration);
    ARCHIVE(self, desc.turn_rate);
    if (!own &&
        (!archive_is_sound(self) || !archive_accepts(self, ng_walker_create(grid, &desc, walker, NULL), "a walker")))
        return;
    own = *walker;
    /* The moves of the ground are not saved, so it is written as they will leave it. */
    ng_walker carried = *own;
    if (!self->is_reading && ng_ride_ground(&carried)) own = &carried;
    archive_motion(self, own);
    archive_errand(self, game, own);
    archive_route(self, &own->route);
    bool has_search = own->own_search != NULL;
    ng_archive_flag(self, &has_search);
    archive_expect(self,
                   (has_search || own->options.algorithm != NG_ALGORITHM_DSTAR) &&
                       (own->needs_route || own->route.points.count > 0),
                   "a walker");
    if (has_search && self->is_reading)
        archive_accepts(self, ng_search_create(game->world, &own->own_search, NULL), "a search");
    if (own->own_search) archive_dstar(self, own->own_search);
}
